// Small dialogs. They open at once and in the browser, so that keys typed straight after a shortcut land in them.
import { button, chainTag, counted, el, hint, sameSpan } from "./dom.js";

const MOST_CHOICES = 60;

export function dialog(app, title, ...children) {
  const close = () => {
    node.remove();
    app.scroller.focus({ preventScroll: true });
  };
  const node = el(
    "dialog", { "aria-label": title, onclose: close, onclick: (event) => event.target === node && close() },
    el("div", {}, el("h2", {}, title), children),
  );
  app.element.append(node);
  node.showModal();
  return close;
}

export function ask(app, title, value, answer) {
  const input = el("input", { type: "text", value, "aria-label": title });
  const onsubmit = (event) => {
    event.preventDefault();
    close();
    answer(input.value);
  };
  const close = dialog(app, title, el("form.line", { onsubmit }, input, el("button.primary", {}, "OK")));
  input.select();
}

// Each choice is {chain, label, detail, value}; typing narrows them, by words or by chain number.
export function pick(app, title, choices, answer) {
  let shown = [];
  let active = 0;
  const choose = (choice) => {
    close();
    answer(choice.value);
  };
  const draw = () => {
    const query = input.value.trim().toLowerCase();
    const rank = ({ chain, label, detail }) =>
      [String(chain?.id) === query, label.toLowerCase().includes(query), detail.toLowerCase().includes(query)].indexOf(true);
    shown = choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b)).slice(0, MOST_CHOICES);
    active = Math.max(0, Math.min(active, shown.length - 1));
    const rows = shown.map((choice, n) =>
      button(
        ".item", [chainTag(choice.chain), el("span.grow", {}, choice.label), el("small", {}, choice.detail)],
        () => choose(choice), { role: "option", tabindex: -1, "aria-selected": n === active },
      ),
    );
    list.replaceChildren(...(rows.length ? rows : [hint("Nothing matches.")]));
    rows[active]?.scrollIntoView({ block: "nearest" });
  };
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step) active += step;
    else if (shown[active]) return choose(shown[active]);
    draw();
  };
  const oninput = () => {
    active = 0;
    draw();
  };
  const input = el("input", { type: "search", placeholder: "Type a name or a number", "aria-label": title, oninput, onkeydown });
  const list = el("div.choices", { role: "listbox" });
  const close = dialog(app, title, input, list);
  draw();
}

// Answers with a mention of the chosen chain: the nearest before `near`, which is the one the reader has in mind.
export function pickChain(app, title, near, answer, extra = []) {
  const { mentions, chains } = app.pane;
  const others = mentions.filter((mention) => !sameSpan(mention.span, near));
  const distance = ({ span }) => (near ? (span[0] < near[0] ? near[0] - span[0] : 1e6 + span[0]) : 0);
  const nearest = new Map();
  for (const mention of others.toSorted((a, b) => distance(a) - distance(b))) {
    const key = mention.chain ?? mention;
    if (!nearest.has(key)) nearest.set(key, mention);
  }
  const ofChain = (chain, span) => ({ chain, label: chain.name, detail: counted(chain.size, "mention"), value: span });
  const here = [...nearest.values()].map(({ chain, span }) =>
    chain ? ofChain(chain, span) : { label: app.text.excerpt(span), detail: "on its own", value: span },
  );
  const elsewhere = [...chains.values()].filter((chain) => !nearest.has(chain)).map((chain) => ofChain(chain, chain.first));
  const alone = here.filter(({ chain }) => !chain);
  pick(app, title, [...here.filter(({ chain }) => chain), ...extra, ...elsewhere, ...alone], answer);
}
