// Menus and pagers. An id lets main.js give the focus back to a control after the view is redrawn.

const NO_PLACE = { node: null, fit: null, lost: null, via: null, expected: null, given: null };
const TYPING_PAUSE = 1000; // milliseconds after which a letter starts a new word
let typed = { id: null, text: "", at: 0 };

/** The browser's own forgets the earlier letters, since each choice replaces the menu. */
function typeAhead(event) {
  const select = event.currentTarget;
  const goesOn = typed.id === select.id && event.timeStamp - typed.at < TYPING_PAUSE;
  if (event.key.length > 1 || event.ctrlKey || event.metaKey || event.altKey || (event.key === " " && !goesOn)) return;
  event.preventDefault();
  const letter = event.key.toLowerCase();
  typed = { id: select.id, text: (goesOn ? typed.text : "") + letter, at: event.timeStamp };
  const options = [...select.options], starting = (text) => options.filter((option) => option.text.toLowerCase().startsWith(text));
  const matches = starting(typed.text);
  const repeats = typed.text === letter.repeat(typed.text.length); // one letter again and again goes through its entries
  const wanted = matches.find((option) => option.text.length === typed.text.length) ?? matches[0] ??
    (repeats && starting(letter)[(typed.text.length - 1) % starting(letter).length]);
  if (!wanted || wanted.selected) return;
  wanted.selected = true;
  select.dispatchEvent(new Event("change"));
}

function menu(id, label, options, value, choose) {
  const select = h("select", { id, onchange: () => choose(select.value), onkeydown: typeAhead },
    options.map(([key, text]) => h("option", { value: key, selected: String(key) === String(value ?? "") }, text)));
  return h("label.field", h("span", label), select);
}

const filterMenu = (name, label, options, params) =>
  menu(`filter-${name}`, label, options, params[name], (value) => go(amended({ [name]: value, page: null })));

function datasetMenu({ study, dataset, view, params }) {
  const options = study.datasets.map(({ name, title }) => [name, title]);
  return !study.one_run && menu("dataset", "Dataset", options, dataset.name, (name) => go(href(view, { dataset: name, run: params.run, first: params.first, second: params.second })));
}

function runMenus(dataset, runs, run) {
  if (dataset.runs.length === 1) return null;
  // A place in one run's tree means nothing in another's, unless both use the dataset's.
  const sameTree = (next) => next.tree === run.tree && [run, next].every((each) => each.decides === "by_answers");
  const choose = (next) => go(amended({ run: next.key, page: null, ...(!sameTree(next) && NO_PLACE) }));
  const of = (model) => runs.filter((each) => each.model === model);
  const models = [...new Map(runs.map((each) => [each.model, each.model_label]))];
  const sameCondition = (model) => [model, run.condition, run.variant].filter(Boolean).join("~");
  return [
    models.length > 1 && menu("model", "Model", models, run.model, (model) => choose(chooseRun(dataset, of(model), sameCondition(model)))),
    menu("condition", "Method", of(run.model).map((each) => [each.key, isPartial(dataset, each) ? `${each.plain}, partial` : each.plain]), run.key,
      (key) => choose(chooseRun(dataset, runs, key))),
  ];
}

const toolbar = (...controls) => h("div.toolbar", controls);

/** The items of the page that the URL asks for, and the links to the pages around it. They show the element `#listing`. */
function paged(items, size, params) {
  const last = Math.max(1, Math.ceil(items.length / size));
  const page = clamp(parseInt(params.page) || 1, 1, last);
  const start = (page - 1) * size;
  const turn = (id, text, to) => stepLink(id, text, to >= 1 && to <= last && amended({ page: to }));
  const pager = last > 1 && h("nav.pager", { "aria-label": "Pages", "data-shows": "listing" },
    turn("page-back", "← Previous", page - 1),
    h("span", `${count(start + 1)}–${count(Math.min(start + size, items.length))} of ${count(items.length)}`),
    turn("page-on", "Next →", page + 1));
  return [items.slice(start, start + size), pager];
}

const stepLink = (id, text, target) =>
  h("a.button", target ? { id, href: target } : { id, role: "link", "aria-disabled": "true", tabindex: -1 }, text);
