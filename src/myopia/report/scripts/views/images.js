// The list of images, and the filters that it shares with the view of one image.

const IMAGES_ON_A_PAGE = 36;
const NO_MATCH = "(no match)";
const NO_COMPARISON = "none";

const OUTCOMES = {
  right: { label: () => "Right", test: (own) => own.right },
  wrong: { label: () => "Not right", test: (own) => own.answered && !own.right },
  unresolved: { label: () => "No answer", test: (own) => own.prediction === NO_PREDICTION },
  only: { paired: true, label: (own) => `Only ${own} right`, test: (own, other) => own.right && !other.right },
  other_only: { paired: true, label: (_, other) => `Only ${other} right`, test: (own, other) => other.right && !own.right },
  both: { paired: true, label: () => "Both right", test: (own, other) => own.right && other.right },
  neither: { paired: true, label: () => "Neither right", test: (own, other) => !own.right && !other.right },
  differ: { paired: true, label: () => "They disagree", test: (own, other) => own.prediction !== other.prediction },
};

/** The run that the URL names and the one beside it, which is its zero-shot unless the URL says otherwise. */
async function loadComparison(context) {
  const { dataset, params } = context;
  const runs = dataset.runs.filter((run) => run.condition !== "label_probe");
  const run = chooseRun(dataset, runs, params.run);
  if (!run) return null;
  const others = runs.filter((each) => each !== run);
  const other = params.vs === NO_COMPARISON ? undefined : others.find((each) => each.key === params.vs) ?? runByNumber(dataset, mainGap(run)?.rival);
  const [stored, data, otherData] = await Promise.all([loadDataset(dataset), loadRun(run), other && loadRun(other)]);
  const name = (each) => (other && other.model !== run.model ? runName(each) : each.label);
  return { ...context, ...stored, runs, others, run, other, data, otherData, name };
}

/** With a search, the images of the class that it names come first. */
function matchingImages({ dataset, images, data, otherData }, params) {
  const query = (params.q ?? "").trim().toLowerCase();
  const classFits = new Map(Object.keys(dataset.classes).map((label) => [Number(label), query ? fitOfClass(dataset, Number(label), query) : -1]));
  const fitOfImage = (image) => classFits.get(isLabelled(image) ? image.label : data.cases.get(image.number).prediction) ?? -1;
  const outcome = Object.hasOwn(OUTCOMES, params.outcome) && (otherData || !OUTCOMES[params.outcome].paired) && OUTCOMES[params.outcome];
  const leads = params.via?.split("\n");
  const says = (found) => [found, ...found.steps].some(({ reply }) => reply?.toLowerCase().includes(query));
  const failsAtNode = (step) => step.node === params.node && failed(step) &&
    (!params.expected || step.expected === params.expected) && (!params.given || (step.answer ?? NO_MATCH) === params.given);
  const matching = images.filter((image) => {
    const found = data.cases.get(image.number), beside = otherData?.cases.get(image.number);
    if (!found) return false;
    const [own, other] = [found, beside].map((each) => ({
      prediction: each?.prediction, answered: each?.prediction != null, right: each?.prediction === image.label,
    }));
    return (!params.class || String(image.label) === params.class) &&
      (!params.predicted || String(found.prediction) === params.predicted) &&
      (!outcome || ((!outcome.paired || (own.answered && other.answered)) && outcome.test(own, other))) &&
      (!params.lost || params.lost.split("\n").includes(found.lost_at)) &&
      (!params.node || found.steps.some(failsAtNode)) &&
      (!params.via || found.steps.some((step) => leads.includes(pathBelow(step.node, step.answer)))) &&
      (!params.status || image.status === params.status) &&
      (!params.group || image.group === params.group) &&
      (!query || fitOfImage(image) >= 0 || says(found) || image.image_id.toLowerCase().includes(query));
  });
  const rank = (image) => (fitOfImage(image) < 0 ? 9 : fitOfImage(image));
  return query ? matching.sort((a, b) => rank(a) - rank(b)) : matching;
}

