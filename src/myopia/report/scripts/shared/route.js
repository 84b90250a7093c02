// The URL fragment is the whole state of a view: #tree?dataset=digits&run=small~tree&node=/yes

let defaultView = null; // shown for a fragment that names no view

function currentRoute() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

function href(view, params = {}) {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/").replaceAll("%7E", "~");
  return query ? `#${view}?${query}` : `#${view}`;
}

/** This view with some of its parameters changed. */
function amended(changes) {
  const { view, params } = currentRoute();
  return href(view || defaultView, { ...params, ...changes });
}

const link = (view, dataset, run, params) => href(view, { dataset: dataset.name, run: run?.key, ...params });

function go(fragment) {
  location.hash = fragment;
}

/** Changes the fragment without a new entry in the history, and without a new view. */
function rewrite(fragment) {
  history.replaceState(history.state, "", fragment);
  main.dataset.shown = location.hash;
}

/** The run that the URL names, or else the nearest one on offer: the same model's, and the best that walks a tree. */
function chooseRun(dataset, runs, key = "") {
  const [model, condition] = key.split("~");
  const order = new Map(dataset.standings.map((row, position) => [row.run, position]));
  const closeness = (run) =>
    16 * (run.key === key) + 8 * (run.model === model) + 4 * (run.condition === condition) +
    2 * (run.kind === "walk" && run.follows_tree && !run.control && !isPartial(dataset, run)) + 1 / (2 + (order.get(run.run) ?? Infinity));
  return runs.reduce((best, run) => (closeness(run) > closeness(best) ? run : best), runs[0]);
}
