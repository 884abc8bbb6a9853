// The panes' text. A paragraph is one row across the panes, so they scroll together and cannot drift apart.
import { el, mentionOrder, spanKey } from "./dom.js";

export class Text {
  element = el("div.rows");
  marked = new Map();

  draw(passage, panes) {
    if (this.key !== `${passage.key}/${panes.length}`) this.layOut(passage, panes.length);
    this.panes = panes.map((pane, side) => this.paint(pane, side));
  }

  layOut(passage, sides) {
    this.key = `${passage.key}/${sides}`;
    this.passage = passage;
    this.words = Array.from({ length: sides }, () => []);
    this.cells = this.words.map((_, side) => passage.paragraphs.map(() => el("p.cell", { "data-side": side })));
    this.element.replaceChildren(
      ...passage.paragraphs.map((_, row) => el("div.row", {}, this.cells.map((cells) => cells[row]))),
    );
  }

  // Recolours in place; only a paragraph whose mentions changed is built again.
  paint(pane, side) {
    const chains = new Map(pane.chains.map((chain) => [chain.id, chain]));
    const mentions = pane.mentions.map(([span, id, antecedent, marks]) => ({
      span, antecedent, marks, key: spanKey(span), chain: chains.get(id), nodes: [],
    }));
    let next = 0;
    let inside = [];
    this.passage.paragraphs.forEach((paragraph, row) => {
      inside = inside.filter((mention) => mention.span[1] > paragraph[0]);
      while (next < mentions.length && mentions[next].span[0] < paragraph[1]) inside.push(mentions[next++]);
      const cell = this.cells[side][row];
      const layout = inside.map((mention) => mention.key).join();
      if (cell.layout !== layout) this.build(cell, side, paragraph, inside);
      cell.layout = layout;
      for (const mention of inside) mention.nodes.push(...(cell.fragments.get(mention.key) ?? []));
    });
    mentions.forEach(colour);
    return { mentions, chains, byKey: new Map(mentions.map((mention) => [mention.key, mention])) };
  }

  // Mentions nest as elements. One that crosses another is closed and opened again, as a second fragment.
  build(cell, side, [first, end], mentions) {
    const { start: offset, words, gaps } = this.passage;
    cell.replaceChildren();
    cell.fragments = new Map(mentions.map((mention) => [mention.key, []]));
    const open = [];
    const parent = () => open.at(-1)?.node ?? cell;
    let next = 0;
    let reopen = [];
    for (let token = first; token < end; token++) {
      while (next < mentions.length && mentions[next].span[0] <= token) reopen.push(mentions[next++]);
      for (const mention of reopen.sort((a, b) => b.span[1] - a.span[1] || mentionOrder(a.span, b.span))) {
        const node = parent().appendChild(el("span.mention", { "data-span": mention.key }));
        cell.fragments.get(mention.key).push(node);
        open.push({ mention, node });
      }
      const word = el("span.word", { "data-token": token }, words[token - offset]);
      this.words[side][token - offset] = parent().appendChild(word);
      const ending = open.findIndex(({ mention }) => mention.span[1] === token + 1);
      const closed = ending < 0 ? [] : open.splice(ending).map(({ mention }) => mention);
      reopen = closed.filter((mention) => mention.span[1] > token + 1);
      parent().append(gaps[token - offset]);
    }
  }

  // The mention in each pane, where it has one.
  find(span) {
    return this.panes.map((pane) => pane.byKey.get(spanKey(span)));
  }

  wordsOf(span, side) {
    const offset = this.passage.start;
    return this.words[side].slice(Math.max(span[0] - offset, 0), Math.max(span[1] - offset, 0));
  }

  excerpt([start, end]) {
    const { start: offset, words, gaps } = this.passage;
    const pieces = words.slice(start - offset, end - offset);
    return pieces.map((word, n) => (n ? gaps[start - offset + n - 1] : "") + word).join("");
  }

  // Lights, in each pane, the chain that holds the mention there. Side by side, the rest is dimmed.
  light(span, chainId = null) {
    const found = this.find(span);
    const id = chainId ?? found.find(Boolean)?.chain?.id;
    const lit = this.panes.flatMap((pane, side) => {
      const chain = found[side] && !chainId ? found[side].chain : pane.chains.get(id);
      return pane.mentions.filter((m) => m === found[side] || (chain && m.chain === chain)).flatMap((m) => m.nodes);
    });
    this.mark("lit", lit);
    this.element.classList.toggle("dimmed", lit.length > 0 && this.panes.length > 1);
  }

  markMentions(name, spans) {
    this.mark(name, spans.flatMap((span) => this.find(span).flatMap((mention) => mention?.nodes ?? [])));
  }

  markWords(name, spans) {
    this.mark(name, spans.flatMap((span) => this.words.flatMap((_, side) => this.wordsOf(span, side))));
  }

  // Touches only the nodes that change, since each is styled and laid out again.
  mark(name, nodes) {
    const now = new Set(nodes);
    for (const node of this.marked.get(name) ?? []) if (!now.has(node)) node.classList.remove(name);
    for (const node of now) node.classList.toggle(name, true);
    this.marked.set(name, now);
  }

  // The tokens under the browser's own selection, or null.
  selectedWords(root) {
    const selection = getSelection();
    const [chosen] = selection.getComposedRanges?.({ shadowRoots: [root] }) ?? [];
    if (!chosen || chosen.collapsed) return null;
    const range = new Range();
    range.setStart(chosen.startContainer, chosen.startOffset);
    range.setEnd(chosen.endContainer, chosen.endOffset);
    const covered = this.words[0].filter((word) => {
      const text = word.firstChild;
      if (!text || !range.intersectsNode(text)) return false;
      // A range that only touches a word's edge does not select it.
      if (range.startContainer === text && range.startOffset === text.length) return false;
      return !(range.endContainer === text && range.endOffset === 0);
    });
    selection.removeAllRanges();
    return covered.length ? [Number(covered[0].dataset.token), Number(covered.at(-1).dataset.token) + 1] : null;
  }
}

function colour({ nodes, chain, marks }) {
  const look = `${chain?.id}/${marks}`;
  for (const node of nodes) {
    if (node.look === look) continue;
    node.look = look;
    node.dataset.marks = marks;
    node.dataset.chain = chain?.id ?? "";
    node.style.setProperty("--chain", chain?.colour ?? "var(--single)");
  }
}
