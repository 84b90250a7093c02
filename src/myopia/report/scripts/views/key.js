// A key as a whole: its couplets, its picture, its traits, and its place among the random keys.

const LEAD_PICTURES = 7;
const TONES = ["right", "wrong", "astray"];
const KEY_COLUMN = 230, KEY_LEAF = 210, PRINTED_WIDTH = 690; // pixels

async function keyView(context) {
  const { study, dataset, params } = context;
  const runs = dataset.runs.filter(isKey), run = chooseRun(dataset, runs, params.run);
  if (!run) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Key"), empty(`No key was chosen for ${dataset.title}.`));
  const [{ ownTrees, images }, whole] = await Promise.all([loadDataset(dataset), loadRun(run)]);
  const fits = ownTrees[run.run], fit = fits.find((each) => String(each.fit) === params.fit) ?? fits[0];
  const questions = fit.items.filter(isQuestion);
  const scene = { ...context, run, fit, questions, data: inTree(whole, fit.fit), via: imagesVia(images, whole), traits: indexBy(run.traits, (trait) => trait.question) };
  const own = study.labelled && standingOf(dataset, run);
  return h("div.page.key-page",
    toolbar(datasetMenu(context), runMenus(dataset, runs, run), fits.length > 1 && fitMenu(run, fits, fit), h("span.spacer"), h("button", { id: "print", onclick: () => print() }, "Print")),
    !dataset.runs.some((each) => each.key === params.run) && substitutions(context, run),
    h("section.finding", h("h1", `A key to ${dataset.title}`),
      h("p.lead", "Start at question 1, and follow the answer that fits. Each question with its answers is a couplet. ", own && [`The model ${run.model_label} gets `, h("b", percent(own.accuracy)), ` of ${counted(own.n, "image")} right with it${fits.length > 1 ? " and the other folds' keys" : ""}.`], cautions(dataset, run)),
      aboutFit(run, fits, fit), doubts(run.doubts)),
    card("As a picture", keyPicture(scene)),
    card("As couplets", h("ol.couplets", [...Map.groupBy(questions, (item) => item.couplet)].sort(([a], [b]) => a - b).map(([, alike]) => couplet(scene, alike))),
      note(study.labelled && "An image is lost at an answer that cannot lead to its class. Those have an orange line, and images that were lost earlier a grey one."), sampleNote(scene)),
    run.traits.length > 0 && traitsCard(scene),
    run.random && randomKeysCard(scene), everyCredit(images, true));
}

const goTo = (couplet) => (event) => {
  event.preventDefault();
  const target = document.getElementById(`couplet-${couplet}`);
  target.scrollIntoView();
  target.focus({ preventScroll: true });
};

/** Nodes with the same questions and classes below them are one couplet. */
function couplet({ study, dataset, run, data, traits, via }, alike) {
  const [item] = alike, scores = alike.map((each) => data.scores.get(each.path)), trait = traits.get(item.question);
  const reached = sumOf(scores, "reached");
  const leadOf = (child, position) => {
    const leads = alike.map((each) => each.children[position]), filter = { via: leads.map((each) => each.path).join("\n") };
    const [taken, lost] = ["taken", "wrong"].map((field) => sumOf(leads.map(data.flowInto), field));
    const tone = (image) => (!study.labelled ? "astray" : child.labels.includes(image.label) ? "right" : item.labels.includes(image.label) ? "wrong" : "astray");
    const shown = spreadOver(leads.flatMap((each) => via.get(each.path) ?? []).filter((image) => image.thumbnail), LEAD_PICTURES, tone);
    return h("li.lead-row",
      h("p.goes", h("span.answer", child.answer), h("i.leader"), h("b", isQuestion(child) ? h("a", { href: amended({}), onclick: goTo(child.couplet) }, `go to ${child.couplet}`) : leafName(dataset, child))),
      h("p.traffic", taken ? [h("a", { href: link("images", dataset, run, filter) }, counted(taken, "image")), lost > 0 && [", ", h("span.losing", `${count(lost)} lost here`)]] : "no image"),
      h("p.strip", shown.map((image) => h(`a.${tone(image)}`, { href: link("image", dataset, run, { ...filter, image: image.image_id }), tabindex: -1, title: trueName(dataset, image) }, picture(image)))));
  };
  return h("li.couplet", { id: `couplet-${item.couplet}`, tabindex: -1, "data-node": item.path },
    h("b.ordinal", item.couplet),
    h("header", h("h3", h("a", { href: link("tree", dataset, run, { node: item.path }) }, item.question)),
      h("small", reached > 0 && `Right for ${count(reached - sumOf(scores, "lost"))} of the ${counted(reached, "image")} that came here with their class still below. `, trait && `Asked about every image, with answers that are not offered here too, the model is right for ${percent(trait.reliability, 0)}. `, alike.length === 1 && belowChance(scores[0]))),
    h("ul", item.children.map(leadOf)));
}

