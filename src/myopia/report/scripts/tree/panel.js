// Beside the drawing of a tree: what happened at the chosen question or leaf.

const PANEL_PICTURES = 8;
const MOST_RANKED_NODES = 12;
const MOST_ANSWERS_IN_A_GRID = 12;
const MOST_CONFUSIONS_LISTED = 20;

const sumOf = (rows, field) => rows.reduce((sum, row) => sum + (row?.[field] ?? 0), 0);

function rankingPanel({ study, dataset, run, data, items, fits }) {
  const help = note("A leaf counts the images that it got. Choose a question or a leaf to see its images. Arrow keys move and fold, and Enter chooses. Drag to pan, and Ctrl-scroll to zoom.");
  if (!study.labelled) return [h("h2", "Where the photos went"), note("Ribbons are as wide as the photos that follow them."), help];
  const questions = indexBy(items, (item) => item.path);
  const explanation = isGrown(run) ? "An image is lost at the first branch that has no leaf of its class. Ribbons are as wide as the images that follow them." : {
    walk: "An image is lost at the first question that it gets wrong. Ribbons are as wide as the images that follow them.",
    search: "This method asks questions in any order, so no image follows a path. Ribbons are as wide as the times that an answer was the likeliest.",
    probe: "A probe asks every question on the true path, whatever the answers before it. Ribbons are as wide as the times that an answer was given.",
  }[run.kind];
  const ranking = (nodes, kind) => h(`ol.ranking${kind}`, nodes.filter((node) => node.lost > 0).slice(0, MOST_RANKED_NODES).map((node) =>
    h("li", h("a", { href: link("tree", dataset, run, { node: node.node }) },
      h("span", node.question ?? questions.get(node.node).question, " ", questions.get(node.node)?.depth > 0 && h("small", `after ${lineage(questions.get(node.node)).slice(1).map((each) => each.answer).join(" › ")} `), belowChance(node)), h("b", count(node.lost)), h("span.meter", h("i", { style: `width:${node.share_of_losses}%` }))))));
  return [
    h("h2", run.kind === "walk" ? "Where images are lost" : "Where answers go wrong"), note(explanation),
    fits.length > 1 && [h("h3", `In all ${fits.length} trees together`), ranking(data.questions, ".together"), h("h3", "In this tree")],
    data.nodes.some((node) => node.lost > 0) ? ranking(data.nodes, ".own") : empty("No image was lost at any question."),
    help,
  ];
}

function breadcrumbs({ dataset, run }, item) {
  const crumb = (each) => h("a", { href: link("tree", dataset, run, { node: each.path }) }, each.answer ?? "start");
  return h("nav.crumbs", { "aria-label": "Answers that lead here" },
    h("a", { href: amended({ node: null, find: null, fit: lineage(item)[0].path.slice(1) }) }, "All questions"), lineage(item).map((each) => [" › ", crumb(each)]));
}

