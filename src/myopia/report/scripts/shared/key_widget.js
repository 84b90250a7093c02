// A key to click through, on a page of its own and in a run's report.
// `couplets` holds {question, leads} by number, and a lead is {answer, goes_to, labels}. `names` is by label.

const UNSEEN = "cannot see this", NO_LEAD = "none of these";

/** The couplets that are still to be answered, and the classes that remain. A step is {number, choice}. */
function followKey(couplets, steps) {
  const choices = new Map(steps.map(({ number, choice }) => [number, choice]));
  const unseen = new Set(steps.filter(({ choice }) => choice === UNSEEN).map(({ number }) => couplets[number].question));
  const visited = new Set(), open = [], remaining = new Set();
  const keep = (lead) => lead.labels.forEach((label) => remaining.add(label));
  const visit = (number) => {
    if (visited.has(number)) return;
    visited.add(number);
    const { question, leads } = couplets[number], choice = choices.get(number) ?? (unseen.has(question) ? UNSEEN : null);
    if (choice === null) {
      open.push(number);
      leads.forEach(keep);
    } else if (choice !== NO_LEAD) {
      for (const lead of choice === UNSEEN ? leads : [leads[choice]]) lead.goes_to ? visit(lead.goes_to) : keep(lead);
    }
  };
  visit(1);
  return { open, remaining: [...remaining] };
}

function classList(names, labels) {
  const sorted = labels.map((label) => names[label]).sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
  return h("ul.classes", sorted.map((name) => h("li", h("bdi", name))));
}

const classesRemain = (labels) => counted(labels.length, "class remains", "classes remain");

/** It goes on from `steps`, each of which may say who it is `by`. */
function keyWidget({ couplets, names }, steps = []) {
  const widget = h("div.key-widget");
  let listsClasses = false;

  function moveTo(next) {
    steps = next;
    draw();
    widget.querySelector("h2").focus();
  }

  function question([number, ...waiting], remaining) {
    const choose = (choice) => ({ onclick: () => moveTo([...steps, { number, choice }]) });
    const end = ({ goes_to, labels }) => (goes_to ? counted(labels.length, "class", "classes") : labels.map((label) => names[label]).join(" or ") || "unidentified");
    return [
      h("h2", { tabindex: -1 }, `${number}. `, h("bdi", couplets[number].question)),
      couplets[number].leads.map((lead, at) => h("button.choice", choose(at), h("bdi", lead.answer), " ", h("small", end(lead)))),
      h("div.ways-out", h("button", choose(UNSEEN), "Cannot see this"), h("button", choose(NO_LEAD), "None of these")),
      waiting.length > 0 && note(`You are following ${count(waiting.length + 1)} leads. “None of these” gives up this one.`),
      h("details", { open: listsClasses, ontoggle: ({ target }) => (listsClasses = target.open) }, h("summary", classesRemain(remaining)), classList(names, remaining)),
    ];
  }

  function outcome(remaining) {
    const title = (...text) => h("h2.outcome", { tabindex: -1 }, text);
    if (remaining.length === 1) return title(h("bdi", names[remaining[0]]));
    if (remaining.length) return [title(`One of these ${count(remaining.length)}`), classList(names, remaining)];
    return [title("No class fits"), h("p", "An earlier answer may be wrong, or the key may not cover what you see.")];
  }

  function taken({ number, choice, by }, at) {
    const { question, leads } = couplets[number];
    return h("li", h("p", `${number}. `, h("bdi", question), " ", h("b", h("bdi", leads[choice]?.answer ?? choice)), by && h("small", ` (${by})`)),
      h("button", { onclick: () => moveTo(steps.slice(0, at)), "aria-label": `Change the answer to ${number}` }, "Change"));
  }

  function draw() {
    const { open, remaining } = followKey(couplets, steps);
    widget.replaceChildren();
    filled(widget, {}, [
      open.length ? question(open, remaining) : outcome(remaining),
      steps.length > 0 && [
        h("div.ways-back", h("button", { onclick: () => moveTo(steps.slice(0, -1)) }, "Back"), h("button", { onclick: () => moveTo([]) }, "Start again")),
        h("ol.taken", { "aria-label": "Answers so far" }, steps.map(taken)),
      ],
    ]);
  }

  draw();
  return widget;
}
