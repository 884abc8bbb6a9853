// The inspector's lists: flips, violated instances and chains.
import { button, chainTag, counted, el, hint, kept, select } from "./dom.js";
import { lighting, muteButton } from "./why.js";

function constraintFilter(app, names) {
  const options = [["", "Every constraint"], ...[...new Set([...names, app.filter])].filter(Boolean).map((name) => [name, name])];
  return select("Constraint", options, app.filter, (filter) => app.set({ filter }));
}

export function flipsPanel(app) {
  const { flips } = app.data;
  if (!flips.length) return hint("The ILP agrees with the baseline here. Raise a penalty, or try another scorer.");
  const matching = flips.filter((flip) => !app.filter || flip.constraints.includes(app.filter));
  const groups = (list, rows) =>
    kept(app, list, [...Map.groupBy(rows, (flip) => flip.root).values()], (group) => {
      const carried = group.filter((flip) => flip.change === "carried");
      const links = carried.map((flip) => button(".link", flip.text, () => app.select(flip.mention, { tab: "why" }), lighting(app, [flip.mention])));
      return el(
        "div.group", {},
        group.filter((flip) => flip.change !== "carried").map((flip) => flipRow(app, flip)),
        links.length > 0 && el("details", {}, el("summary", {}, `${counted(links.length, "mention")} came along`), links),
      );
    });
  const moved = matching.filter((flip) => flip.change !== "antecedent");
  const relinked = matching.filter((flip) => flip.change === "antecedent");
  return [
    constraintFilter(app, flips.flatMap((flip) => flip.constraints)),
    moved.length > 0 && [el("h3", {}, "Changed chain, by root cause"), groups("moved", moved)],
    relinked.length > 0 && [el("h3", {}, `Same chain, other antecedent (${relinked.length})`), groups("relinked", relinked)],
  ];
}

function flipRow(app, flip) {
  const label = [
    el("div.line", {}, el("b.grow", {}, flip.text), flip.verdict && el(`small.badge.${flip.verdict}`, {}, flip.verdict)),
    el("small.grow", {}, `${flip.before} → ${flip.after}`),
    el("div", {}, flip.follows ? el("small", {}, `follows “${flip.follows}”`) : flip.constraints.map((name) => el("code", {}, name))),
  ];
  const open = () => app.select(flip.mention, { tab: "why" });
  return button(flip.follows ? ".flip.follows" : ".flip", label, open, lighting(app, [flip.mention]));
}

export function violationsPanel(app) {
  const { violations, controls } = app.data;
  if (!violations) return hint("Listing…");
  const names = controls.constraints.filter((constraint) => constraint.violated).map((constraint) => constraint.name);
  const rows = violations.rows.map(({ constraint, text, spans, key, muted }) =>
    el(
      muted ? "div.item.off" : "div.item", lighting(app, spans),
      button(".wrap.plain", [el("code", {}, constraint), text], () => app.select(spans[0], { tab: "violations" })),
      muteButton(app, key, muted),
    ),
  );
  return [
    constraintFilter(app, names),
    rows.length ? rows : hint("No instance is violated here."),
    violations.more > 0 && hint(`${counted(violations.more, "more instance")}: choose a constraint to see them.`),
  ];
}

export function chainsPanel(app) {
  const { chains } = app.data.panes.at(-1);
  if (!chains.length) return hint("No two mentions share a chain yet.");
  const rows = chains.map((chain) => [chain, chain.id === app.current?.chain?.id]);
  return kept(app, "chains", rows, ([chain, current]) => {
    const label = [
      chainTag(chain),
      el("span.grow", {}, chain.name, chain.members.length > 0 && el("small", {}, ` = ${chain.members.join(" + ")}`)),
      el("small", { title: "Mentions" }, chain.size),
    ];
    return button(".item.chain", label, () => app.stepInChain(1, chain), {
      title: "Go to its next mention", "aria-current": current,
      onmouseenter: () => app.text.light(null, chain.id), onmouseleave: () => app.light(),
    });
  });
}
