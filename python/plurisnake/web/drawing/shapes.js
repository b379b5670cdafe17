// Pictures as plain data, and the function that makes an SVG element show them.
// A point is [x, y] in cells: [0, 0] is the centre of the top left cell.

import { svg } from "../dom.js";
import { COLOURS, letterOf } from "../format.js";

export const CELL = 100;

const WELL_SIZE = 0.92;
const SQUARE_CORNER = 18;
const SPARKS = 8;
const ARROW_HEAD = 0.15;

export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const lerp = (from, to, share) => from + (to - from) * share;
export const ease = (share) => share * share * (3 - 2 * share);
/** Rises from 0 to 1 and falls back, as `share` goes from 0 to 1. */
export const pulse = (share) => 4 * share * (1 - share);

export const pointOf = (cell, width) => [cell % width, Math.floor(cell / width)];
export const lerpPoint = (from, to, share) => [
  lerp(from[0], to[0], share),
  lerp(from[1], to[1], share),
];
export const toSvgUnits = (point) => point.map((value) => ((value + 0.5) * CELL).toFixed(1));

export const shape = (tag, attributes, ...children) => ({
  tag,
  attributes,
  children: children.flat(Infinity).filter(Boolean),
});
export const group = (attributes, ...children) => shape("g", attributes, ...children);
export const text = (attributes, words) => ({ ...shape("text", attributes), words });

const painted = new WeakMap();

/** Makes the children of `parent` show `shapes`, touching only what differs from the last time. */
export function paint(parent, shapes) {
  const nodes = [...parent.children];
  for (const node of nodes.splice(shapes.length)) node.remove();
  shapes.forEach((next, index) => {
    let node = nodes[index];
    if (node?.tagName !== next.tag) {
      const fresh = svg(next.tag);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    const last = painted.get(node) ?? { attributes: {} };
    for (const name in last.attributes) if (!(name in next.attributes)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(next.attributes)) {
      if (value !== last.attributes[name]) node.setAttribute(name, value);
    }
    if (next.words !== last.words) node.textContent = next.words;
    paint(node, next.children);
    painted.set(node, next);
  });
}

/** A rounded box that fills the cells from one corner to another. */
export function box(kind, from, to = from, opacity = 1) {
  const [x, y] = toSvgUnits([0, 1].map((axis) => Math.min(from[axis], to[axis]) - WELL_SIZE / 2));
  const [width, height] = [0, 1].map(
    (axis) => (Math.abs(from[axis] - to[axis]) + WELL_SIZE) * CELL,
  );
  return shape("rect", { class: kind, x, y, width, height, rx: 16, opacity });
}

/**
 * A lettered piece, `size` cells wide. `round` runs from 0 for a square to 1 for a circle.
 * The letter is what tells the colours apart for the colour-blind.
 */
export function piece(
  kind,
  colour,
  at,
  { size, round = 1, turn = 0, opacity = 1, lettered = true },
) {
  const name = COLOURS[colour] ?? "";
  const half = CELL / 2;
  return group(
    {
      class: `${kind} ${name}`,
      transform: `translate(${toSvgUnits(at)}) scale(${size.toFixed(3)})`,
      opacity,
    },
    shape("rect", {
      x: -half,
      y: -half,
      width: CELL,
      height: CELL,
      rx: lerp(SQUARE_CORNER, half, round),
      transform: `rotate(${turn})`,
    }),
    lettered && text({}, letterOf(colour)),
  );
}

export const line = (kind, points) =>
  shape("polyline", { class: kind, points: points.map(toSvgUnits).join(" ") });

export function disc(kind, at, radius, attributes = {}) {
  const [cx, cy] = toSvgUnits(at);
  return shape("circle", { class: kind, cx, cy, r: radius * CELL, ...attributes });
}

/** A ring that spreads and fades, as `share` goes from 0 to 1. */
export function ripple(colour, at, share) {
  if (share <= 0 || share >= 1) return null;
  return disc(`ripple ${COLOURS[colour]}`, at, lerp(0.3, 0.8, share), {
    "stroke-width": 12 * (1 - share),
    opacity: 1 - share,
  });
}

/** Sparks that fly apart, as `share` goes from 0 to 1. */
export function burst(colour, [x, y], share) {
  if (share <= 0 || share >= 1) return null;
  const flown = 1 - (1 - share) ** 2;
  return Array.from({ length: SPARKS }, (_, index) => {
    const angle = ((index + 0.5) / SPARKS) * 2 * Math.PI;
    const reach = lerp(0.25, index % 2 ? 0.95 : 0.7, flown);
    return disc(
      `spark ${COLOURS[colour]}`,
      [x + reach * Math.cos(angle), y + reach * Math.sin(angle)],
      0.13 * (1 - share),
    );
  });
}

/** An arrow through `points`, which keeps `clearance` cells from the first and the last. */
export function arrow(kind, points, clearance = 0.3) {
  const toward = (from, to, distance) =>
    lerpPoint(from, to, distance / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1));
  const tip = toward(points.at(-1), points.at(-2), clearance);
  const neck = toward(points.at(-1), points.at(-2), clearance + ARROW_HEAD);
  const [across, along] = [tip[1] - neck[1], tip[0] - neck[0]];
  const strokes = [
    [toward(points[0], points[1], clearance), ...points.slice(1, -1), tip],
    [[neck[0] + across, neck[1] - along], tip, [neck[0] - across, neck[1] + along]],
  ];
  return group(
    {},
    ["arrow-edge", `arrow ${kind}`].map((layer) => strokes.map((stroke) => line(layer, stroke))),
  );
}

/** An outline round the cells from one corner to another. */
export const ring = (kind, from, to = from) =>
  group({}, box("ring-edge", from, to), box(`ring ${kind}`, from, to));
