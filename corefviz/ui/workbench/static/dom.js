// Building elements. Strings always become text nodes, so that nothing a user wrote is read as markup.

export function el(description, properties = {}, ...children) {
  const [tag, ...classes] = description.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true && !name.startsWith("aria-")) node.setAttribute(name, "");
    else if (value != null && (value !== false || name.startsWith("aria-"))) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// A click on one of these takes neither the keyboard nor the selection from the text.
export function button(description, label, onclick, properties = {}) {
  const onmousedown = (event) => event.preventDefault();
  return el(`button${description}`, { type: "button", onclick, onmousedown, ...properties }, label);
}

export function select(label, options, value, onchange) {
  const choices = options.map(([key, text]) => el("option", { value: key, selected: key === value }, text));
  return el("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, choices);
}

// Rebuilds a panel only when what it shows has changed, which keeps its focus and scroll position.
export function redraw(panel, shown, build) {
  const key = JSON.stringify(shown);
  if (panel.shown === key) return;
  panel.shown = key;
  const root = panel.getRootNode();
  const focused = panel.contains(root.activeElement) && nameOf(root.activeElement);
  setChildren(panel, present([build()]));
  if (focused) [...panel.querySelectorAll("button, select, input")].find((node) => nameOf(node) === focused)?.focus();
}

// Writing even the same text would have it laid out again.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// For long lists: keeps each item's node for as long as the item is unchanged.
export function kept({ lists }, name, items, build) {
  const [known, nodes] = [lists.get(name), new Map()];
  lists.set(name, nodes);
  return items.map((item) => {
    const key = JSON.stringify(item);
    nodes.set(key, known?.get(key) ?? build(item));
    return nodes.get(key);
  });
}

// As `replaceChildren`, but a node that stays is not detached, and so is not laid out again.
function setChildren(parent, children) {
  const staying = new Set(children);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else if (next) next.before(child);
    else parent.append(child);
  }
}

const nameOf = (node) => node.getAttribute("aria-label") ?? node.textContent;

export const spanKey = (span) => (span ? `${span[0]}-${span[1]}` : "");
export const sameSpan = (a, b) => spanKey(a) === spanKey(b);
export const mentionOrder = (a, b) => a[0] - b[0] || b[1] - a[1];
export const signed = (amount, digits = 2) => (amount < 0 ? "−" : "+") + Math.abs(amount).toFixed(digits);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const section = (title, ...children) => el("section", {}, el("h3", {}, title), children);
export const hint = (...text) => el("p.hint", {}, text);

export function chainTag(chain) {
  if (!chain) return el("span.tag", {}, "–");
  return el("span.tag", { style: `--chain: ${chain.colour}` }, chain.id);
}