function questionPanel(scene, item) {
  const { study, dataset, run, data, images, fits } = scene;
  const score = data.scores.get(item.path), isWalk = run.kind === "walk";
  const heading = [breadcrumbs(scene, item), h("h2", item.question)];
  const astray = sumOf(item.children.map(data.flowInto), "astray");
  if (!score) return [heading, study.labelled && note("No image of a class below this question came this far."), astray > 0 && answerCounts(scene, item)];
  const unmatched = data.unmatched.filter((row) => row.node === item.path);
  const failure = (image) => data.cases.get(image.number)?.steps.find((step) => step.node === item.path && failed(step));
  const wrong = images.filter(failure), filter = { node: item.path };
  const tile = (image) => ({
    target: link("image", dataset, run, { ...filter, image: image.image_id }),
    caption: [h("b", className(dataset, image.label)), h("span.tag.wrong", failure(image).answer ?? "no match")],
  });
  return [
    heading,
    facts([
      [isWalk ? "Reached" : "Scored", count(score.reached)], [isGrown(run) ? "Kept" : "Accuracy", percent(score.accuracy)],
      score.chance != null && ["Chance", percent(score.chance, 0)], [isWalk ? "Lost" : "Missed", count(score.lost)],
    ]),
    h("p", belowChance(score), " ", usualError(run, score)),
    note(
      isGrown(run) ? "A rule is neither right nor wrong. An image is kept while its class has a leaf ahead."
        : `Counts images ${isWalk ? "that were not lost before" : "of the classes below"}. Accuracy leaves out unmatched replies.`,
      isWalk && astray > 0 && ` ${count(astray)} more came here already lost.`),
    fits.length ? [h("h3", "Which way each class went"), branchTable(scene, item)] : [h("h3", "Answers"), answerConfusion(scene, item, score)],
    wrong.length > 0 && [
      h("h3", isWalk ? "Images lost here" : "Images that went wrong here"), gallery(wrong.slice(0, PANEL_PICTURES), tile),
      h("p", h("a", { href: link("images", dataset, run, filter) }, `Browse ${counted(wrong.length, "image")} →`)),
    ],
    unmatched.length > 0 && [
      h("h3", `Unmatched replies (${count(score.unresolved)})`),
      h("ul.unmatched", { tabindex: 0 }, unmatched.map((row) => h("li", h("b", `${count(row.count)}×`), replyText(row)))),
      unmatched.length === study.limits.unmatched && note(`The ${unmatched.length} commonest.`),
    ],
    sampleNote(scene),
  ];
}

function answerCounts({ dataset, run, data }, item) {
  const row = (child) => [child.answer, h("a", { href: link("images", dataset, run, { via: child.path }) }, count(data.flowInto(child)?.taken ?? 0))];
  return table("Answers given", ["Answer", "#Images"], item.children.map(row));
}

/** `cellOf(row, answer)` gives {tone, share, content} or nothing. The answer null is a reply that matched none. */
function answerGrid(label, corner, rows, answers, cellOf) {
  const square = (cell) => (cell ? h(`td.${cell.tone}`, { style: `--share:${cell.share}` }, cell.content) : h("td.none", "·"));
  return scroller(label, h(`table.confusion${answers.length > 5 ? ".crowded" : ""}`,
    h("thead", h("tr", h("td.corner", corner), answers.map((answer) => h("th", { scope: "col" }, h("span", answer ?? "no match"))))),
    h("tbody", rows.map(([row, name]) => h("tr", h("th", { scope: "row" }, name), answers.map((answer) => square(cellOf(row, answer))))))));
}

const answersAt = (item, cells) => [...item.children.map((child) => child.answer), ...(cells.some((cell) => cell.answer == null) ? [null] : [])];

function answerConfusion({ dataset, run, data }, item, score) {
  const cells = data.node_confusions.filter((cell) => cell.node === item.path), answers = answersAt(item, cells);
  const number = (cell) => (cell.right || !data.cases.size ? count(cell.count)
    : h("a", { href: link("images", dataset, run, { node: item.path, expected: cell.expected, given: cell.answer ?? NO_MATCH }) }, count(cell.count)));
  const elsewhere = score.reached - sumOf(cells, "count");
  const remark = elsewhere > 0 && note(`${counted(elsewhere, "more image")} got another question than the tree's at this point.`);
  if (item.children.length > MOST_ANSWERS_IN_A_GRID) {
    const errors = cells.filter((cell) => !cell.right).sort((a, b) => b.count - a.count), rest = errors.slice(MOST_CONFUSIONS_LISTED);
    return [table("Commonest errors", ["Right answer", "Given", "#Times"], [
      ...errors.slice(0, MOST_CONFUSIONS_LISTED).map((cell) => [cell.expected, cell.answer ?? "no match", number(cell)]),
      ...(rest.length ? [["Other errors", "", count(sumOf(rest, "count"))]] : []), ["Answered rightly", "", count(score.reached - score.lost)],
    ]), remark];
  }
  // A class that lies under several answers has a row of its own, such as "yes or no".
  const rows = new Set([...item.children.map((child) => child.answer), ...cells.map((cell) => cell.expected)]);
  return [answerGrid("Answer confusion", "right ↓ given →", [...rows].map((row) => [row, row]), answers, (expected, answer) => {
    const cell = cells.find((each) => each.expected === expected && each.answer === answer);
    return cell && { tone: cell.right ? "right" : "wrong", share: cell.share, content: number(cell) };
  }), remark];
}

