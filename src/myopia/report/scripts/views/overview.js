// The overview of one dataset: the answer in plain sentences, and then every method's accuracy and cost.

const MOST_NAMED = 3; // methods in one sentence

function overviewView(context) {
  const { study, dataset, params } = context;
  const standings = ranked(dataset), complete = standings.filter((row) => row.whole);
  const name = (each) => shortName(dataset, each);
  const tree = treeToBlame(complete);
  // The next click is most likely into this run's tree.
  if (tree) setTimeout(() => Promise.all([loadDataset(dataset), loadRun(tree)]), 100);
  return h("div.page",
    datasetTabs(study, dataset, params), substitutions({ dataset, params: { dataset: params.dataset } }),
    standings.length ? answer(study, dataset, complete.length ? complete : standings) : h("h1", dataset.title),
    card("Every method, best first", standings.length ? leaderboard(study, dataset, standings) : empty("No run of this dataset predicts a class.")),
    complete.length > 1 && costCard(dataset, complete, name, 360));
}

/** The rows of the leaderboard, each with its run. */
const ranked = (dataset) => dataset.standings.filter((row) => !row.control).map((row) => ({ ...row, run: runByNumber(dataset, row.run) }));
const treeToBlame = (standings) => standings.find(({ run }) => run.kind === "walk" && run.worst.length > 0)?.run;
const methodLink = (dataset, run) => h("a.method", { href: link("method", dataset, run) }, called(dataset, run));
const listed = (items) => items.map((item, position) => [position === 0 ? "" : position === items.length - 1 ? " and " : ", ", item]);
const someOf = (dataset, rows) => listed([
  ...rows.slice(0, MOST_NAMED).map((row) => methodLink(dataset, row.run)), ...(rows.length > MOST_NAMED ? [`${count(rows.length - MOST_NAMED)} more`] : []),
]);

function datasetTabs(study, shown, params) {
  const tab = (dataset) => h("a.chip", {
    id: `dataset-tab-${dataset.name}`, href: href("overview", { dataset: dataset.name, run: params.run }), "aria-current": dataset === shown && "page",
  }, dataset.title);
  return study.datasets.length > 1 && h("nav.chips.tabs", { "aria-label": "Datasets" }, study.datasets.map(tab));
}

function answer(study, dataset, standings) {
  const [best, ...others] = standings;
  const level = others.filter((row) => !isClear(toFirst(dataset, row)));
  const asking = standings.find(({ run }) => run.uses_questions && verdictOn(dataset, "naming", run));
  const fitted = standings.find(({ run }) => run.uses_questions && run.fitted);
  const tree = treeToBlame(standings), advised = standings.find(({ run }) => verdictOn(dataset, "advice", run));
  const otherModel = others.find(({ run }) => run.model !== best.run.model);
  const points = [
    advised && ["Which to use?", advice(dataset, advised, best, level)],
    others.length > 0 && ["How far ahead?", margin(dataset, best, others[0], level)],
    ["Better than guessing?", againstGuessing(dataset, standings)],
    asking && ["Do questions help?", questionsAgainstNames(dataset, asking)],
    fitted && ["Better than its control?", againstControl(dataset, fitted.run, methodLink(dataset, fitted.run))],
    tree && ["Where does the tree fail?", worstQuestion(dataset, tree)],
    otherModel && ["Which model?", ["Each with its best method, ", firstAgainst(dataset, best, otherModel), " ",
      modelPairs(dataset).length > 0 && h("a.onward", { href: href("compare", { dataset: dataset.name }) }, "Compare two models →")]],
  ];
  const higher = ranked(dataset).filter((row) => row.rank != null && row.rank < best.rank);
  return h("section.finding",
    h("h1", headline(dataset, standings, level)),
    h("p.lead", beatsGuessing(dataset, best.run) ? "With it" : `At best, with ${called(dataset, best.run)},`, ` the model ${best.run.model_label} gets `, h("b", percent(best.accuracy)),
      ` of ${counted(best.n, "image")}${inGroups(dataset)} right (95% interval: ${fixed(best.ci_low)} to ${fixed(best.ci_high)}).`, cautions(dataset, best.run)),
    higher.length > 0 && note(someOf(dataset, higher), ` ${higher.length > 1 ? "rank" : "ranks"} higher, but on fewer images.`),
    doubts([best, asking, advised].flatMap((row) => row?.run.doubts ?? [])),
    answers(points));
}

