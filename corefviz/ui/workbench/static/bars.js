// The strips around the text: toolbar, pane headings and status line.
import { showShortcuts } from "./commands.js";
import { button, counted, el, select } from "./dom.js";

const icon = (symbol, label, run, disabled = false) => button(".icon", symbol, run, { title: label, "aria-label": label, disabled });

function checkbox(label, checked, change, title) {
  return el("label.option", { title }, el("input", { type: "checkbox", checked, "aria-label": label, onchange: (event) => change(event.target.checked) }), label);
}

export function toolbar(app) {
  const { data, channel } = app;
  const set = (name) => (value) => channel.send("view", { [name]: value });
  return [
    data.mode === "compare" ? changes(app) : progress(app),
    el("span.grow"),
    data.correctable && checkbox("Corrections", data.corrected, set("corrected"), "Let what you confirmed bind the ILP here too"),
    checkbox("Singletons", data.singletons, set("singletons"), "Show mentions that are on their own"),
    icon("?", "Shortcuts", () => showShortcuts(app)),
  ];
}

function changes(app) {
  const { changed } = app.data;
  return [
    el("b.changes", {}, `${counted(changed, "link")} changed`),
    icon("‹", "Previous change", () => app.stepToMark(-1, "changed"), !changed),
    icon("›", "Next change", () => app.stepToMark(1, "changed"), !changed),
  ];
}

function progress(app) {
  const { progress: { confirmed, total }, history } = app.data;
  return [
    icon("↶", "Undo", () => app.edit("undo"), !history.undo),
    icon("↷", "Redo", () => app.edit("redo"), !history.redo),
    el("progress", { value: confirmed, max: total || 1, "aria-label": "Confirmed" }),
    el("span.confirmed-count", {}, `${confirmed.toLocaleString("en")} of ${total.toLocaleString("en")} confirmed`),
  ];
}

export function headings(app) {
  const { panes, sources } = app.data;
  return panes.map(({ source, score }, side) => {
    const name = ["left", "right"][side];
    return el(
      "div.heading", {},
      select(`The ${name} pane`, sources, source, (value) => app.channel.send("view", { [name]: value })),
      score && el("span.score", { title: score.detail }, el("small", {}, "CoNLL F1 "), score.conll.toFixed(1)),
    );
  });
}

// Long stories come a page at a time.
export function pager(app) {
  const { start, end, total, page, pages, chapters } = app.data.passage;
  if (pages === 1) return null;
  const turn = (token) => app.channel.send("turn", { token });
  const here = chapters.findLast(([token]) => token <= start) ?? chapters[0];
  return [
    icon("‹", "Previous page", () => turn(start - 1), start === 0),
    chapters.length > 0 && select("Chapter", chapters.map(([token, title]) => [String(token), title]), String(here[0]), (token) => turn(Number(token))),
    el("small", {}, `Page ${page + 1} of ${pages}`),
    icon("›", "Next page", () => turn(end), end === total),
  ];
}

export function statusLine(app) {
  const { message, working, solved, proof, mode } = app.data;
  const { channel } = app;
  const notice = app.notice ?? message;
  return [
    el(notice?.error ? "span.message.error" : "span.message", { role: "status", title: notice?.text }, notice?.text),
    app.unsaved && el("small.badge", {}, "Saving…"),
    working && [
      working.provisional && el("small.badge.provisional", {}, "provisional"),
      el("small", {}, working.task),
      el("progress", { value: working.share, max: 1, "aria-label": working.task }),
      working.cancellable && button("", "Cancel", () => channel.send("prove", { on: false })),
    ],
    !working && el("small.solved", { title: "A live solve searches a few likely chains for each mention, and proves nothing." }, proof ?? solved),
    !working && !proof && mode === "compare" && button("", "Solve to optimality", () => channel.send("prove", { on: true })),
  ];
}
