// What the keys and buttons do. This one table feeds the key handler, the buttons and the shortcut sheet.
import { button, el, sameSpan, section } from "./dom.js";
import { ask, dialog, pickChain } from "./picker.js";

const onMention = (app) => Boolean(app.selected);
const onWords = (app) => Boolean(app.words);
const inQuotation = (app) => Boolean(app.quotation);

// Asks for a chain, then edits the mention that was selected when the question was put.
const withChain = (title, edit, extra = []) => (app) => {
  const mention = app.selected;
  pickChain(app, title, mention, (target) => app.edit(edit, { mention, target }), extra);
};

function resize(app, toStart, toEnd) {
  const [start, end] = app.selected;
  const target = [start + toStart, end + toEnd];
  if (target[0] < app.data.passage.start || target[1] > app.data.passage.end || target[0] >= target[1]) return;
  app.edit("resize", { target });
  app.set({ selected: target });
}

function attribute(role) {
  return (app) => {
    const mention = app.quotation.span;
    const nobody = [{ label: "Nobody", detail: "", value: null }];
    pickChain(app, `Who is the ${role}?`, mention, (target) => app.edit(role, { mention, target }), nobody);
  };
}

function moveToNumber(app, event) {
  const chain = app.pane.chains.get(Number(event.key));
  if (!chain) return;
  const earlier = app.pane.mentions.findLast((m) => m.chain === chain && m.span[0] < app.selected[0]);
  app.edit("move", { target: earlier?.span ?? chain.first });
}

function togglePick(app) {
  const rest = app.picked.filter((span) => !sameSpan(span, app.selected));
  app.set({ picked: rest.length < app.picked.length ? rest : [...rest, app.selected] });
}

function createMention(app) {
  app.edit("create", { mention: app.words });
  app.select(app.words);
}

function mendText(app) {
  const mention = app.words ?? app.selected;
  ask(app, "Mend the text", app.text.excerpt(mention), (text) => {
    app.edit("retype", { mention, text });
    app.set({ words: null, selected: null, picked: [] });
  });
}

function find(app) {
  ask(app, "Search the text", app.data.search?.query ?? "", (query) => {
    app.channel.send("search", { query });
    app.set({ tab: "edit", searching: query !== "" });
  });
}

function deleteMention(app) {
  app.edit("delete");
  app.step(1);
}

function confirmAndGo(app) {
  app.edit("confirm");
  app.step(1);
}

const MOVING = [
  { keys: ["ArrowRight", "j"], label: "Next mention or word", run: (app) => app.step(1) },
  { keys: ["ArrowLeft", "k"], label: "Previous mention or word", run: (app) => app.step(-1) },
  { keys: ["]"], label: "Next in this chain", when: onMention, run: (app) => app.stepInChain(1) },
  { keys: ["["], label: "Previous in this chain", when: onMention, run: (app) => app.stepInChain(-1) },
  { keys: ["Escape"], label: "Select nothing", run: (app) => app.set({ selected: null, words: null, picked: [], asking: false }) },
  { keys: ["e"], label: "Export", run: (app) => app.channel.send("export") },
  { keys: ["?"], label: "Show these shortcuts", run: showShortcuts },
];

const HISTORY = [
  { keys: ["z", "Ctrl+z"], label: "Undo", run: (app) => app.edit("undo") },
  { keys: ["Z", "Ctrl+Z", "Ctrl+y"], label: "Redo", run: (app) => app.edit("redo") },
];