function comparisonMenus(scene) {
  const { dataset, runs, run, others, other } = scene;
  const options = [[NO_COMPARISON, "Nothing"], ...others.map((each) => [each.key, plainName(dataset, each)])];
  return others.length > 0 && [runMenus(dataset, runs, run), filterMenu("vs", "Compare with", options, { vs: other?.key ?? NO_COMPARISON })];
}

function activeFilters({ dataset, itemsOf, run, params }) {
  const chip = (text, cleared) => h("a.chip", { href: amended({ ...cleared, page: null }), title: "Remove this filter" }, text, " ✕");
  const question = (path) => quoted(itemsOf(run).find((item) => item.path === path)?.question ?? path);
  const reached = itemsOf(run).find((item) => item.path === params.via?.split("\n")[0]);
  return [
    params.via && chip(reached?.parent ? [quoted(reached.answer), " to ", quoted(reached.parent.question)] : params.via, { via: null }),
    params.group && chip(`Group: ${params.group}`, { group: null }),
    params.node && chip(["Went wrong at ", question(params.node)], { node: null, expected: null, given: null }),
    params.lost && chip(["Lost at ", question(params.lost.split("\n")[0])], { lost: null }),
    params.given && chip([quoted(params.given), params.expected && [" for ", quoted(params.expected)]], { expected: null, given: null }),
    params.predicted && chip(`Predicted: ${className(dataset, Number(params.predicted))}`, { predicted: null }),
  ];
}

async function imagesView(context) {
  const scene = await loadComparison(context);
  if (!scene) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Images"), empty("No run of this dataset was shown an image."));
  const { dataset, run, other, data, otherData, name } = scene;
  const total = h("h1", { "aria-live": "polite" }), results = h("div");

  function list(params) {
    const matching = matchingImages(scene, params);
    const [shown, pager] = paged(matching, IMAGES_ON_A_PAGE, params);
    const verdict = (each, cases, image) =>
      h("span.verdict", h("small", { title: `${runName(each)}. ${each.summary}` }, name(each)), predictionTag(dataset, image, cases.get(image.number)?.prediction));
    const tile = (image) => ({
      target: link("image", dataset, run, { ...params, run: run.key, page: null, image: image.image_id }),
      caption: [h("b", className(dataset, image.label)), verdict(run, data.cases, image), other && verdict(other, otherData.cases, image)],
    });
    total.textContent = counted(matching.length, "image");
    results.replaceChildren(h("div.large",
      h("div.chips", { "data-shows": "listing" }, activeFilters({ ...scene, params })),
      matching.length ? gallery(shown, tile) : empty(data.cases.size ? "No image passes these filters." : "This run does not say which image each answer is for."),
      pager));
  }

  const { params } = context;
  const outcomes = Object.entries(OUTCOMES).filter(([, each]) => other || !each.paired)
    .map(([key, each]) => [key, each.label(name(run), other && name(other))]);
  list(params);
  return h("div.page",
    toolbar(datasetMenu(context), comparisonMenus(scene)),
    aboutRuns(context, run, { unfit: "is shown no image", other }),
    h("div.heading", { id: "listing" }, total, toolbar(
      trueClassMenu(dataset, params),
      filterMenu("outcome", "Outcome", [["", "All"], ...outcomes], params),
      imageSearch("Search classes, ids and replies", params, list))),
    sampleNote(scene), results);
}

const trueClassMenu = (dataset, params) => filterMenu("class", "True class", [["", "All"], ...Object.entries(dataset.classes)], params);

function imageSearch(label, params, list) {
  const oninput = ({ target }) => {
    rewrite(amended({ q: target.value, page: null }));
    list(currentRoute().params);
  };
  return h("label.field", h("span", label), h("input", { id: "search", type: "search", value: params.q, oninput }));
}
