// The drawing of one run's tree: an ARIA tree of rows over an SVG of ribbons.

const GRADES = [[50, "under 50%"], [70, "50–70"], [90, "70–90"], [Infinity, "90% or more"]];
const LEAF_PICTURES = 6;

// A question whose every reply is unmatched has no accuracy, and is among the worst.
const grade = (score) => (score ? `grade${GRADES.findIndex(([below]) => (score.accuracy ?? 0) < below)}` : "ungraded");

/** The images whose walk ended at each leaf. */
function arrivals(images, items, data) {
  const leaves = indexBy(items.filter((item) => !isQuestion(item)), (item) => `${item.parent.path}\n${item.answer}`);
  const byLeaf = new Map([...leaves.values()].map((leaf) => [leaf, []]));
  for (const image of images) {
    const last = data.cases.get(image.number)?.steps.at(-1);
    byLeaf.get(leaves.get(`${last?.node}\n${last?.answer}`))?.push(image);
  }
  return byLeaf;
}

function treeCanvas(dataset, run, items, data, arrived) {
  const open = initiallyOpen(items, data);
  const content = h("div.drawing");
  const viewport = panZoom(content);
  let elements = new Map(), selected = null, current = items[0], drawnWidth = 0;
  let truth = new Set(); // the true paths of the chosen class

  // A leaf gets its pictures when it comes into sight, so that a large tree opens as fast as a small one.
  const sightings = new IntersectionObserver((entries) => {
    for (const { target: leaf } of entries.filter((entry) => entry.isIntersecting)) {
      sightings.unobserve(leaf);
      const shown = arrived.get(leaf.item).filter((image) => image.thumbnail).slice(0, LEAF_PICTURES);
      const framed = (image) => h(`span.${image.label === leaf.item.label ? "right" : "wrong"}`, picture(image));
      leaf.append(h("span.strip", { "aria-hidden": "true" }, shown.map(framed)));
    }
  }, { root: viewport.pane, rootMargin: "100px" });

  function draw() {
    sightings.disconnect();
    const hadFocus = content.contains(document.activeElement);
    drawnWidth = viewport.pane.offsetWidth;
    const { rows, ribbons, width, height } = layOutTree(items, open, data, viewport.pane.clientWidth, (leaf) => className(dataset, leaf.label));
    elements = new Map(rows.map((row) => [row.item, rowElement(row)]));
    content.replaceChildren(
      svg("svg", { width, height, "aria-hidden": "true" },
        ribbons.map(({ kind, path, width, item }) =>
          svg("path", { class: `ribbon ${kind}${truth.size && !truth.has(item) ? " aside" : ""}`, d: path, "stroke-width": width }))),
      h("div", { role: "tree", "aria-label": `Tree of ${dataset.title}`, onkeydown: onKey }, [...elements.values()]));
    viewport.resize({ width, height });
    moveTo(lineage(current).findLast((item) => elements.has(item)), hadFocus);
  }

  function rowElement({ item, x, y, width, height }) {
    const score = data.scores.get(item.path), flow = data.flowInto(item);
    const highlight = truth.has(item) ? ".true-path" : truth.size ? ".aside" : "";
    const attributes = {
      role: "treeitem", tabindex: -1, "data-node": item.path, "aria-level": item.depth + 1, "aria-selected": String(item === selected),
      style: `left:${x}px;top:${y}px;height:${height}px;${isQuestion(item) ? "" : "max-"}width:${width}px`, onclick: () => choose(item),
    };
    const answer = item.parent && h("span.answer", { title: item.answer }, item.answer);
    if (!isQuestion(item)) {
      const own = data.byClass.get(item.label);
      const traffic = run.kind === "probe" ? flow && h("span.traffic", counted(flow.taken, "time"))
        : own?.n > 0 && h(`span.traffic${own.lost ? ".losing" : ""}`, lostOf(own));
      const leaf = h(`div.leaf${traffic ? "" : ".unused"}${highlight}`, attributes, answer, h("b", className(dataset, item.label)), traffic);
      if (arrived) sightings.observe(Object.assign(leaf, { item }));
      return leaf;
    }
    const onFold = (event) => {
      event.stopPropagation();
      current = item;
      setOpen(item, !open.has(item));
    };
    return h(`div.question.${grade(score)}${highlight}`, { ...attributes, "aria-expanded": String(open.has(item)), title: item.question },
      h("span.fold", { onclick: onFold, "aria-hidden": "true", title: open.has(item) ? "Fold" : "Unfold" }),
      answer, h("span.text", { style: `-webkit-line-clamp:${Math.floor(height / 18)}` }, item.question),
      h("span.score", h("b", percent(score?.accuracy, 0)),
        truth.has(item) && run.kind !== "probe" ? classLoss(item)
          : score?.lost > 0 && h("small", `${count(score.lost)} ${run.kind === "walk" ? "lost" : "missed"}`)));
  }

  function classLoss(item) {
    const lost = data.lossesOf(selected.label).find((row) => row.node === item.path)?.count ?? 0;
    return h(`small${lost ? ".losing" : ""}`, `${count(lost)} of the class lost`);
  }

  function moveTo(item, focus = true) {
    if (!item) return;
    elements.get(current)?.setAttribute("tabindex", -1);
    current = item;
    elements.get(item).setAttribute("tabindex", 0);
    if (focus) elements.get(item).focus({ preventScroll: true });
  }

  function setOpen(item, wanted) {
    open[wanted ? "add" : "delete"](item);
    draw();
  }

  function choose(item) {
    moveTo(item);
    go(link("tree", dataset, run, { node: item.path }));
  }

  function onKey(event) {
    const order = [...elements.keys()], at = order.indexOf(current);
    const action = {
      ArrowDown: () => moveTo(order[at + 1]),
      ArrowUp: () => moveTo(order[at - 1]),
      ArrowRight: () => isQuestion(current) && (open.has(current) ? moveTo(order[at + 1]) : setOpen(current, true)),
      ArrowLeft: () => (open.has(current) ? setOpen(current, false) : moveTo(current.parent)),
      Home: () => moveTo(order[0]),
      End: () => moveTo(order.at(-1)),
      Enter: () => choose(current),
      " ": () => choose(current),
      "+": viewport.zoomIn, "=": viewport.zoomIn, "-": viewport.zoomOut, 0: viewport.reset,
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    elements.get(current).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Call once the canvas is in the page. */
  function select(item) {
    elements.get(selected)?.setAttribute("aria-selected", "false");
    selected = item;
    const wasLit = truth.size > 0;
    truth = new Set(item && !isQuestion(item) ? items.filter((each) => each.label === item.label).flatMap(lineage) : []);
    for (const above of [...lineage(item?.parent), ...truth]) if (isQuestion(above)) open.add(above);
    if (wasLit || truth.size || !elements.has(item ?? items[0]) || drawnWidth !== viewport.pane.offsetWidth) draw();
    if (!item) return;
    const element = elements.get(item), { pane } = viewport;
    element.setAttribute("aria-selected", "true");
    moveTo(item, false);
    const [box, frame] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) pane.scrollTop += box.top - frame.top - frame.height * (truth.size ? 0.8 : 1 / 3);
    if (box.left < frame.left || box.right > frame.right) pane.scrollLeft += box.left - frame.left - Math.max(0, frame.width - box.width) / 2;
  }

  function openOnly(wanted) {
    open.clear();
    wanted.forEach((item) => open.add(item));
    draw();
  }

  new ResizeObserver(() => ![0, drawnWidth].includes(viewport.pane.offsetWidth) && requestAnimationFrame(draw)).observe(viewport.pane);
  const button = (text, onclick, label) => h("button", { onclick, "aria-label": label }, text);
  const element = h("section.canvas",
    h("div.canvas-tools",
      button("Unfold all", () => openOnly(items.filter(isQuestion))), button("Fold all", () => openOnly([items[0]])), h("span.spacer"),
      button("−", viewport.zoomOut, "Zoom out"), button("+", viewport.zoomIn, "Zoom in"), button("Fit", viewport.fit), button("1:1", viewport.reset, "Actual size")),
    viewport.pane,
    h("div.canvas-legend",
      legend([["right.line", "right answer"], ["wrong.line", "wrong answer"], ["astray.line", run.kind === "walk" ? "already lost" : "no answer is right"]]),
      legend(GRADES.map(([, text], position) => [`grade${position}`, position ? text : `accuracy ${text}`]))));
  return { element, select, focus: () => moveTo(current) };
}
