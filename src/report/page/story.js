// Steps through the stories. All that comes from a pack is set as text, never as markup.
document.documentElement.classList.add("scripted");

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function token(look, earlier, isActor) {
  const [hp, most] = look.hp;
  const change = earlier ? hp - earlier.hp[0] : 0;
  const bar = make("span", "bar", make("i", look.party ? "good" : "bad"));
  bar.style.cssText = `--at:0%;--size:${(100 * hp) / most}%`;
  const shift = change ? make("b", "", `${change > 0 ? "+" : "−"}${Math.abs(change)} `) : "";
  const classes = [look.party ? "party" : "enemy", look.out && "out", isActor && "actor"];
  const parts = [make("span", "", look.name), make("small", "", shift, `${hp}/${most}`), bar];
  return make("li", classes.filter(Boolean).join(" "), ...parts, make("small", "states", look.note));
}

for (const story of document.querySelectorAll(".story")) {
  const find = (selector) => story.querySelector(selector);
  const { steps, looks, rows } = JSON.parse(find("script").textContent);
  const slider = find("input");

  function explain(button, line) {
    for (const own of story.querySelectorAll(".lines button")) own.ariaPressed = own === button;
    const row = ([kind, label, value]) => make("div", kind, make("dt", "", label), make("dd", "", value));
    find(".breakdown").replaceChildren(...(line?.rows ?? []).map((index) => row(rows[index])));
  }

  function show(wanted) {
    slider.value = wanted;
    const position = slider.valueAsNumber;
    const [step, last] = [steps[position], steps[position - 1]];
    find(".now").style.setProperty("--at", `${(100 * position) / Math.max(1, steps.length - 1)}%`);
    find("output").value = slider.ariaValueText = `${step.when} · step ${position} of ${steps.length - 1}`;

    const maps = story.querySelectorAll(".map");
    maps.forEach((map, index) => (map.hidden = index !== step.board));
    for (const zone of maps[step.board].querySelectorAll("ul")) zone.replaceChildren();
    const before = last?.board === step.board ? last.cast.map((index) => looks[index]) : [];
    step.cast.forEach((index, place) => {
      const look = looks[index];
      const earlier = before.find((own) => own.name === look.name);
      maps[step.board].querySelector(`[data-zone="${look.zone}"]`).append(token(look, earlier, place === step.actor));
    });

    const buttons = step.lines.map((line) => {
      const button = make("button", `weight-${line.weight}`, line.text);
      button.onclick = () => explain(button, line);
      return button;
    });
    const items = buttons.length ? buttons : [make("small", "", "Step through the fight, and pick any line to see its numbers.")];
    find(".lines").replaceChildren(...items.map((item) => make("li", "", item)));
    const first = Math.max(0, step.lines.findIndex((line) => line.weight > 0));
    explain(buttons[first], step.lines[first]);
  }

  slider.oninput = () => show(slider.valueAsNumber);
  for (const button of story.querySelectorAll("[data-by]")) {
    button.onclick = () => show(slider.valueAsNumber + Number(button.dataset.by));
  }
  for (const button of story.querySelectorAll("[data-to]")) {
    button.onclick = () => {
      show(button.dataset.to);
      find(".controls").scrollIntoView({ block: "nearest" });
    };
  }
  story.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.metaKey || event.target === slider) return;
    event.preventDefault();
    slider.focus({ preventScroll: true });
    show(slider.valueAsNumber + by);
  };
  show(0);
}

// Paper cannot be unfolded.
let folded = [];
onbeforeprint = () => {
  folded = document.querySelectorAll("details:not([open], .how)");
  folded.forEach((own) => (own.open = true));
};
onafterprint = () => folded.forEach((own) => (own.open = false));
