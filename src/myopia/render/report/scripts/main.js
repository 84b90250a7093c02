// Shows the view that the URL fragment names.

const VIEWS = {
  overview: ["Overview", overviewView],
  tree: ["Tree", treeView],
  images: ["Images", imagesView],
  image: ["Image", imageView, "images"],
  classes: ["Classes", classesView],
  tables: ["Tables", tablesView],
  figures: ["Figures", figuresView],
  verify: ["Verify", verifyView],
  provenance: ["Provenance", provenanceView],
};
const main = document.getElementById("view");
let latestRequest = 0, shownView = null, carried = {};

async function show() {
  const request = ++latestRequest, fragment = location.hash;
  const earlierPlace = enterHistoryEntry();
  main.setAttribute("aria-busy", "true");
  const study = await part("study");
  const offered = Object.keys(VIEWS).filter((name) => name !== "verify" || study.verified);
  const { view: asked, params } = currentRoute();
  const view = offered.includes(asked) ? asked : "overview";
  const dataset = study.datasets.find(({ name }) => name === params.dataset) ?? study.datasets[0];
  const [title, build, parent = view] = VIEWS[view];
  const page = await build({ study, dataset, view, params });
  if (request !== latestRequest) return;

  const focused = document.activeElement;
  // The dataset and run follow the reader through views that have no use for them.
  if (params.dataset || params.run) carried = { dataset: params.dataset, run: params.run };
  document.getElementById("views").replaceChildren(...offered.filter((name) => !VIEWS[name][2]).map((name) =>
    h("a", { id: `view-${name}`, href: href(name, carried), "aria-current": name === parent && "page" }, VIEWS[name][0])));
  document.title = `${title} · ${study.name} · MYOPIA`;
  document.body.classList.toggle("exploring", page === explorer?.page);
  if (page.parentNode !== main) main.replaceChildren(page);
  const turnedPage = /^(page|show|verify)-/.test(focused.id);
  if (view !== shownView || turnedPage) scrollTo(0, 0);
  page.onShown?.();
  if (earlierPlace) returnTo(earlierPlace);
  if (!focused.isConnected && document.activeElement === document.body) (document.getElementById(focused.id) ?? main).focus({ preventScroll: true });
  shownView = view;
  main.dataset.shown = fragment;
  main.removeAttribute("aria-busy");
}

function showOrExplain() {
  show().catch((error) => {
    main.replaceChildren(h("div.page", h("h1", "This view cannot be shown"),
      empty(`The file may be damaged, or the browser too old. (${error.message})`)));
    main.removeAttribute("aria-busy");
    console.error(error);
  });
}

document.getElementById("skip").addEventListener("click", () => main.focus());
document.getElementById("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", showOrExplain);
showOrExplain();
