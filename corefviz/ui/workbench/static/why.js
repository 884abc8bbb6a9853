// Why a mention has the link that it has.
import { button, chainTag, el, hint, sameSpan, section, signed, spanKey } from "./dom.js";

const MOST_ITEMS = 4;

export function whyPanel(app) {
  const { selected, data } = app;
  if (!selected) return [el("h2", {}, "Why this link?"), hint("Click any mention. Those with a heavy outline changed chain.")];
  const why = sameSpan(data.why?.mention, selected) && data.why;
  return [
    el("h2", {}, `“${app.text.excerpt(selected)}”`),
    data.mode === "compare" && links(app),
    why ? el("div.why", { "aria-busy": !why.current }, reasons(app, why)) : hint("Working out why…"),
  ];
}

function links(app) {
  return app.text.find(app.selected).map((mention, side) => {
    if (!mention) return null;
    const { title } = app.data.panes[side];
    const accept = () => app.edit("accept", { target: mention.antecedent });
    return el(
      "div.item", {},
      el("small.side", {}, title), chainTag(mention.chain),
      el("span.grow", {}, mention.antecedent ? mention.chain.name : "starts a chain"),
      button("", "Accept", accept, { "aria-label": `Accept the ${title} link`, title: "Confirm this link as gold" }),
    );
  });
}

function reasons(app, why) {
  const path = why.path.map(({ mention, text }) => button(".link", `“${text}”`, () => app.select(mention)));
  return [
    why.sentences.map((sentence) => el("p", {}, sentence)),
    path.length > 0 && el("p", {}, "It follows ", path.map((link, n) => [n > 0 && ", which follows ", link]), "."),
    why.items.length > 0 &&
      section(
        "What tips the balance",
        itemRows(app, why.items),
        el("div.item.total", {}, el("span.grow", {}, why.near_tie ? "Near tie" : "Margin"), el("b", {}, signed(why.margin))),
      ),
    why.tips && section(why.flipped ? "What would flip it back" : "What would tip it", tipping(app, why)),
    why.candidates.length > 0 &&
      section(
        "The baseline’s candidates",
        why.candidates.map((candidate) => candidateRow(app, candidate)),
        button(".link", app.asking ? "Now click an earlier mention…" : "Why not another mention?", () => app.askWhyNot()),
      ),
    why.features.length > 0 &&
      section(
        "What weighed most for its choice",
        why.features.map(([description, weight]) => el("div.item", {}, el("span.wrap", {}, description), amount(weight))),
      ),
  ];
}

export const lighting = (app, spans) => ({
  onmouseenter: () => app.text.markWords("pointed", spans),
  onmouseleave: () => app.text.markWords("pointed", []),
});

export function muteButton(app, key, muted = false) {
  const label = muted ? "Switch this instance on" : "Switch this instance off";
  return button(".icon", muted ? "↺" : "⊘", () => app.channel.send("mute", { key }), { title: label, "aria-label": label });
}

const amount = (value) => el(value < 0 ? "span.amount.against" : "span.amount.for", {}, signed(value));

// The largest items are spelled out; the rest fold into one line, so that the sum still shows.
function itemRows(app, items) {
  const largest = new Set(items.toSorted((a, b) => Math.abs(b.amount) - Math.abs(a.amount)).slice(0, MOST_ITEMS));
  const rest = items.length > MOST_ITEMS + 1 ? items.filter((item) => !largest.has(item)) : [];
  const rows = (some) => some.map((item) => itemRow(app, item));
  const summary = el("summary.item", {}, el("span.grow", {}, `${rest.length} smaller items…`), amount(rest.reduce((sum, item) => sum + item.amount, 0)));
  return [rows(items.filter((item) => !rest.includes(item))), rest.length > 0 && el("details", {}, summary, rows(rest))];
}

function itemRow(app, item) {
  const words = el("span.wrap", {}, item.constraint && el("code", {}, item.constraint), item.text);
  return el("div.item", lighting(app, item.spans), words, item.key && muteButton(app, item.key), amount(item.amount));
}

function tipping(app, why) {
  if (!why.tipping) return hint("Trying other penalties…");
  if (!why.tipping.length) return hint("No single penalty is enough.");
  return why.tipping.map(({ constraint, value, necessary }) =>
    el(
      "div.item.tipping", {},
      el("span.wrap", {}, el("code", {}, constraint), necessary ? "is necessary: off, the link gives way." : "tips it."),
      button(".primary", `Set to ${value.toFixed(2)}`, () => app.channel.send("penalty", { name: constraint, value, released: true })),
    ),
  );
}

function candidateRow(app, { mention, text, probability, chosen }) {
  const label = [
    el("span.grow", {}, sameSpan(mention, app.selected) ? "a new chain" : `“${text}”`),
    chosen.map((side) => el("small.badge", {}, side)),
    el("span.amount", {}, probability.toFixed(2)),
  ];
  return button(".item.candidate", label, () => app.explain(mention), {
    style: `--share: ${100 * probability}%`, title: "Why not this one?", "data-candidate": spanKey(mention),
    ...lighting(app, [mention]),
  });
}
