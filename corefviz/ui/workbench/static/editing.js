// The Annotate page's panels: what can be done to the selection, and the review queue.
import { COMMANDS, commandButton } from "./commands.js";
import { button, chainTag, counted, el, hint, section } from "./dom.js";
import { lighting } from "./why.js";

export function editPanel(app) {
  const { words, selected } = app;
  const groups = words ? ["Words"] : selected ? ["Confirm", "Link", "Describe", "Span", "Words"] : [];
  const buttons = (group) =>
    COMMANDS.annotate[group]
      .filter((command) => !command.keyOnly && (group !== "Words" || command.when(app)))
      .map((command) => commandButton(app, command));
  return [
    app.searching && hits(app),
    words || selected ? el("h2", {}, `“${app.text.excerpt(words ?? selected)}”`) : welcome(app),
    app.current && facts(app, app.current),
    app.quotation && el("p.fact", {}, "Said by ", el("b", {}, app.quotation.speaker), " to ", el("b", {}, app.quotation.listener)),
    groups.map((group) => section(group, el("div.commands", {}, buttons(group)))),
  ];
}

function welcome(app) {
  const { confirmed, total } = app.data.progress;
  return [
    el("h2", {}, total && confirmed === total ? "Every mention is confirmed" : "Correct the chains"),
    hint("Click a mention to confirm or move it, or drag over words to make one. Each correction binds the ILP, which mends the rest."),
    el(
      "div.legend", {},
      el("span.mention", { "data-marks": "confirmed" }, "confirmed"),
      el("span.mention", { "data-marks": "suggested" }, "suggested"),
      el("span.mention", { "data-marks": "suggested moved" }, "just moved"),
    ),
    el("div.commands.wide", {}, COMMANDS.annotate["Moving about"].slice(0, 3).map((command) => commandButton(app, command))),
    confirmed > 0 && button(".link", "Turn every confirmed mention back into a suggestion", () => app.edit("unconfirm_all")),
  ];
}

function facts(app, { chain, marks }) {
  const state = marks.includes("confirmed") ? "confirmed" : "suggested";
  return [
    el(
      "div.item", {}, chainTag(chain), el("span.grow", {}, chain?.name ?? "on its own"),
      marks.includes("ambiguous") && el("small.badge.broken", {}, "ambiguous"),
      el(`small.badge.${state}`, {}, state),
    ),
    app.note && el("p.fact", {}, app.note),
  ];
}

function hits(app) {
  const { search } = app.data;
  if (!search) return hint("Searching…");
  const close = () => {
    app.channel.send("search", { query: "" });
    app.set({ searching: false });
  };
  const rows = search.hits.map(({ span, text }) => button(".item", el("span.grow", {}, text), () => app.selectWords(span), lighting(app, [span])));
  return section(
    `${counted(search.count, "hit")} for “${search.query}”`,
    el("div.choices.short", {}, rows),
    el("div.commands", {}, search.count > 0 && commandButton(app, COMMANDS.annotate.Words.at(-1)), button("", "Close", close)),
  );
}

export function queuePanel(app) {
  const { queue } = app.data;
  if (!queue.length) return hint("Nothing is left to review.");
  const row = ({ mention, text, context }) =>
    button(".flip", [el("b", {}, text), el("small.grow", {}, context)], () => app.select(mention, { tab: "edit" }), lighting(app, [mention]));
  return [hint("The least certain mentions first, weighted by how much hangs on them."), queue.map(row)];
}
