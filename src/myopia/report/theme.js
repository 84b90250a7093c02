// Runs before the page is drawn, so that a reader who chose dark sees no flash of light.

try {
  document.documentElement.dataset.theme = localStorage.getItem("myopia-theme") ?? "";
} catch {
  // A browser may refuse storage to a file. The system's theme then holds.
}

function switchTheme() {
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("myopia-theme", root.dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
