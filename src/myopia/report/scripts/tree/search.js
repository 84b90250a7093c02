// Finding a class or a question in the tree, and listing where a class is lost.

const MOST_MATCHES = 8;

/** How well a text fits what was typed, from 0 for all of it, through a whole word and a start, to -1 for not at all. */
function fitOf(text, wanted) {
  const lower = text.toLowerCase(), words = ` ${lower.replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  return [lower === wanted, words.includes(` ${wanted} `), lower.startsWith(wanted), words.includes(` ${wanted}`), lower.includes(wanted)].indexOf(true);
}

/** A class is also found by its id, after any that has the number as a word of its name. */
function fitOfClass(dataset, label, wanted) {
  const fit = fitOf(className(dataset, label), wanted);
  return String(label) === wanted && fit !== 0 && fit !== 1 ? 1.5 : fit;
}

/** Best first. Classes come before questions. */
function matchesIn({ dataset, items }, query) {
  const wanted = query.trim().toLowerCase();
  const scored = items.map((item) => {
    const text = isQuestion(item) ? item.question : leafName(dataset, item);
    const fit = item.label >= 0 ? fitOfClass(dataset, item.label, wanted) : fitOf(text, wanted);
    return { item, text, fit, rank: isQuestion(item) ? fit + 3.5 : fit };
  });
  return wanted ? scored.filter(({ fit }) => fit >= 0).sort((a, b) => a.rank - b.rank) : [];
}

/** Shows the best match as the reader types. Enter moves the focus to it. */
function treeSearch(scene, showNode, canvas) {
  const oninput = ({ target }) => {
    rewrite(amended({ fit: scene.items[0].path.slice(1), find: target.value, node: matchesIn(scene, target.value)[0]?.item.path }));
    showNode(currentRoute().params);
  };
  const onkeydown = ({ key }) => key === "Enter" && canvas.focus();
  return h("label.field.find", h("span", "Find a class or question"), h("input", { id: "find", type: "search", value: scene.params.find, oninput, onkeydown }));
}

function otherMatches(scene, query, shown) {
  const matches = matchesIn(scene, query), others = matches.filter(({ item }) => item !== shown);
  if (!matches.length) return notice("No class or question has ", quoted(query), " in it.");
  return others.length > 0 && h("nav.matches", { "aria-label": "Other matches" }, h("small", "Also:"),
    others.slice(0, MOST_MATCHES).map(({ item, text }) => h("a", { href: amended({ node: item.path }) }, text)),
    others.length > MOST_MATCHES && h("small", `and ${count(others.length - MOST_MATCHES)} more`));
}

const lostOf = (own) => `${count(own.lost)} of ${count(own.n)} lost`;
const lossHeading = (own, losses) => lostOf(own) + ["", ", at this question", ", at these questions"][Math.min(losses.length, 2)];

/** The questions that lose a class's images, each with a link to those images. */
function lossList({ dataset, run, data }, items, own) {
  const losses = data.lossesOf(own.label), elsewhere = own.lost - losses.reduce((sum, row) => sum + row.count, 0);
  const entry = (row) => h("li",
    h("a", { href: link("images", dataset, run, { class: own.label, lost: row.node }), title: "See these images" }, count(row.count)),
    h("a", { href: link("tree", dataset, run, { node: row.node }) }, items.find((item) => item.path === row.node)?.question ?? "a question that is not in the tree"));
  return h("ul.losses", losses.map(entry), elsewhere > 0 && h("li", h("span", count(elsewhere)), h("span", "with no question to blame: no failed step was recorded")));
}
