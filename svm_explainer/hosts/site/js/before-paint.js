// Written into each page, to choose its theme and its step's text before anything is painted.
{
  const query = new URLSearchParams(location.search);
  let theme = query
    .getAll("embed_options")
    .join()
    .match(/(light|dark)_theme/)?.[1];
  try {
    theme ??= localStorage.getItem("svm-explainer.theme") ?? undefined;
  } catch {
    // A browser may deny storage to an embedded page.
  }
  document.documentElement.style.colorScheme = theme ?? "light dark";

  // Only Python can read the other links, which may hide the text or give a step by its number.
  const plain = !/hide|present|v=1/i.test(location.search);
  document.querySelectorAll("#early section").forEach((section, number) => {
    const step = query.get("step");
    const wanted = step ? section.getAttribute("data-step") === step : number === 0;
    section.toggleAttribute("hidden", !(plain && wanted));
  });
}
