// The constraints' toggles and sliders. Built once and updated in place, so that a repaint never ends a drag.
import { button, el, redraw, section, setText } from "./dom.js";

export class Controls {
  presets = el("div.segments", { role: "group", "aria-label": "Presets" });
  list = el("div.constraints");
  element = el("div.controls", {}, this.presets, this.list);
  rows = new Map();

  constructor(app) {
    this.app = app;
  }

  draw({ constraints, presets, preset, window: reach, relaxed, muted }) {
    const { channel } = this.app;
    redraw(this.presets, [presets, preset], () =>
      presets.map(([name, title]) =>
        button("", name, () => channel.send("preset", { name }), { title, "aria-pressed": name === preset }),
      ),
    );
    if (!this.rows.size) this.build(constraints);
    // The server's values are behind while a change is on its way.
    const settled = !channel.waiting(({ type }) => type === "penalty" || type === "toggle" || type === "reach");
    for (const constraint of constraints) this.update(constraint, settled);
    if (settled) [this.window.value, this.relaxed.checked] = [reach, relaxed];
    this.unmute.hidden = !muted;
    this.unmute.textContent = `Switch ${muted} ${muted === 1 ? "instance" : "instances"} back on`;
  }

  build(constraints) {
    const { channel } = this.app;
    const families = Map.groupBy(constraints, (constraint) => constraint.family);
    const onchange = () => {
      if (!this.window.reportValidity()) return;
      channel.send("reach", { window: this.window.valueAsNumber, relaxed: this.relaxed.checked });
    };
    this.window = el("input", { type: "number", min: 1, max: 1000, required: true, onchange });
    this.relaxed = el("input", { type: "checkbox", onchange });
    this.unmute = button(".link", "", () => channel.send("mute", { key: null }));
    this.list.append(
      this.unmute,
      ...[...families].map(([family, members]) => section(family, members.map((member) => this.row(member)))),
      section(
        "Reach",
        el("label.option", {}, this.window, "Pair mentions at most this many apart"),
        el("label.option", {}, this.relaxed, "Let protop look three sentences back"),
      ),
    );
  }

  row({ name, description }) {
    const { channel } = this.app;
    const slide = (released) => () => {
      value.textContent = slider.valueAsNumber.toFixed(2);
      toggle.checked = true;
      channel.send("penalty", { name, value: slider.valueAsNumber, released }, `penalty ${name}`);
    };
    const toggle = el("input.switch", {
      type: "checkbox", "aria-label": `${name} on`,
      onchange: () => channel.send("toggle", { name, on: toggle.checked }),
    });
    const slider = el("input", {
      type: "range", min: 0, max: 3, step: 0.01, "aria-label": `${name} penalty`,
      oninput: slide(false), onchange: slide(true),
    });
    const value = el("span.value");
    const count = button(".count", "", () => this.app.showViolations(name));
    const element = el(
      "div.constraint", { "data-constraint": name },
      el("div.line", {}, el("label", {}, toggle, el("b", {}, name)), count),
      el("div.line", {}, slider, value),
      el("p", { title: description }, description),
    );
    this.rows.set(name, { element, toggle, slider, value, count });
    return element;
  }

  update({ name, penalty, on, instances, violated }, settled) {
    const { element, toggle, slider, value, count } = this.rows.get(name);
    setText(count, instances ? `${violated} of ${instances} violated` : "no instances");
    count.disabled = !violated;
    if (!settled) return;
    element.classList.toggle("off", !on);
    toggle.checked = on;
    if (penalty > slider.max) slider.max = Math.ceil(penalty);
    if (!slider.matches(":active") && slider.valueAsNumber !== penalty) slider.value = penalty;
    setText(value, slider.valueAsNumber.toFixed(2));
  }
}
