// Shows the view that the URL fragment names.

const anyRun = (study, test) => study.datasets.some(({ runs }) => runs.some(test));
const STUDY_VIEWS = {
  overview: { title: "Overview", build: overviewView },
  method: { title: "Method", build: methodView },
  compare: { title: "Models", build: compareView, offered: (study) => study.datasets.some((dataset) => modelPairs(dataset).length > 0) },
  key: { title: "Key", build: keyView, offered: (study) => anyRun(study, isKey) },
  tree: { title: "Tree", build: treeView },
  images: { title: "Images", build: imagesView },
  image: { title: "Image", build: imageView, under: "images" },
  classes: { title: "Classes", build: classesView },
  tables: { title: "Tables", build: tablesView },
  figures: { title: "Figures", build: figuresView },
  verify: { title: "Verify", build: verifyView, offered: (study) => study.verified },
  provenance: { title: "Provenance", build: provenanceView },
};
const RUN_VIEWS = {
  images: { title: "Photos", build: photosView },
  image: { ...STUDY_VIEWS.image, title: "Photo" },
  key: STUDY_VIEWS.key,
  tree: { ...STUDY_VIEWS.tree, offered: (study) => anyRun(study, (run) => run.follows_tree) },
  classes: { ...STUDY_VIEWS.classes, offered: (study) => study.labelled },
  provenance: { title: "About", build: aboutRunView },
};
const main = document.getElementById("view");
let latestRequest = 0, shownView = null, carried = {}, models = {};

async function show() {
  const request = ++latestRequest, fragment = location.hash;
  const earlierPlace = enterHistoryEntry();
  main.setAttribute("aria-busy", "true");
  const study = await part("study"), views = study.one_run ? RUN_VIEWS : STUDY_VIEWS;
  const offered = Object.keys(views).filter((name) => views[name].offered?.(study) ?? true);
  const { view: asked, params } = currentRoute();
  const view = offered.includes(asked) ? asked : offered[0];
  if (view !== asked) defaultView = view;
  const dataset = study.datasets.find(({ name }) => name === params.dataset) ?? study.datasets[0];
  const { title, build, under = view } = views[view];
  const page = await build({ study, dataset, view, params });
  if (request !== latestRequest) return;

  const focused = document.activeElement;
  // The dataset, the run and the two models follow the reader through views that have no use for them.
  if (params.first || params.second) models = { first: params.first, second: params.second };
  if (params.dataset || params.run) carried = { dataset: params.dataset, run: params.run };
  document.getElementById("views").replaceChildren(...offered.filter((name) => !views[name].under).map((name) =>
    h("a", { id: `view-${name}`, href: href(name, { ...carried, ...(name === "compare" && models) }), "aria-current": name === under && "page" }, views[name].title)));
  document.title = `${title} · ${study.name} · MYOPIA`;
  document.body.classList.toggle("exploring", page === explorer?.page);
  if (page.parentNode !== main) main.replaceChildren(page);
  if (view !== shownView) scrollTo(0, 0);
  page.onShown?.();
  if (earlierPlace) returnTo(earlierPlace);
  else arrive(focused, view === shownView);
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
for (const kind of ["click", "change"]) main.addEventListener(kind, noteResult, true);
addEventListener("hashchange", showOrExplain);
showOrExplain();
