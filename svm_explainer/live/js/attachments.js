// The files that the user has brought. The tab owns them; Python asks for one when it lacks it.

const DATABASE = "svm-explainer-files";
const STORE = "files";
const KEPT_FOR = 24 * 3600 * 1000; // milliseconds; no tab can tell whether another still needs one

/** @type {Map<string, Blob>} enough, until a reload, where a browser denies us its database */
const inMemory = new Map();

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const finished = (request) =>
  new Promise((succeed, fail) => {
    request.onsuccess = () => succeed(request.result);
    request.onerror = () => fail(request.error);
  });

/** @type {<T>(work: (store: IDBObjectStore) => IDBRequest<T>) => Promise<T | undefined>} */
async function inDatabase(work) {
  try {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await finished(opening);
    const request = work(database.transaction(STORE, "readwrite").objectStore(STORE));
    database.close();
    return await finished(request);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** @param {number} time a key starts with its time, so that the old ones are one range */
const stamp = (time) => time.toString(16).padStart(12, "0");

/** Returns a key that nobody else can guess. */
export function newKey() {
  const random = [...crypto.getRandomValues(new Uint8Array(16))];
  return stamp(Date.now()) + random.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {(key: string, file: Blob) => Promise<void>} */
export async function keepFile(key, file) {
  const content = await file.arrayBuffer(); // a copy, since the file may change on the disk
  inMemory.set(key, new Blob([content]));
  await inDatabase((store) => store.put(content, key));
}

/** @type {(key: string) => Promise<Blob | undefined>} */
export async function recallFile(key) {
  const content = inMemory.get(key) ?? (await inDatabase((store) => store.get(key)));
  return content && new Blob([content]);
}

export function dropOldFiles() {
  return inDatabase((store) => store.delete(IDBKeyRange.upperBound(stamp(Date.now() - KEPT_FOR))));
}