export const COMMANDS = {
  compare: {
    "Moving about": [
      { keys: ["n"], label: "Next changed mention", run: (app) => app.stepToMark(1, "changed") },
      { keys: ["p"], label: "Previous changed mention", run: (app) => app.stepToMark(-1, "changed") },
      ...MOVING,
    ],
    History: HISTORY,
  },
  annotate: {
    "Moving about": [
      { keys: ["q"], label: "Next in the review queue", run: (app) => app.stepInQueue() },
      { keys: ["u"], label: "Next unconfirmed mention", run: (app) => app.stepToMark(1, "suggested") },
      { keys: ["/"], label: "Search the text", run: find },
      ...MOVING,
    ],
    Confirm: [
      { keys: ["Enter"], label: "This mention", when: onMention, run: confirmAndGo },
      { keys: ["c"], label: "Whole chain", when: onMention, run: (app) => app.edit("confirm_chain") },
      { keys: ["h"], label: "All up to here", when: onMention, run: (app) => app.edit("confirm_up_to") },
      { keys: ["U"], label: "Unconfirm", when: onMention, run: (app) => app.edit("unconfirm") },
    ],
    Link: [
      { keys: ["m"], label: "Move to…", when: onMention, run: withChain("Move the mention to", "move") },
      { keys: [..."123456789"], label: "Move to that chain", when: onMention, run: moveToNumber, keyOnly: true },
      { keys: ["n"], label: "New chain", when: onMention, run: (app) => app.edit("separate") },
      { keys: ["x"], label: "Not this one", when: onMention, run: (app) => app.edit("reject") },
      { keys: ["g"], label: "Merge with…", when: onMention, run: withChain("Merge this chain with", "merge") },
      { keys: [" "], label: "Pick to split", when: onMention, run: togglePick },
      {
        keys: ["s"], label: "Split picked", when: (app) => app.picked.length > 0,
        run: (app) => {
          app.edit("split", { mentions: app.picked });
          app.set({ picked: [] });
        },
      },
    ],
    Describe: [
      {
        keys: ["r"], label: "Name chain…", when: onMention,
        run: (app) => ask(app, "Name the chain", app.current?.chain?.name ?? "", (text) => app.edit("name", { text })),
      },
      { keys: ["p"], label: "Group of…", when: onMention, run: withChain("Add or remove a member of this group", "member") },
      { keys: ["o"], label: "Note…", when: onMention, run: (app) => ask(app, "Note", app.note, (text) => app.edit("note", { text })) },
      { keys: ["a"], label: "Ambiguous", when: onMention, run: (app) => app.edit("flag") },
      { keys: ["w"], label: "Speaker…", when: inQuotation, run: attribute("speaker") },
      { keys: ["l"], label: "Listener…", when: inQuotation, run: attribute("listener") },
    ],
    Span: [
      { keys: [","], label: "Start earlier", when: onMention, run: (app) => resize(app, -1, 0) },
      { keys: ["."], label: "Start later", when: onMention, run: (app) => resize(app, 1, 0) },
      { keys: ["<"], label: "End earlier", when: onMention, run: (app) => resize(app, 0, -1) },
      { keys: [">"], label: "End later", when: onMention, run: (app) => resize(app, 0, 1) },
      { keys: ["Delete", "Backspace"], label: "Delete", when: onMention, run: deleteMention },
    ],
    Words: [
      { keys: ["v"], label: "Select words", run: (app) => app.selectWords(), keyOnly: true },
      { keys: ["Shift+ArrowRight"], label: "One word more", when: onWords, run: (app) => app.moveWords(0, 1), keyOnly: true },
      { keys: ["Shift+ArrowLeft"], label: "One word fewer", when: onWords, run: (app) => app.moveWords(0, -1), keyOnly: true },
      { keys: ["Enter"], label: "Make mention", when: onWords, run: createMention },
      { keys: ["t"], label: "Mend text…", when: (app) => onWords(app) || onMention(app), run: mendText },
      {
        keys: ["A"], label: "Add all hits to…", when: (app) => app.searching,
        run: (app) => pickChain(app, "Add every hit to", null, (target) => app.edit("add_hits", { target }), [
          { label: "A new chain", detail: "", value: null },
        ]),
      },
    ],
    History: HISTORY,
  },
};

const KEY_NAMES = { ArrowRight: "→", ArrowLeft: "←", " ": "Space", Escape: "Esc", Delete: "Del", Enter: "↵" };
const keyName = (key) => key.replace(/Arrow\w+|^ $|Escape|Delete|Enter/, (name) => KEY_NAMES[name]);
const available = (app, command) => command.when?.(app) ?? true;

export function commandButton(app, command) {
  const label = [el("span.grow", {}, command.label), el("kbd", { "aria-hidden": true }, keyName(command.keys[0]))];
  return button("", label, () => command.run(app), { disabled: !available(app, command) });
}

export function handleKey(app, event) {
  const target = event.composedPath()[0];
  const elsewhere = document.querySelector("[role=dialog]") || app.element.querySelector("dialog[open]");
  if (elsewhere || event.altKey || target.matches("select, textarea, input:not([type=range], [type=checkbox])")) return;
  // A focused control keeps the keys that work it.
  if (target.matches("button, a, input") && /^(Enter| )$/.test(event.key)) return;
  if (target.matches("[type=range]") && event.key.startsWith("Arrow")) return;
  const shift = event.shiftKey && event.key.startsWith("Arrow") ? "Shift+" : "";
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + shift + event.key;
  const commands = Object.values(COMMANDS[app.data.mode]).flat().filter((command) => command.keys.includes(key));
  if (!commands.length) return;
  // Streamlit has its own uses for some of these keys.
  event.preventDefault();
  event.stopPropagation();
  commands.find((command) => available(app, command))?.run(app, event);
}

export function showShortcuts(app) {
  const row = ({ keys, label }) =>
    el("div.item", {}, el("span.wrap", {}, label), (keys.length > 3 ? ["1–9"] : keys.slice(0, 2)).map((key) => el("kbd", {}, keyName(key))));
  const groups = Object.entries(COMMANDS[app.data.mode]).map(([title, commands]) => section(title, commands.map(row)));
  dialog(app, "Shortcuts", el("div.sheet", { tabindex: 0 }, groups));
}
