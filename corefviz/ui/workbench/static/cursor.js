// What is selected, and moving it. This lives in the browser so that a run of keys never waits for the server.
import { mentionOrder, sameSpan, spanKey } from "./dom.js";

export class Cursor {
  selected = null; // a mention
  words = null; // or else any run of tokens
  picked = [];
  reviewed = new Set();

  // The pane that edits apply to.
  get pane() {
    return this.text.panes.at(-1);
  }

  get current() {
    return this.pane.byKey.get(spanKey(this.selected));
  }

  get note() {
    return this.data.notes?.[spanKey(this.selected)] ?? "";
  }

  get quotation() {
    const span = this.words ?? this.selected;
    return span && this.data.quotations?.findLast(({ span: [start, end] }) => start <= span[0] && span[1] <= end);
  }

  select(span, changes = {}) {
    this.set({ selected: span, words: null, asking: false, ...changes });
    this.reveal(span);
  }

  selectWords(span) {
    const from = this.selected?.[0] ?? this.words?.[0] ?? this.data.passage.start;
    this.set({ selected: null, words: span ?? [from, from + 1], tab: "edit" });
    this.reveal(this.words);
  }

  moveWords(toStart, toEnd) {
    const [start, end] = [this.words[0] + toStart, this.words[1] + toEnd];
    if (start >= this.data.passage.start && end <= this.data.passage.end && start < end) this.selectWords([start, end]);
  }

  reveal(span) {
    const [word] = this.text.wordsOf([span[0], span[0] + 1], 0);
    if (word) word.scrollIntoView({ block: "nearest" });
    else this.channel.send("turn", { token: span[0] }, "turn");
  }

  step(direction) {
    if (this.words) return this.moveWords(direction, direction);
    this.stepAmong(direction, this.pane.mentions.filter(({ chain }) => chain || this.data.singletons), {});
  }

  stepToMark(direction, mark) {
    const marked = this.text.panes.flatMap(({ mentions }) => mentions.filter(({ marks }) => marks.split(" ").includes(mark)));
    this.stepAmong(direction, marked, { mark }, { wrap: true, changes: mark === "changed" ? { tab: "why" } : {} });
  }

  stepInChain(direction, chain = this.current?.chain) {
    if (!chain) return;
    this.stepAmong(direction, this.pane.mentions.filter((m) => m.chain?.id === chain.id), { chain: chain.first }, { wrap: true });
  }

  // Past the page's last such mention, the server finds the next one by `search`.
  stepAmong(direction, mentions, search, { wrap = false, changes = {} } = {}) {
    const from = this.selected ?? this.words;
    const spans = mentions.map(({ span }) => span).sort((a, b) => direction * mentionOrder(a, b));
    const next = spans.find((span) => !from || direction * mentionOrder(span, from) > 0);
    if (next) this.select(next, changes);
    else if (this.data.passage.pages > 1) this.channel.send("seek", { direction, ...search });
    else if (wrap && spans.length) this.select(spans[0], changes);
  }

  stepInQueue() {
    const waiting = this.data.queue.map(({ mention }) => mention).filter((span) => !sameSpan(span, this.selected));
    const unseen = waiting.find((span) => !this.reviewed.has(spanKey(span)));
    if (!unseen) this.reviewed.clear();
    const next = unseen ?? waiting[0];
    if (!next) return;
    this.reviewed.add(spanKey(next));
    this.select(next);
  }
}