function branchTable({ dataset, run, data }, item) {
  const cells = data.branches.filter((cell) => cell.node === item.path), byClass = Map.groupBy(cells, (cell) => cell.label);
  const labels = [...byClass.keys()].sort((a, b) => item.labels.includes(b) - item.labels.includes(a) || a - b);
  return [
    answerGrid("Branches by class", "class ↓ went →", labels.map((label) => [label, className(dataset, label)]), answersAt(item, cells), (label, answer) => {
      const cell = byClass.get(label).find((each) => each.answer === answer);
      const filter = answer == null ? { node: item.path, given: NO_MATCH } : { via: pathBelow(item.path, answer) };
      return cell && {
        tone: VERDICTS[cell.verdict][0], share: (100 * cell.count) / sumOf(byClass.get(label), "count"),
        content: h("a", { href: link("images", dataset, run, { class: label, ...filter }) }, count(cell.count)),
      };
    }),
    legend([["right", "its class lies this way"], ["wrong", "lost here"], ["astray", "already lost"]]),
  ];
}

function leafPanel(scene, item) {
  const { study, dataset, run, data, items, via } = scene;
  const ended = via?.get(item.path) ?? [], own = study.labelled && item.labels.length === 1 && data.byClass.get(item.labels[0]);
  const leaves = own ? items.filter((each) => !isQuestion(each) && each.labels.includes(own.label)).length : 0;
  const tone = (image) => (!study.labelled ? "plain" : image.label === item.label ? "right" : "wrong");
  const tile = (image) => ({
    target: link("image", dataset, run, { via: item.path, image: image.image_id }),
    caption: study.labelled && h(`span.tag.${tone(image)}`, className(dataset, image.label)),
  });
  return [
    breadcrumbs(scene, item), h("h2", leafName(dataset, item)), facts(leafFacts(scene, item, own)),
    run.kind === "search" && leaves > 1 && note(`A search does not record its leaf, so these count all ${leaves} leaves of the class.`),
    ended.length > 0 && [
      h("h3", study.labelled ? "Images that ended here, with their true class" : "Photos that ended here"), gallery(spreadOver(ended, PANEL_PICTURES, tone), tile),
      h("p", h("a", { id: "browse-leaf", href: link("images", dataset, run, { via: item.path }) }, `Browse ${counted(ended.length, "image")} →`)),
    ],
    own?.n > 0 && run.kind !== "probe" && [
      h("h3", `The class as a whole: ${lossHeading(own, data.lossesOf(own.label))}`),
      leaves > 1 && note(`It has ${leaves} leaves in this tree.`), own.lost > 0 && lossList(scene, items, own),
      own.lost > 0 && run.kind === "search" && note("A search loses an image where the leaf that it chose parts from the true path."),
    ],
    own && h("p", h("a", { href: link("images", dataset, run, { class: own.label }) }, "Browse the images of this class →")),
    sampleNote(scene),
  ];
}

/** The images that a leaf got, and how many of them are of its class. */
function leafCounts(run, data, item) {
  if (run.kind === "walk") return data.arrivalsAt.get(item.path) ?? { n: 0, right: 0 };
  if (run.kind === "probe") return { n: data.flowInto(item)?.taken ?? 0, right: data.flowInto(item)?.right ?? 0 };
  const { n = 0, lost = 0, others = 0 } = (item.label !== NO_PREDICTION && data.byClass.get(item.label)) || {};
  return { n: n - lost + others, right: n - lost };
}

function leafFacts({ study, run, data }, item) {
  const { n, right } = leafCounts(run, data, item);
  const arrived = [{ walk: "Ended here", search: "Given this class", probe: "Answered" }[run.kind], count(n)];
  return study.labelled ? [arrived, ["Right", count(right)], ["Not right", count(n - right)]] : [arrived];
}
