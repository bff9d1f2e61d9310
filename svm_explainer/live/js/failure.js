// Makes a fault of ours known: in the console, and in a notice that does not depend on the view.

const MESSAGE =
  "Something went wrong on this page, and the fault is ours. Your work is kept: " +
  "you can go on, undo, or reload the page.";

/** @type {HTMLElement | undefined} */
let notice;

/** @param {unknown} error */
export function reportFailure(error) {
  reportError(error);
  notice ??= Object.assign(document.createElement("p"), {
    className: "svm-failure",
    role: "alert",
    textContent: MESSAGE,
    onclick: dismissFailure,
  });
  if (!notice.isConnected) document.body.append(notice);
}

export function dismissFailure() {
  notice?.remove();
}
