// The address to which Share points. The browser keeps it for all tabs, apart from any scene.

const KEY = "svm-explainer.site";

export class ShareTarget {
  site = "";

  /** @param {() => void} onChange called when another tab has changed the address */
  constructor(onChange) {
    this.recall();
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      this.recall();
      onChange();
    });
  }

  recall() {
    try {
      this.site = localStorage.getItem(KEY) ?? "";
    } catch {
      // A browser may deny storage to an embedded page.
    }
  }

  /** @param {string} site */
  keep(site) {
    this.site = site;
    try {
      localStorage.setItem(KEY, site);
    } catch {
      // The address then lasts for this visit.
    }
  }
}
