// The marks that show where a move broke a rule.

import { cellIndex, cellsOf } from "../format.js";
import { arrow, CELL, clamp, group, pointOf, ring, shape, text } from "./shapes.js";

const LONGEST_PATH_DRAWN = 24;
const LETTER_WIDTH = 14.6;
const TAG_HEIGHT = 42;
const TAG_DISTANCE = 0.76;

/** A label above or below a point, kept within the board. */
function tag(words, [column, row], isBelow, width) {
  const length = (words.length + 2) * LETTER_WIDTH;
  const x = clamp((column + 0.5) * CELL, length / 2, width * CELL - length / 2);
  const y = (row + 0.5 + (isBelow ? TAG_DISTANCE : -TAG_DISTANCE)) * CELL;
  const plate = shape("rect", {
    x: x - length / 2,
    y: y - TAG_HEIGHT / 2,
    width: length,
    height: TAG_HEIGHT,
    rx: 10,
  });
  return group({ class: "tag" }, plate, text({ x, y }, words));
}

/** Dims all of the board but these cells. */
function dimExcept(cells, width) {
  const outline = ([column, row], side) =>
    `M${column * CELL} ${row * CELL}h${side}v${side}h${-side}z`;
  const holes = [...new Set(cells)].map((cell) => outline(pointOf(cell, width), CELL));
  return shape("path", { class: "dimmer", d: outline([0, 0], width * CELL) + holes.join("") });
}

export const faultRing = (cell, width) =>
  cell && ring("fault", pointOf(cellIndex(cell, width), width));

/** Marks an illegal move: its path, the cell at fault and the rule's name, with the rest dimmed. */
export function faultMarks({ move, cell, rule }, width) {
  const tried = cellsOf(move ?? "", width);
  const path = tried.length > LONGEST_PATH_DRAWN ? tried.slice(0, 1) : tried;
  const blamed = cell ? cellIndex(cell, width) : path[0];
  if (blamed === undefined) return tag(rule, [(width - 1) / 2, width - 1], false, width);

  const at = pointOf(blamed, width);
  const points = path.map((each) => pointOf(each, width));
  const isPathAbove = points.some(([, row]) => row < at[1]);
  return [
    dimExcept([blamed, ...path], width),
    ring("fault", at),
    points.length > 1 && arrow("", points),
    tag(rule, at, at[1] === 0 || (isPathAbove && at[1] < width - 1), width),
  ];
}
