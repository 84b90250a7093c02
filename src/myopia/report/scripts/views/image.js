// One image: its true path beside what some runs did with it.

const VERDICTS = {
  right: ["right", "✓"], wrong: ["wrong", "✗"], unparsed: ["unresolved", "?"], mismatch: ["unresolved", "?"], unscored: ["astray", "·"],
};
const BASES = { exact: "exact probabilities", logprobs: "from log-probabilities", samples: "shares of the samples" };
const REASONS = { unmatched: "The reply matched no answer.", refused: "The model refused.", filtered: "The reply was filtered.", cut_off: "The reply was cut off.", unidentified: "It ended at a leaf that names no one class." };

async function imageView(context) {
  const scene = await loadComparison(context);
  const image = scene?.images.find((each) => each.image_id === context.params.image);
  if (!image) {
    return h("div.page", h("h1", "No such image"),
      empty("This file does not hold that image. ", h("a", { href: link("images", context.dataset) }, "Browse those that it has.")));
  }
  const { dataset, params, run, other, data, otherData, itemsOf } = scene;
  const matching = matchingImages(scene, params), at = matching.indexOf(image);
  const neighbour = (offset) => at >= 0 && matching[at + offset] && amended({ image: matching[at + offset].image_id });
  const further = scene.others.filter((each) => each !== other && alsoShown(params).includes(each.key));
  const shown = [run, other, ...further].filter(Boolean);
  const cases = [data, otherData, ...await Promise.all(further.map(loadRun))].filter(Boolean).map((each) => each.cases.get(image.number));
  const onTree = shown.findIndex((each) => isLabelled(image) && each.follows_tree && !isGrown(each));
  return h("div.page.wide",
    toolbar(comparisonMenus(scene), h("span.spacer"), h("nav.pager", { "aria-label": "Images" },
      h("a", { href: href("images", { ...params, image: null, page: at >= IMAGES_ON_A_PAGE ? 1 + Math.floor(at / IMAGES_ON_A_PAGE) : null }) },
        at >= 0 ? `${count(at + 1)} of ${counted(matching.length, "image")}` : "Back to the list"),
      stepLink("previous", "← Previous", neighbour(-1)), stepLink("next", "Next →", neighbour(1)))),
    substitutions(context, run, "is shown no image", other),
    h("div.case",
      h("div.subject",
        picture(image), linkConsent([image]),
        h("div", h("h1", trueName(dataset, image)),
          note(`${dataset.title} · `, image.link ? h("a", { href: image.link, target: "_blank", rel: "noreferrer" }, image.image_id) : image.image_id),
          image.group && note("Group: ", h("a", { href: link("images", dataset, run, { group: image.group }) }, image.group)),
          image.status && image.status !== "ok" && h("p", statusTag(image), " ", h("small", STATUSES[image.status][1])),
          image.marks?.map((mark) => h("p.note.losing", mark)), credits([image]))),
      h("div.paths",
        shown.map((each, position) => [
          attempt(scene, each, image, cases[position]), position === onTree && cases[position]?.prediction !== image.label && truePath(dataset, itemsOf(each), image, cases[position]),
        ])),
      scene.others.length > 0 && everyAnswer(scene, image, shown)));
}

const alsoShown = (params) => params.also?.split("|") ?? [];

function truePath(dataset, items, image, found) {
  // A class may have several leaves. Show the one that the run came nearest to.
  const taken = new Set(found?.steps.filter((step) => step.verdict === "right").map((step) => `${step.node}\n${step.answer}`));
  const followed = (line) => line.filter((item) => taken.has(`${item.parent.path}\n${item.answer}`)).length;
  const root = items.find((item) => item.path === found?.steps[0]?.node && !item.parent); // a key may differ from fold to fold
  const isOwn = (item) => !isQuestion(item) && item.labels.includes(image.label) && (!root || lineage(item)[0] === root);
  const [line] = items.filter(isOwn).map((leaf) => lineage(leaf).slice(1)).sort((a, b) => followed(b) - followed(a));
  return h("section.card.path",
    h("header", h("h2", "The right path"), h("span.tag", className(dataset, image.label))),
    line ? h("ol.steps.joined", line.map((item) => h("li.step.truth", h("i.sign"), h("p", item.parent.question), h("p", h("span.answer", item.answer)))))
      : empty("The tree has no leaf for this class."));
}

