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
  const explanation = note("No answer is right or wrong here. It picks the class whose images usually get scores most like this image's. ",
    "Its beliefs are not calibrated; the confidence is.");
  if (!found.steps.length) return [explanation, h("small", "The model scores highest"), givenAnswer(found), beliefs(dataset, image, found), rawScores(found)];
  const step = (each, position) => h("li.step.astray", h("i.sign", position + 1), h("p", each.question), givenAnswer(each), beliefs(dataset, image, each), rawScores(each));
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
  const step = (each) => {
    const [kind, sign] = VERDICTS[each.verdict], { detail } = each;
    return h(`li.step.${kind}`, h("i.sign", { role: "img", "aria-label": each.verdict }, sign),
      h("p", each.node ? h("a", { href: link("tree", dataset, run, { node: each.node }) }, each.question) : each.question),
      detail && [
        h("small", `If ${detail.rule}`), detail.times != null && gauge(detail),
        h("p", h("span.answer", detail.holds ? "then" : "otherwise"), each.verdict === "wrong" && h("small", "the true class has no leaf this way")),
      ],
      rawScores(each));
  };
  return [note("The path through its own tree, which was grown without this image. Choose a question to see that tree."), h("ol.steps.joined", found.steps.map(step))];
}

const fitMenu = (fits, fit) => menu("fit", "Grown tree", fits.map((each) => [each.fit, `Fold ${each.fit}`]), fit.fit, (number) => go(amended({ fit: number, node: null, find: null })));

const aboutFit = (fits, fit) => note(
  fits.length > 1 && `Cross-fitting grew ${fits.length} trees. `,
  `This tree was grown on ${counted(fit.fitted_on, "image")}, and the counts are of the ${counted(fit.classified, "other")} that it classified.`);

function questionsAsked({ asked }) {
  return card("The questions that it asks", note("Open an image to see the order there, and how each answer counted."),
    table("Questions asked", ["Question", "#Images", "#Asked first"], asked.map((row) => [row.question, count(row.images), count(row.first)])));
}
