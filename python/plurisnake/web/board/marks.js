// The marks that show where a move broke a rule.

import { cellIndex, cellsOf } from "../words.js";
import { CELL, arrow, clamp, group, pointOf, ring, shape, text } from "./shapes.js";

const MOST_STEPS_DRAWN = 24;
const LETTER_WIDTH = 12.8;
const TAG_HEIGHT = 36;

/** A label beside a point, kept within the board. */
function tag(words, [column, row], width) {
  const length = (words.length + 2) * LETTER_WIDTH;
  const x = clamp((column + 0.5) * CELL, length / 2, width * CELL - length / 2);
  const y = (row + (row < 1 ? 1.2 : -0.2)) * CELL;
  const plate = shape("rect", { x: x - length / 2, y: y - TAG_HEIGHT / 2, width: length, height: TAG_HEIGHT, rx: 10 });
  return group({ class: "tag" }, plate, text({ x, y }, words));
}

/** The path that a refused move took, the cell at fault, and the name of the rule. */
export function faultMarks({ move, cell, rule }, width) {
  const path = cellsOf(move ?? "", width).slice(0, MOST_STEPS_DRAWN).map((index) => pointOf(index, width));
  const middle = (width - 1) / 2;
  const at = cell ? pointOf(cellIndex(cell, width), width) : path[0];
  return [path.length > 1 && arrow("refused", path), at && ring("fault", at), rule && tag(rule, at ?? [middle, middle + 0.7], width)];
}