const toFirst = (dataset, row) => verdictOn(dataset, "first", row.run);

function firstAgainst(dataset, best, row) {
  const gap = turned(toFirst(dataset, row));
  return [
    methodLink(dataset, best.run), ` (${percent(gap.accuracy)}) is `, lead(gap), " ", methodLink(dataset, row.run),
    ` (${percent(gap.against_accuracy)})${onShared(gap, best, row)}. `, certainty(gap),
  ];
}

const inGroups = (dataset) => (dataset.groups ? `, in ${counted(dataset.groups, "group")},` : "");

function headline(dataset, standings, level) {
  const name = called(dataset, standings[0].run), start = `On ${dataset.title}, `;
  if (!standings.some((row) => beatsGuessing(dataset, row.run))) return `${start}${standings.length > 1 ? "no method is" : `${name} is not`} shown to beat guessing`;
  if (standings.length === 1) return `${start}${name} gets ${percent(standings[0].accuracy)} right`;
  return level.length ? `${start}${name} comes first, but not by a clear margin` : `${start}${name} does best`;
}

function margin(dataset, best, next, level) {
  const further = level.filter((row) => row !== next);
  return [
    firstAgainst(dataset, best, next),
    further.length > 0 && [" It is not clearly ahead of ", someOf(dataset, further), level.includes(next) ? " either." : "."],
  ];
}

const onShared = (gap, ...rows) => (gap.n && rows.some((row) => row.n !== gap.n) ? `, on the ${counted(gap.n, "image")} that both saw` : "");

function againstGuessing(dataset, standings) {
  const [best] = standings, failing = standings.filter((row) => !beatsGuessing(dataset, row.run) && row !== best);
  const beats = beatsGuessing(dataset, best.run);
  return [
    beats ? "Yes. " : "Not clearly. ", `Always naming the commonest class gets ${percent(best.majority)}. `,
    failing.length > 0 ? [someOf(dataset, failing), ` ${failing.length > 1 ? "are" : "is"} not shown to beat that${beats ? "" : " either"}.`]
      : standings.length > 1 && beats && "Every method beats that.",
  ];
}

function questionsAgainstNames(dataset, asking) {
  const gap = verdictOn(dataset, "naming", asking.run), naming = runByNumber(dataset, gap.rival);
  return [
    { ahead: "Yes. ", behind: "No. " }[gap.verdict] ?? "Not clearly. ", "The best method that asks questions, ", methodLink(dataset, asking.run),
    ` (${percent(gap.accuracy)}), is `, lead(gap), " the same model's best that names the class outright, ", methodLink(dataset, naming),
    ` (${percent(gap.against_accuracy)})${onShared(gap, asking, standingOf(dataset, naming))}. `, certainty(gap),
    asking.run.fitted && !naming.fitted && " Of the two, only the one that asks questions is fitted to this dataset.",
  ];
}

function worstQuestion(dataset, run) {
  const [node] = run.worst;
  return [
    methodLink(dataset, run), " loses most at ", h("a", { href: link("tree", dataset, run, { node: node.node }) }, quoted(node.question)),
    `: ${count(node.lost)} of the ${counted(node.reached, "image")} that reach it, which is ${percent(node.share_of_losses, 0)} of its losses at questions. `,
    usualError(run, node), node.below_chance && " Guessing would do better there.", " ",
    h("a.onward", { id: "a-mistake", href: link("images", dataset, run, { lost: node.places }) }, "See such images →"),
  ];
}

