// The site's own menu, in which the visitor chooses a theme.

export function followMenu() {
  const { style } = document.documentElement;
  for (const choice of document.querySelectorAll("#site-menu input")) {
    if (!(choice instanceof HTMLInputElement)) continue;
    choice.checked = choice.value === style.colorScheme;
    choice.addEventListener("change", () => {
      style.colorScheme = choice.value;
      try {
        localStorage.setItem("svm-explainer.theme", choice.value); // before-paint.js reads it
      } catch {
        // A browser may deny storage to an embedded page. The theme then lasts for this visit.
      }
    });
  }
  // The address changes from page to page, so a relative link must be fixed now.
  for (const link of document.querySelectorAll("a")) link.setAttribute("href", link.href);
}
