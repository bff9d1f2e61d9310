// Finds the view that was built ahead for a link or a step, where it is the one Python would give.

import { revive } from "../../../live/js/graph.js";

/**
 * @import { Edit, Reply } from "../../../live/js/messages.js"
 * @import { Tab } from "../../../live/js/tab.js"
 * @import { Settings } from "./main.js"
 */

/** @type {(edit: Edit | string, link: string) => boolean} */
const opensOnly = (edit, link) =>
  typeof edit !== "string" && (edit.operation === "unlock" || edit.link === link);

export class Previews {
  /** @type {string | undefined} the page that was asked for last */
  page;
  /** Whether the tab opened on a built view. Any other link or scene may hide the answers. */
  trusted = false;

  /**
   * @param {Settings} settings
   * @param {string} root the address of the home page
   * @param {Tab} tab
   */
  constructor(settings, root, tab) {
    this.settings = settings;
    this.root = root;
    this.tab = tab;
  }

  /** @type {(page: string, edit: Edit | null) => string | undefined} */
  fileFor(page, edit) {
    const { tab, page: left } = this;
    const { links, lesson, waiting } = this.settings.pages[page];
    const built = new Map(Object.entries(links));
    this.page = page;
    if (!left) {
      const { link } = tab.address;
      const edited = tab.unanswered.some(({ edit }) => !opensOnly(edit, link));
      const file = !edited && (link || !tab.scene) ? built.get(link) : undefined;
      this.trusted = Boolean(file);
      return file;
    }
    if (!this.trusted || (page === left && !edit)) return;
    if (edit?.operation === "step" && (edit.source ?? "example") === "example") {
      return built.get(`step=${edit.to}`);
    }
    // The other pages show the user's own points, if there are any.
    return !edit && (lesson || !tab.scene) ? built.get("") : waiting;
  }

  /** @type {(page: string, edit: Edit | null) => Promise<Reply | undefined>} */
  async find(page, edit) {
    const file = this.fileFor(page, edit);
    if (!file) return;
    const { assets, homeInPreviews } = this.settings;
    const response = await fetch(`${this.root}${assets}/${file}`).catch(() => undefined);
    if (!response?.ok) return; // Python's answer will come instead
    const text = (await response.text()).replaceAll(homeInPreviews, () => this.root);
    return /** @type {Reply} */ (revive(JSON.parse(text)).message);
  }
}