function advice(dataset, advised, best, level) {
  const { run, requests } = advised;
  const why = !level.length ? "it is clearly the most accurate" : advised === best ? "it comes first, and none of its close rivals is simpler or cheaper"
    : `at ${percent(advised.accuracy)} it is not clearly behind the first, and it ${best.run.fitted && !run.fitted ? "is simpler" : "is cheaper"}`;
  const readable = !run.uses_questions && ranked(dataset)
    .find(({ run, whole }) => whole && run.kind === "walk" && run.follows_tree && !run.synthetic && beatsGuessing(dataset, run));
  return [
    methodLink(dataset, run), `: ${why}. It `, run.fitted ? `must first be fitted${run.fitted_on ? `, here on ${counted(run.fitted_on, "image")}` : ""}` : "needs no fitting",
    requests > 0 && `, and makes ${requests === 1 ? "1 request" : `${fixed(requests)} requests`} for each image`, ".",
    readable && [" If a person must be able to check each step, the best tree is ", methodLink(dataset, readable.run), `, at ${percent(readable.accuracy)}.`],
  ];
}

function costCard(dataset, standings, name, height) {
  const priced = standings.every((row) => row.dollars != null) && standings.some((row) => row.dollars > 0);
  const [field, title] = priced ? ["dollars", "US dollars for 1,000 images"] : ["requests", "Requests for each image"];
  const points = standings.filter((row) => row[field] != null).map(({ run, accuracy, ci_low, ci_high, [field]: cost }) => ({
    cost, accuracy, ci_low, ci_high, name: name(run), colour: runColour(run), target: link("method", dataset, run),
    about: `${runName(run)}: ${percent(accuracy)}. ${title}: ${fixed(cost, 2)}. ${run.summary}`,
  }));
  return points.length > 1 && card("Accuracy against cost", legend(APPROACHES), costChart(points, title, height, standings[0].majority),
    note("Lines are 95% intervals. The short names are those of the list above, and of the tables."));
}

const APPROACHES = [["direct", "Names the class"], ["tree", "Asks questions"], ["guessing", "Guessing"]];

function leaderboard(study, dataset, standings) {
  const interval = (row) => h("span.track", { style: `color:${runColour(row.run)}`, "aria-hidden": "true" }, h("i.guess", { style: `left:${row.majority}%` }),
    h("i.range", { style: `left:${row.ci_low}%;right:${100 - row.ci_high}%` }), h("i.dot", { style: `left:${row.accuracy}%` }));
  const behind = (row) => {
    const gap = toFirst(dataset, row);
    return gap ? [signed(gap.delta), hedge(gap)] : DASH;
  };
  const rows = standings.toSorted((a, b) => (a.rank ?? Infinity) - (b.rank ?? Infinity) || 0).map((row) => [
    row.rank == null ? "partial" : count(row.rank),
    [h("a", { href: link("method", dataset, row.run) }, plainName(dataset, row.run)),
      row.run.doubts.length > 0 && h("span.tag.wrong", { title: row.run.doubts.join(" ") }, "doubtful"), h("small.line.roomy", h("b", row.run.label), `: ${row.run.summary}`)],
    h("b", percent(row.accuracy)), interval(row), `${fixed(row.ci_low)}–${fixed(row.ci_high)}`, behind(row),
    percent(row.unresolved), fixed(row.requests), count(row.n),
  ]);
  const headings = ["#Rank", "Method", "#Accuracy", "0 to 100%", "#95% interval", "#Gap to the first", "#No answer", "#Requests", "#Images"];
  return [legend(APPROACHES), table("Leaderboard", headings, rows), note(
    "Gaps are in points, on the images that both saw. ", CORRECTED, " Requests are for each image.",
    dataset.groups > 0 && " Images of one group, such as a burst, count together in the intervals.",
    standings.some((row) => !row.whole) && " A run that saw under 90% of the images is left out of the answer and the chart.",
    study.repeats > 1 && " Accuracies and gaps average the repeats. The images that a tree loses are those of the first.")];
}