function attempt(scene, run, image, found) {
  const { dataset } = scene;
  const header = h("header", h("h2", plainName(dataset, run)), note(h("b.short", shortName(dataset, run)), `: ${run.summary}`), cautions(dataset, run),
    found?.prediction != null && predictionTag(dataset, image, found.prediction));
  if (!found) return h("section.card.path", header, empty("This run did not see the image."));
  return h("section.card.path", { id: `attempt-${run.run}` }, header, whyWrong(scene, run, image, found), image.status !== "unreadable" && workings(scene, run, image, found),
    found.reason && note(REASONS[found.reason] ?? found.reason),
    found.confidence != null && note(`Confidence: ${fixed(found.confidence, 2)}`));
}

/** One sentence on how a wrong prediction came about, where its steps or probabilities tell. */
function whyWrong({ dataset, itemsOf }, run, image, found) {
  if (!isLabelled(image) || found.prediction == null || found.prediction === image.label) return null;
  const truth = h("b", className(dataset, image.label)), said = h("b", className(dataset, found.prediction));
  const step = found.steps.find((each) => each.node === found.lost_at && failed(each)), why = (...text) => h("p.why", text);
  if (run.kind === "search" && found.lost_at && !run.own_function) {
    return why("The likeliest path, to ", said, ", parts from that of ", truth, " at ", quoted(itemsOf(run).find((item) => item.path === found.lost_at).question));
  }
  if (step && isGrown(run)) return why(`At step ${found.steps.indexOf(step) + 1}, the rule on `, quoted(step.question), " sent it down a branch that has no leaf for ", truth, ".");
  if (step && step.verdict !== "mismatch") {
    return why("Asked ", quoted(step.question), step.answer == null ? " the model gave none of the answers" : [" the model said ", quoted(step.detail?.said ?? step.answer)],
      ". For ", truth, " the answer is ", quoted(step.expected), step.answer == null ? "." : [", so from there on it could not reach that class."]);
  }
  if (found.prediction === NO_PREDICTION) return null;
  if (run.decides === "by_likeness") return why("The model's scores for this image are more like those that it usually gives ", said, " than ", truth, ".");
  const share = (label) => found.probabilities?.find(([answer]) => answer === className(dataset, label))?.[1];
  return share(found.prediction) != null && why("The model gave ", said, ` ${percent(share(found.prediction))}`, share(image.label) != null && [", and ", truth, ` ${percent(share(image.label))}`], ".");
}

function workings(scene, run, image, found) {
  const { dataset } = scene;
  if (run.decides === "by_likeness") return likenessWorkings(dataset, image, found);
  if (run.decides === "by_thresholds") return thresholdWorkings(dataset, run, found);
  const isPath = run.kind === "walk";
  if (!found.steps.length) return [run.fitted && note("The probabilities are those after fitting, and the reply the model's own."), (found.reply != null || !found.probabilities) && run.kind !== "embedding" && replyText(found), probabilityBars(found)];
  return [
    run.kind === "search" && note("Questions in the order asked.", run.decides === "by_traits" ? " The prediction is the class whose row of the trait table agrees best."
      : !run.own_function && " The prediction is the leaf whose answers have the largest product of probabilities.",
      run.fitted && " These are the probabilities after fitting."),
    h(`ol.steps${isPath ? ".joined" : ""}`, found.steps.map((step, position) => stepItem(scene, run, image, step, isPath && isLabelled(image) ? null : position + 1))),
  ];
}

