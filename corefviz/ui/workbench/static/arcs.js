// Arcs over the text, from a mention to its antecedent.

const SVG = "http://www.w3.org/2000/svg";

export const arcLayer = () => shape("svg", { class: "arcs", "aria-hidden": "true" });

// Each link is {side, from, to, colour, dashed}; one whose antecedent is on another page leaves by the top.
export function drawArcs(layer, text, links) {
  const origin = links.length && layer.getBoundingClientRect();
  const anchor = (span, side) => {
    const box = text.wordsOf(span, side).slice(0, 2).at(-1)?.getClientRects()[0];
    return box && { x: box.left + box.width / 2 - origin.left, y: box.top - origin.top, height: box.height };
  };
  const shapes = links.flatMap(({ side, from, to, colour, dashed }) => {
    const start = anchor(from, side);
    if (!start) return [];
    const end = anchor(to, side) ?? { x: start.x, y: 0, height: 0 };
    const sameLine = Math.abs(start.y - end.y) < 8;
    const landing = sameLine ? end.y : end.y + end.height;
    const bend = Math.min(18 + Math.abs(start.y - landing) / 3, 90);
    const approach = sameLine ? landing - bend : landing + bend;
    const d = `M${start.x},${start.y} C${start.x},${start.y - bend} ${end.x},${approach} ${end.x},${landing}`;
    const style = `--chain: ${colour}`;
    const tip = sameLine ? -7 : 7;
    return [
      shape("path", { d, style, class: dashed ? "arc dashed" : "arc" }),
      shape("path", { d: `M${end.x},${landing} l-4,${tip} h8 z`, style, class: "tip" }),
    ];
  });
  layer.replaceChildren(...shapes);
}

function shape(tag, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}
