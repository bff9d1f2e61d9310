import assert from "node:assert/strict";
import test from "node:test";

import { TabStorage } from "../../svm_explainer/live/js/storage.js";

/** Like sessionStorage, with a quota in characters. */
function limitedStorage(quota) {
  const items = new Map();
  return {
    writes: 0,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      const others = [...items].reduce((sum, [k, v]) => sum + (k === key ? 0 : v.length), 0);
      if (others + text.length > quota) throw new DOMException("Full", "QuotaExceededError");
      this.writes++;
      items.set(key, text);
    },
  };
}

const place = { page: "home", entry: "e", visit: "now" };
const scene = (name, size) => ({ name, filling: "x".repeat(size) });

/** Makes so many edits, and returns what a reload then finds. */
function afterEdits(storage, count, size, visits = []) {
  const [tab, undo] = [new TabStorage(() => storage), []];
  for (let k = 0; k < count; k++) {
    undo.push(scene(k, size));
    const lists = { mine: { undo, redo: [] } };
    tab.keep({ scene: scene("current", size), place, queue: [], visits, lists });
  }
  return new TabStorage(() => storage).recover();
}

const names = (kept) => kept.lists.mine.undo.map(({ name }) => name);

test("undo steps come back in order, and each is written once", () => {
  const storage = limitedStorage(5e6);
  assert.deepEqual(names(afterEdits(storage, 4, 10)), [0, 1, 2, 3]);
  assert.equal(storage.writes, 4 + 4);
});

test("the oldest steps give way, but not the scene of an earlier visit", () => {
  const visit = { scene: scene("upload", 3e5), place: { ...place, visit: "then" }, history: "" };
  const kept = afterEdits(limitedStorage(2.6e6), 20, 3e5, [visit]);
  assert.deepEqual(names(kept), [16, 17, 18, 19]);
  assert.deepEqual([kept.scene.name, kept.visits[0].scene.name], ["current", "upload"]);
});

test("a small quota still holds the current scene", () => {
  const kept = afterEdits(limitedStorage(5e5), 3, 3e5);
  assert.deepEqual([kept.scene.name, names(kept)], ["current", []]);
});

test("steps that were recovered are not mixed up with new ones", () => {
  const storage = limitedStorage(5e6);
  afterEdits(storage, 2, 10);
  const tab = new TabStorage(() => storage);
  const kept = tab.recover();
  kept.lists.mine.undo.push(scene("new", 10));
  tab.keep(kept);
  assert.deepEqual(names(new TabStorage(() => storage).recover()), [0, 1, "new"]);
});

test("a page that is denied storage starts afresh and works on", () => {
  const tab = new TabStorage(() => {
    throw new DOMException("Denied", "SecurityError");
  });
  const kept = tab.recover();
  assert.deepEqual(kept, { queue: [], visits: [], lists: {} });
  assert.doesNotThrow(() => tab.keep({ ...kept, scene: scene("current", 1), place }));
});