/** At most `most` of the images, with each kind in about its share, and none left out. */
function spreadOver(images, most, kindOf) {
  const kinds = [...Map.groupBy(images, kindOf)].sort(([a], [b]) => TONES.indexOf(a) - TONES.indexOf(b));
  const spare = Math.max(0, most - kinds.length);
  return images.length <= most ? kinds.flatMap(([, own]) => own) : kinds.flatMap(([, own]) => own.slice(0, 1 + Math.floor((spare * own.length) / images.length)));
}

function keyPicture({ study, dataset, fit, via, traits }) {
  const width = KEY_COLUMN * Math.max(...fit.items.map((item) => item.depth)) + KEY_LEAF;
  const drawn = (item) => {
    if (!isQuestion(item)) {
      const typical = study.labelled && via.get(item.path)?.find((image) => image.thumbnail && item.labels.includes(image.label));
      return h("div.key-leaf", typical && picture(typical), h("b", leafName(dataset, item)));
    }
    const trait = traits.get(item.question);
    return h("div.key-fork",
      h(`p.key-question.${trait ? grade({ accuracy: trait.reliability }) : "ungraded"}`, h("b", `${item.couplet} `), item.question, trait && h("small.line", `${percent(trait.reliability, 0)} right over all images`)),
      h("ul", item.children.map((child) => h("li", h("span.key-answer", child.answer), drawn(child)))));
  };
  return scroller("The key as a picture", h(`div.key-picture${width > PRINTED_WIDTH ? ".deep" : ""}`, { style: `--width:${width}px` }, drawn(fit.items[0])));
}

function traitsCard({ dataset, run, questions }) {
  const row = ({ question, allowed, n, reliability, worst, one_answer, left_out, left_out_one_answer: constant }) => [
    question, [...new Set(questions.filter((item) => item.question === question).map((item) => item.couplet))].join(", ") || DASH,
    h("b", percent(reliability)), h("span.meter.sound", h("i", { style: `width:${reliability}%` })), percent(one_answer), `${count(allowed)} of ${count(n)}`,
    worst.reliability < 100 ? `${className(dataset, worst.label)}: ${count(worst.allowed)} of ${count(worst.n)}` : DASH,
    ...(left_out != null ? [`${left_out > constant ? "yes" : "no"}: ${percent(left_out, 0)} against ${percent(constant, 0)}`] : []),
  ];
  const isLearned = run.traits.some((trait) => trait.left_out != null);
  return card("Which traits the model can see", table("Traits", ["Trait", "Couplet", "#True answers", "", "#Always one answer", "#Images", "Worst class", ...(isLearned ? ["Carries over"] : [])], run.traits.map(row)),
    note("An answer is true if the trait table allows it for the image's class. A rare trait may do worse than giving always one answer, and still be seen. Reword or replace one that the model mostly gets wrong for its worst class."),
    isLearned && note("These traits are learned, and a reader may recognise a class and recite its row. A trait carries over if, on a class left out of the fit, it is read better than by always giving one answer."));
}

function randomKeysCard({ dataset, run }) {
  const marks = [
    { name: "chosen key", accuracy: run.random.accuracy, colour: "var(--tree)" },
    run.random.own_tree_accuracy != null && { name: "the dataset's tree", accuracy: run.random.own_tree_accuracy, colour: "var(--ink)" },
    { name: "guessing", accuracy: standingOf(dataset, run).majority, colour: "var(--muted)" },
  ];
  return card("Its place among random keys", h("p", againstControl(dataset, run)), spreadChart(run.random.spread, marks.filter(Boolean)));
}
