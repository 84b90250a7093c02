// The page of one key. With a trait table, the traits can also be answered in any order.

/** A trait is {question, answers, cells}. A class that has no cell may give any answer. */
function traitsWidget({ traits, names }) {
  const everyClass = Object.keys(names), total = h("h2", { "aria-live": "polite" }), found = h("div");
  const menus = traits.map(({ answers }) => h("select", { onchange: update }, h("option", { value: "" }, "Not answered"), answers.map((answer) => h("option", { value: answer }))));
  const allows = (trait, label, answer) => !answer || (trait.cells[label]?.includes(answer) ?? true);

  function update() {
    const given = menus.map((menu) => menu.value);
    const misfits = everyClass.map((label) => traits.filter((trait, at) => !allows(trait, label, given[at])));
    const fewest = Math.min(...misfits.map((own) => own.length)), nearest = everyClass.filter((_, at) => misfits[at].length === fewest);
    total.textContent = fewest ? "No class fits" : classesRemain(nearest);
    found.replaceChildren(fewest ? note(`These fit all but ${count(fewest)} of your answers:`) : "", classList(names, nearest));
    traits.forEach((trait, at) => {
      const others = everyClass.filter((_, position) => misfits[position].every((each) => each === trait));
      for (const option of [...menus[at].options].slice(1)) {
        option.textContent = `${option.value} (${count(others.filter((label) => allows(trait, label, option.value)).length)})`;
      }
      menus[at].classList.toggle("answered", given[at] !== "");
    });
  }

  function startAgain() {
    for (const menu of menus) menu.value = "";
    update();
  }

  update();
  return h("div.key-widget.any-order",
    h("div.remaining", { tabindex: 0 }, total, found),
    h("div.stack", note("Answer what you can see. Beside each answer is the number of classes that it leaves."),
      traits.map((trait, at) => h("label", h("bdi", trait.question), menus[at])),
      h("button", { onclick: startAgain }, "Start again")));
}

const key = JSON.parse(document.getElementById("key").textContent), place = document.getElementById("widget");
const modes = [["Follow the key", keyWidget(key)], ...(key.traits.length ? [["Traits in any order", traitsWidget(key)]] : [])];
const tabs = modes.map(([title], at) => h("button", { onclick: () => showMode(at) }, title));

function showMode(chosen) {
  tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", at === chosen));
  place.replaceChildren(modes[chosen][1]);
}

if (modes.length > 1) place.before(h("div.modes", tabs));
document.getElementById("whole").open = false;
showMode(0);
