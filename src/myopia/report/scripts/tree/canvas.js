// The drawing of one run's tree: an ARIA tree of rows over an SVG of ribbons.

const GRADES = [[50, "under 50%"], [70, "50–70"], [90, "70–90"], [Infinity, "90% or more"]];
const LEAF_PICTURES = 6;
const NARROW_ROW = 330; // pixels, under which a question's score goes below its text

// A question whose every reply is unmatched has no accuracy, and is among the worst.
const grade = (score) => (score ? `grade${GRADES.findIndex(([below]) => (score.accuracy ?? 0) < below)}` : "ungraded");

function treeCanvas({ study, dataset, run, items, data, via }) {
  const open = initiallyOpen(items, data);
  const content = h("div.drawing");
  const viewport = panZoom(content);
  let elements = new Map(), selected = null, current = items[0], drawnWidth = 0;
  let truth = new Set(); // the true paths of the chosen class

  // A leaf gets its pictures when it comes into sight, so that a large tree opens as fast as a small one.
  const sightings = new IntersectionObserver((entries) => {
    for (const { target: leaf } of entries.filter((entry) => entry.isIntersecting)) {
      sightings.unobserve(leaf);
      const tone = (image) => (!study.labelled ? "astray" : image.label === leaf.item.label ? "right" : "wrong");
      const shown = spreadOver((via.get(leaf.item.path) ?? []).filter((image) => image.thumbnail), LEAF_PICTURES, tone);
      leaf.append(h("span.strip", { "aria-hidden": "true" }, shown.map((image) => h(`span.${tone(image)}`, picture(image)))));
    }
  }, { root: viewport.pane, rootMargin: "100px" });

  function draw() {
    sightings.disconnect();
    const hadFocus = content.contains(document.activeElement);
    drawnWidth = viewport.pane.offsetWidth;
    const { pane } = viewport, width = pane.clientWidth, top = pane.scrollTop;
    const layout = rowsAcross(items, open, data, width);
    elements = new Map(layout.rows.map((row) => [row.item, rowElement(row)]));
    content.replaceChildren(h("div", { role: "tree", "aria-label": `Tree of ${dataset.title}`, onkeydown: onKey }, [...elements.values()]));
    for (const row of layout.rows) row.height = elements.get(row.item).offsetHeight;
    const { ribbons, height } = rowsDown(layout, open, data);
    for (const row of layout.rows) elements.get(row.item).style.top = `${row.y}px`;
    content.prepend(svg("svg", { width, height, "aria-hidden": "true" },
      ribbons.map(({ kind, path, width, item }) =>
        svg("path", { class: `ribbon ${kind}${truth.size && !truth.has(item) ? " aside" : ""}`, d: path, "stroke-width": width }))));
    viewport.resize({ width, height });
    pane.scrollTop = top;
    moveTo(lineage(current).findLast((item) => elements.has(item)), hadFocus);
  }

  function rowElement({ item, x, width }) {
    const score = data.scores.get(item.path);
    const looks = (truth.has(item) ? ".true-path" : truth.size ? ".aside" : "") + (width < NARROW_ROW ? ".narrow" : "");
    const attributes = {
      role: "treeitem", tabindex: -1, "data-node": item.path, "aria-level": item.depth + 1, "aria-selected": String(item === selected),
      style: `left:${x}px;width:${width}px`, onclick: () => choose(item),
    };
    const answer = item.parent && [h("span.answer", item.answer), " "];
    if (!isQuestion(item)) {
      const { n, right } = leafCounts(run, data, item);
      const traffic = !n ? "none" : study.labelled ? `${count(right)} of ${count(n)} right` : counted(n, "photo");
      const leaf = h(`div.leaf${n ? "" : ".unused"}${looks}`, attributes,
        h("span.words", answer, h("b", leafName(dataset, item)), " ", h(`span.traffic${study.labelled && 2 * right < n ? ".losing" : ""}`, traffic)));
      if (via) sightings.observe(Object.assign(leaf, { item }));
      return leaf;
    }
    const onFold = (event) => {
      event.stopPropagation();
      current = item;
      setOpen(item, !open.has(item));
    };
    return h(`div.question.${grade(score)}${looks}`, { ...attributes, "aria-expanded": String(open.has(item)) },
      h("span.fold", { onclick: onFold, "aria-hidden": "true", title: open.has(item) ? "Fold" : "Unfold" }),
      h("span.words", answer, h("span.text", item.question), " ", belowChance(score)),
      !study.labelled ? h("span.score", h("small", `${counted(sumOf(item.children.map(data.flowInto), "taken"), "photo")} answered`))
        : h("span.score", h("b", percent(score?.accuracy, 0)),
          truth.has(item) && run.kind !== "probe" ? classLoss(item)
            : score?.lost > 0 && h("small", `${count(score.lost)} ${run.kind === "walk" ? "lost" : "missed"}`)));
  }

  function classLoss(item) {
    const lost = data.lossesOf(selected.labels[0]).find((row) => row.node === item.path)?.count ?? 0;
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
    const before = elements.get(item)?.getBoundingClientRect().top;
    selected = item;
    const wasLit = truth.size > 0;
    const isClass = study.labelled && item && !isQuestion(item) && item.labels.length === 1;
    truth = new Set(isClass ? items.filter((each) => each.labels.includes(item.labels[0])) : []);
    for (const above of [...lineage(item?.parent), ...truth]) if (isQuestion(above)) open.add(above);
    if (wasLit || truth.size || !elements.has(item ?? items[0]) || drawnWidth !== viewport.pane.offsetWidth) draw();
    if (!item) return;
    const element = elements.get(item), { pane } = viewport;
    element.setAttribute("aria-selected", "true");
    moveTo(item, false);
    // Unfolding above a row must not move it from under the pointer.
    if (before != null) pane.scrollTop += element.getBoundingClientRect().top - before;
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
    study.labelled && h("div.canvas-legend",
      legend(isGrown(run) ? [["right.line", "its class lies ahead"], ["wrong.line", "lost here"], ["astray.line", "already lost"]]
        : [["right.line", "right answer"], ["wrong.line", "wrong answer"], ["astray.line", run.kind === "walk" ? "already lost" : "no answer is right"]]),
      legend(GRADES.map(([, text], position) => [`grade${position}`, position ? text : `${isGrown(run) ? "kept" : "accuracy"} ${text}`]))));
  return { element, select, focus: () => moveTo(current) };
}
