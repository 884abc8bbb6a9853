// The workbench behind Compare and Annotate: lays out the panels and keeps them in step with the server.
import { arcLayer, drawArcs } from "./arcs.js";
import { headings, pager, statusLine, toolbar } from "./bars.js";
import { Channel } from "./channel.js";
import { handleKey } from "./commands.js";
import { Controls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { button, el, mentionOrder, redraw, sameSpan } from "./dom.js";
import { editPanel, queuePanel } from "./editing.js";
import { chainsPanel, flipsPanel, violationsPanel } from "./lists.js";
import { Text } from "./text.js";
import { whyPanel } from "./why.js";

const POLL_MS = 150;
const SETTLE_MS = 60;
const LOST_EDITS = { error: true, text: "The server restarted before it answered. Check your last edit, and make it again if it is missing." };

// Each panel's title, its builder, and what it shows.
const PANELS = {
  flips: ["Flips", flipsPanel, (app) => [app.data.flips, app.filter]],
  why: ["Why", whyPanel, (app) => [app.selected, app.data.why, app.asking, selectedLinks(app)]],
  violations: ["Violated", violationsPanel, (app) => [app.data.violations, app.filter]],
  chains: ["Chains", chainsPanel, (app) => [app.data.panes.at(-1).chains, app.current?.chain?.id]],
  edit: ["Edit", editPanel, (app) => [app.selected, app.words, app.picked, app.note, app.quotation, app.searching, app.data.search, app.data.progress, selectedLinks(app)]],
  queue: ["Queue", queuePanel, (app) => app.data.queue],
};
const TABS = { compare: ["flips", "why", "violations", "chains"], annotate: ["edit", "queue", "why", "violations"] };
const selectedLinks = (app) => app.text.find(app.selected).map((m, side) => m && [m.chain, m.antecedent, m.marks, app.data.panes[side].title]);

class Workbench extends Cursor {
  channel = new Channel(() => this.drawStatus(), (data) => this.receive(data));
  text = new Text();
  controls = new Controls(this);
  arcs = arcLayer();
  lists = new Map();
  filter = "";
  railTab = "chains";

  constructor(root, mode) {
    super();
    this.root = root;
    [this.tab] = TABS[mode];
    for (const name of ["toolbar", "headings", "pager", "status", "railTabs", "chainList", "tabs", "panel"]) this[`${name}Node`] = el(`div.${name}`);
    this.scroller = el(
      "div.scroller",
      {
        tabindex: 0, role: "region", "aria-label": "The story",
        onmouseup: (event) => this.click(event),
        onmouseover: (event) => this.light(spanAt(event)),
        onmouseleave: () => this.light(),
      },
      el("div.sheet-of-text", {}, this.text.element, this.arcs),
    );
    this.element = el(
      `div.workbench.${mode}`, {},
      el("aside.rail", {}, this.railTabsNode, this.controls.element, this.chainListNode),
      el("main", {}, this.toolbarNode, this.headingsNode, this.scroller, this.pagerNode),
      el("aside.inspector", {}, this.tabsNode, this.panelNode),
      this.statusNode,
    );
    root.append(this.element);
    this.onkey = (event) => handleKey(this, event);
    window.addEventListener("keydown", this.onkey, true);
    new ResizeObserver(() => this.data && this.drawSelection()).observe(this.scroller);
  }

  close() {
    window.removeEventListener("keydown", this.onkey, true);
    clearTimeout(this.timer);
    this.channel.end();
  }

  receive(data) {
    const previous = this.data;
    // Answers come by two routes, and Streamlit repeats its last one when the theme changes.
    if (previous?.session === data.session && data.serial < previous.serial) return;
    this.data = data;
    if (this.channel.receive(data).some(({ type }) => type === "edit")) this.notice = LOST_EDITS;
    if (previous?.story !== data.story) Object.assign(this, { selected: null, words: null, picked: [], filter: "", searching: Boolean(data.search) });
    const turned = previous?.story !== data.story || previous.passage.start !== data.passage.start;
    this.text.draw(data.passage, data.panes);
    this.controls.draw(data.controls);
    if (turned) this.scroller.scrollTop = 0;
    const span = this.selected ?? this.words;
    if (turned && span && !this.text.wordsOf(span, 0).length) Object.assign(this, { selected: null, words: null });
    else if (turned && span) this.reveal(span);
    if (data.goto && data.goto.serial !== previous?.goto?.serial) this.select(data.goto.mention, data.mode === "compare" ? { tab: "why" } : {});
    else this.draw();
  }

  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  draw() {
    const { data } = this;
    const comparing = data.mode === "compare";
    this.element.classList.toggle("no-singletons", !data.singletons);
    const { changed, correctable, corrected, singletons, progress, history, passage } = data;
    redraw(this.toolbarNode, [changed, correctable, corrected, singletons, progress, history], () => toolbar(this));
    if (comparing) redraw(this.headingsNode, [data.sources, data.panes.map(({ source, score }) => [source, score])], () => headings(this));
    redraw(this.pagerNode, [passage.key, passage.pages], () => pager(this));
    this.drawTabs(this.tabsNode, TABS[data.mode].map((name) => [name, PANELS[name][0]]), "tab");
    this.drawPanel(this.panelNode, this.tab);
    if (!comparing) {
      this.drawTabs(this.railTabsNode, [["chains", "Chains"], ["constraints", "Constraints"]], "railTab");
      this.drawPanel(this.chainListNode, "chains");
      this.controls.element.hidden = this.railTab === "chains";
      this.chainListNode.hidden = this.railTab !== "chains";
    }
    this.drawSelection();
    this.drawStatus();
    this.followUp();
  }

  drawTabs(node, tabs, state) {
    node.role = "tablist";
    redraw(node, this[state], () =>
      tabs.map(([name, title]) => button("", title, () => this.set({ [state]: name }), { role: "tab", "aria-selected": name === this[state] })),
    );
  }

  drawPanel(node, name) {
    const [, build, shown] = PANELS[name];
    if (node.dataset.panel !== name) node.scrollTop = 0;
    node.dataset.panel = name;
    redraw(node, [name, shown(this)], () => build(this));
  }

  drawStatus() {
    const { message, working, solved, proof } = this.data;
    this.unsaved = this.channel.waiting(({ type }) => type === "edit");
    this.element.setAttribute("aria-busy", !this.channel.idle || Boolean(working));
    redraw(this.statusNode, [message, working, solved, proof, this.notice, this.unsaved], () => statusLine(this));
  }

  drawSelection() {
    const { text, selected, data } = this;
    const why = this.tab === "why" && sameSpan(data.why?.mention, selected) ? data.why : null;
    this.light();
    text.markMentions("selected", selected ? [selected] : []);
    text.markMentions("picked", this.picked);
    text.markWords("chosen", this.words ? [this.words] : []);
    text.markWords("hit", data.search?.hits.map(({ span }) => span) ?? []);
    text.markWords("evidence", why?.evidence ?? []);
    text.markWords("pointed", []);
    const links = text.find(selected).flatMap((mention, side) =>
      mention?.antecedent ? [{ side, from: selected, to: mention.antecedent, colour: mention.chain.colour }] : [],
    );
    const rival = { side: data.panes.length - 1, from: selected, to: why?.alternative, colour: "var(--muted)", dashed: true };
    drawArcs(this.arcs, text, rival.to && !sameSpan(rival.to, selected) ? [...links, rival] : links);
  }

  light(span = null) {
    this.text.light(span ?? this.selected);
  }

  // Once the keys and sliders rest, asks for what was too slow to send with every repaint.
  followUp() {
    clearTimeout(this.timer);
    if (!this.channel.idle) return;
    const { why, violations, pending } = this.data;
    const listing = this.tab === "violations" ? this.filter : null;
    const later = (delay, run) => (this.timer = setTimeout(() => this.channel.idle && run(), delay));
    if (listing !== (violations?.constraint ?? null)) later(0, () => this.channel.send("violations", { constraint: listing }));
    else if (this.tab === "why" && this.selected && !(why?.current && sameSpan(why.mention, this.selected))) later(SETTLE_MS, () => this.explain());
    else if (pending) later(POLL_MS, () => this.channel.send("poll"));
  }

  explain(alternative = null) {
    this.channel.send("explain", { mention: this.selected, alternative });
  }

  askWhyNot() {
    this.set({ asking: !this.asking });
  }

  showViolations(filter) {
    this.set({ tab: "violations", filter });
  }

  edit(name, fields = {}) {
    this.notice = null;
    this.channel.send("edit", { name, mention: this.selected, ...fields });
  }

  click(event) {
    if (event.button !== 0 || event.target === this.scroller) return;
    const annotating = this.data.mode === "annotate";
    const words = annotating && this.text.selectedWords(this.root);
    if (words) return this.selectWords(words);
    const span = spanAt(event);
    if (!span) return this.set({ selected: null, words: null, asking: false });
    if (this.asking && mentionOrder(span, this.selected) < 0) {
      this.explain(span);
      return this.set({ asking: false });
    }
    if (annotating && (event.ctrlKey || event.metaKey)) this.picked = [...this.picked.filter((other) => !sameSpan(other, span)), span];
    this.select(span, { tab: annotating && this.tab !== "why" ? "edit" : "why" });
  }
}

const spanAt = (event) => event.target.closest(".mention")?.dataset.span.split("-").map(Number) ?? null;

export default function mount({ parentElement, data, setStateValue }) {
  parentElement.workbench ??= new Workbench(parentElement, data.mode);
  parentElement.workbench.channel.setStateValue = setStateValue;
  parentElement.workbench.receive(data);
  return () => parentElement.workbench.close();
}