function stepItem({ study, dataset, itemsOf }, run, image, step, ordinal) {
  const [kind, sign] = VERDICTS[step.verdict];
  const remark = isLabelled(image) && {
    right: ordinal && "right",
    wrong: ["should be ", quoted(step.expected)],
    unparsed: ["should be ", quoted(step.expected)],
    mismatch: "not the tree's question at this point",
    unscored: run.kind === "walk" ? "already lost" : step.node != null && "the true class is not below this question",
  }[step.verdict];
  return h(`li.step.${kind}`,
    h("i.sign", { role: "img", "aria-label": step.verdict }, ordinal ?? sign),
    h("p", step.node == null ? step.question : h("a", { href: link("tree", dataset, run, { node: step.node }) }, step.question)),
    h("p", h("span.answer", step.answer ?? "no match"), remark && h("small", remark), step.likely_refusal && h("small", "reads like a refusal")),
    (step.reply != null || !step.probabilities) && replyText(step),
    step.detail?.said && note("The model said ", quoted(step.detail.said), ", which has no lead here. The key went on by the likeliest lead, as a guess."),
    step.detail?.among && note(`The answers fit ${listed(step.detail.among)} equally.`),
    probabilityBars(step),
    study.one_run && run.kind === "walk" && step.node != null
      && h("button.overrule", { onclick: ({ target }) => overrule(dataset, itemsOf(run), step.node, target.closest(".path")) }, "Overrule"));
}

/** Opens the key beside the model's path, at this question and with the model's answers above it. */
function overrule(dataset, items, path, card) {
  const leadTo = (child) => ({ answer: child.answer, goes_to: child.couplet, labels: child.labels });
  const couplets = Object.fromEntries(items.filter(isQuestion).map((item) => [item.couplet, { question: item.question, leads: item.children.map(leadTo) }]));
  const steps = lineage(items.find((item) => item.path === path)).slice(1)
    .map((item) => ({ number: item.parent.couplet, choice: item.parent.children.indexOf(item), by: "the model's path" }));
  const widget = keyWidget({ couplets, names: dataset.classes }, steps);
  document.getElementById("own-path")?.remove();
  card.after(h("section.card.path", { id: "own-path" }, note("Your own answers. They are not saved, and change no count in this report."), widget));
  widget.querySelector("h2").focus();
}

function replyText({ reply, cut }) {
  if (!reply) return note(reply === "" ? "The reply is empty." : "No reply was recorded.");
  return h("blockquote.reply", reply, cut && h("em", " … cut here; the Parquet files have it whole"));
}

function probabilityBars({ probabilities, expected, basis, outside }) {
  if (!probabilities) return null;
  const bar = ([answer, share]) =>
    h(`li${answer === expected ? ".expected" : ""}`, h("span", answer), h("span.meter", h("i", { style: `width:${share}%` })), h("span", percent(share)));
  const remarks = [BASES[basis], outside >= 0.005 && `these are shares among the answers; ${percent(100 * outside, 0)} of the probability went to other words`].filter(Boolean);
  return [h("ul.probabilities", { "aria-label": "Probabilities" }, probabilities.map(bar)), remarks.length > 0 && h("small.basis", remarks.join(" · "))];
}

function everyAnswer({ dataset, runs, run, other, predictions, params }, image, shown) {
  const toggled = (each) => {
    const also = alsoShown(params).filter((key) => key !== each.key);
    return amended({ also: (shown.includes(each) ? also : [...also, each.key]).join("|"), ...(each === other && { vs: NO_COMPARISON }) });
  };
  const rows = runs.flatMap((each) => {
    const stored = predictions[each.run], at = stored?.image.indexOf(image.number) ?? -1;
    if (at < 0) return [];
    const box = h("input", { id: `beside-${each.run}`, "data-shows": `attempt-${each.run}`, type: "checkbox", checked: shown.includes(each), disabled: each === run, onchange: () => go(toggled(each)) });
    return h("li", h("label", { title: each.summary }, box, plainName(dataset, each)), predictionTag(dataset, image, stored.prediction[at]));
  });
  return h("section.everyone", h("h2", "Every run's answer"), note("Tick a run to set it beside the others."), h("ul", rows));
}
