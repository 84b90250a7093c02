// Methods that do not follow the dataset's tree: learned decoders, and trees that are grown with thresholds.

const GAUGE_REACH = Math.log(1000); // a gauge ends at this many times its threshold, and at as small a part of it

const givenAnswer = ({ probabilities, answer }) =>
  h("p", h("span.answer", probabilities?.[0][0] ?? answer ?? "no match"), " ", probabilities && h("small", percent(probabilities[0][1])));
const rawScores = (step) => step.probabilities && h("details", h("summary", h("small", "The model's own scores")), probabilityBars(step));

function beliefs(dataset, image, { detail }) {
  if (!detail) return note("This run did not store how it weighed the classes.");
  const row = ({ label, belief, usual: [answer, share] }) => h(`tr${label === image.label ? ".truth" : ""}`,
    h("td", className(dataset, label)), h("td.number", percent(belief, 0)), h("td", answer != null && `${answer} ${percent(share)}`));
  return h("table.beliefs",
    h("thead", h("tr", h("th", { scope: "col" }, "Likeliest now"), h("th.number", { scope: "col" }, "Belief"), h("th", { scope: "col" }, "Usually says"))),
    h("tbody", detail.likeliest.map(row)));
}

function likenessWorkings(dataset, image, found) {
  const explanation = note("The model's own answer does not decide here. The method picks the class whose images usually get scores most like this image's. ",
    "Belief is its raw estimate for a class. Go by the confidence, which is the chance of being right.");
  const first = found.requests > 1 ? `The beliefs weigh all ${found.requests} prompts. Under the last, the model scores highest` : "The model scores highest";
  if (!found.steps.length) return [explanation, h("small", first), givenAnswer(found), beliefs(dataset, image, found), rawScores(found)];
  const step = (each, position) => h("li.step.astray", h("i.sign", position + 1), h("p.prompt", each.question), givenAnswer(each), beliefs(dataset, image, each), rawScores(each));
  return [explanation, h("ol.steps", found.steps.map(step))];
}

function thresholdWorkings(dataset, run, found) {
  if (!found.steps.length) return note("The answers told nothing about the class, so no tree was grown, and every image gets the same class.");
  const ratio = (value) => (value >= 1000 ? count(value) : String(+value.toPrecision(4)));
  const gauge = ({ times, threshold }) => [
    h("span.track.gauge", { "aria-hidden": "true" }, h("i.threshold"),
      h("i.dot", { style: `left:${50 + 50 * clamp(Math.log(times / threshold) / GAUGE_REACH, -1, 1)}%` })),
    h("small.reading", `Here it is ${ratio(times)} times, against a threshold of ${ratio(threshold)}.`),
  ];
  const step = (each, position) => {
    const { detail } = each;
    return h(`li.step.${failed(each) ? "wrong" : "astray"}`, h("i.sign", position + 1),
      h("p", each.node ? h("a", { href: link("tree", dataset, run, { node: each.node }) }, each.question) : each.question),
      detail && [
        h("small", `If ${detail.rule}`), detail.times != null && gauge(detail),
        h("p", h("span.answer", detail.holds ? "then" : "otherwise"), each.verdict === "wrong" && h("small", "the true class has no leaf this way")),
      ],
      rawScores(each));
  };
  return [note("Its path through a tree that was grown from labelled images. A rule is neither right nor wrong. Choose a question to see the tree."), h("ol.steps.joined", found.steps.map(step))];
}

const kindOfTree = (run) => (isKey(run) ? "key" : "tree");

function fitMenu(run, fits, fit) {
  const options = fits.map((each) => [each.fit, `${sentenceCase(kindOfTree(run))} ${each.fit}: ${each.folds} of ${run.folds} folds`]);
  return menu("fit", `Fitted ${kindOfTree(run)}`, options, fit.fit, (number) => go(amended({ fit: number, node: null, find: null })));
}

function aboutFit(run, fits, fit) {
  const kind = kindOfTree(run), images = counted(fit.classified, "image");
  if (run.folds === 1) return run.fitted_on > 0 && note(`This ${kind} was fitted on ${counted(run.fitted_on, "image")}. The counts are of ${images} that it had not seen.`);
  const chosen = fit.folds === run.folds ? `All ${run.folds} chose this ${kind}` : `${fit.folds} of them chose this ${kind}`;
  return note(`The images were split into ${run.folds} parts, or folds, and each was classified by a ${kind} fitted on the others. `,
    h("b", chosen), isGrown(run) && fit.folds > 1 && ", thresholds apart", `. The counts are of ${fit.folds > 1 ? "their" : "its"} ${images}.`);
}

function questionsAsked({ asked }) {
  if (!asked.length) return empty("The answers told nothing about the class, so no tree was grown, and no question is asked.");
  return card("The questions that it asks", note("Open an image to see the order there, and how each answer counted."),
    table("Questions asked", ["Question", "#Images", "#Asked first"], asked.map((row) => [row.question, count(row.images), count(row.first)])));
}
