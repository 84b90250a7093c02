// One image: its true path beside what one or two runs did with it.

const VERDICTS = {
  right: ["right", "✓"], wrong: ["wrong", "✗"], unparsed: ["unresolved", "?"], mismatch: ["unresolved", "?"], unscored: ["astray", "·"],
};
const BASES = { exact: "exact probabilities", logprobs: "from log-probabilities", samples: "shares of the samples" };
const REASONS = { unmatched: "The reply matched no answer.", refused: "The model refused.", filtered: "The reply was filtered.", cut_off: "The reply was cut off." };

async function imageView(context) {
  const scene = await loadComparison(context);
  const image = scene?.images.find((each) => each.image_id === context.params.image);
  if (!image) {
    return h("div.page", h("h1", "No such image"),
      empty("This file does not hold that image. ", h("a", { href: link("images", context.dataset) }, "Browse those that it has.")));
  }
  const { dataset, params, run, other, data, otherData, trees } = scene;
  const matching = matchingImages(scene, params), at = matching.indexOf(image);
  const neighbour = (offset) => at >= 0 && matching[at + offset] && amended({ image: matching[at + offset].image_id });
  const items = trees[(run.uses_tree || !other ? run : other).tree];
  return h("div.page.wide",
    toolbar(comparisonMenus(scene), h("span.spacer"), h("nav.pager", { "aria-label": "Images" },
      h("a", { href: href("images", { ...params, image: null, page: at >= IMAGES_ON_A_PAGE ? 1 + Math.floor(at / IMAGES_ON_A_PAGE) : null }) },
        at >= 0 ? `${count(at + 1)} of ${counted(matching.length, "image")}` : "Back to the list"),
      stepLink("previous", "← Previous", neighbour(-1)), stepLink("next", "Next →", neighbour(1)))),
    h("div.case",
      h("div.subject",
        picture(image), linkConsent([image]),
        h("div", h("h1", className(dataset, image.label)),
          note(`${dataset.title} · `, image.link ? h("a", { href: image.link, target: "_blank", rel: "noreferrer" }, image.image_id) : image.image_id))),
      h("div.paths",
        items && truePath(dataset, items, image, data.cases.get(image.number)),
        attempt(dataset, run, image, data.cases.get(image.number)),
        other && attempt(dataset, other, image, otherData.cases.get(image.number))),
      everyAnswer(scene, image)));
}

function truePath(dataset, items, image, found) {
  // A class may have several leaves. Show the one that the run came nearest to.
  const taken = new Set(found?.steps.filter((step) => step.verdict === "right").map((step) => `${step.node}\n${step.answer}`));
  const followed = (line) => line.filter((item) => taken.has(`${item.parent.path}\n${item.answer}`)).length;
  const [line] = items.filter((item) => item.label === image.label).map((leaf) => lineage(leaf).slice(1)).sort((a, b) => followed(b) - followed(a));
  return h("section.card.path",
    h("header", h("h2", "True path"), h("span.tag", className(dataset, image.label))),
    line ? h("ol.steps.joined", line.map((item) => h("li.step.truth", h("i.sign"), h("p", item.parent.question), h("p", h("span.answer", item.answer)))))
      : empty("The tree has no leaf for this class."));
}

function attempt(dataset, run, image, found) {
  const heading = h("h2", runName(run));
  if (!found) return h("section.card.path", h("header", heading), empty("This run did not see the image."));
  const isPath = run.kind === "walk";
  return h("section.card.path",
    h("header", heading, found.prediction != null && predictionTag(dataset, image, found.prediction)),
    run.kind === "search" && note("Questions in the order asked. They are not a path: the class is chosen from all their probabilities."),
    found.steps.length > 0 && h(`ol.steps${isPath ? ".joined" : ""}`, found.steps.map((step, position) => stepItem(dataset, run, step, isPath ? null : position + 1))),
    !found.steps.length && (found.reply != null || !found.probabilities) && replyText(found),
    probabilityBars(found),
    found.reason && note(REASONS[found.reason] ?? found.reason),
    found.confidence != null && note(`Confidence: ${fixed(found.confidence, 2)}`));
}

function stepItem(dataset, run, step, ordinal) {
  const [kind, sign] = VERDICTS[step.verdict];
  const remark = {
    right: ordinal && "right",
    wrong: ["should be ", quoted(step.expected)],
    unparsed: ["should be ", quoted(step.expected)],
    mismatch: "not the tree's question at this point",
    unscored: run.kind === "walk" ? "off the true path" : "the true class is not below this question",
  }[step.verdict];
  return h(`li.step.${kind}`,
    h("i.sign", { role: "img", "aria-label": step.verdict }, ordinal ?? sign),
    h("p", step.node == null ? step.question : h("a", { href: link("tree", dataset, run, { node: step.node }) }, step.question)),
    h("p", h("span.answer", step.answer ?? "no match"), remark && h("small", remark), step.likely_refusal && h("small", "reads like a refusal")),
    (step.reply != null || !step.probabilities) && replyText(step),
    probabilityBars(step));
}

function replyText({ reply, cut }) {
  if (!reply) return note(reply === "" ? "The reply is empty." : "No reply was recorded.");
  return h("blockquote.reply", reply, cut && h("em", " … cut here; the Parquet files have it whole"));
}

function probabilityBars({ probabilities, expected, basis, outside }) {
  if (!probabilities) return null;
  const bar = ([answer, share]) =>
    h(`li${answer === expected ? ".expected" : ""}`, h("span", { title: answer }, answer), h("span.meter", h("i", { style: `width:${share}%` })), h("span", percent(share)));
  const remarks = [BASES[basis], outside >= 0.005 && `${percent(100 * outside, 0)} fell outside the answers`].filter(Boolean);
  return [h("ul.probabilities", { "aria-label": "Probabilities" }, probabilities.map(bar)), remarks.length > 0 && h("small.basis", remarks.join(" · "))];
}

function everyAnswer({ dataset, runs, run, predictions }, image) {
  const rows = runs.flatMap((each) => {
    const stored = predictions[each.run], at = stored?.image.indexOf(image.number) ?? -1;
    if (at < 0) return [];
    const name = each === run ? h("b", runName(each)) : h("a", { id: `beside-${each.run}`, href: amended({ vs: each.key }) }, runName(each));
    return h("li", name, predictionTag(dataset, image, stored.prediction[at]));
  });
  return h("section.everyone", h("h2", "Every run's answer"), h("ul", rows));
}
