// What survives a reload: the address, and this tab's own storage.

const KEY = "svm-explainer";
const STREAMLIT_PARAMETERS = ["embed", "embed_options"];

/** @type {(query: string, streamlit: boolean) => string} ours or Streamlit's part, normalised */
function part(query, streamlit) {
  const pairs = [...new URLSearchParams(query)];
  const chosen = pairs.filter(([name]) => STREAMLIT_PARAMETERS.includes(name) === streamlit);
  return new URLSearchParams(chosen).toString();
}

/**
 * Returns what this tab had, and the address's query if that asks for something else.
 * @returns {{scene?: any, queue?: any[], loaded?: string, newLink: string}}
 */
export function recover() {
  let kept = {};
  try {
    kept = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    // A browser may deny storage to an embedded page. The address still works.
  }
  const link = part(location.search, false);
  const reloaded = link === part(kept.link ?? "", false);
  return { ...kept, newLink: reloaded || !link ? "" : location.search };
}

/** @param {object} state */
export function keep(state) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...state, link: location.search }));
  } catch {
    // As above.
  }
}

/** @param {string} link */
export function showAddress(link) {
  const query = `?${[link, part(location.search, true)].filter(Boolean).join("&")}`;
  if (query !== location.search) history.replaceState(history.state, "", query);
}

/** @param {string} address of another page, which becomes a new entry in the tab's history */
export function enter(address) {
  const query = part(location.search, true);
  history.pushState({}, "", address + (query && `?${query}`));
}
