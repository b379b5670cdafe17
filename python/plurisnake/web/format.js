// Formats cells, colours, numbers, times and untrusted text.

export const COLOURS = ["red", "orange", "yellow", "green", "teal", "blue", "purple"];

const COLUMNS = "abcdefg";
const LONGEST_MOVE_SHOWN = 6;
const grouping = new Intl.NumberFormat("en-GB");

export const letterOf = (colour) => COLOURS[colour][0].toUpperCase();
export const columnName = (column) => COLUMNS[column];
export const cellName = (cell, width) => columnName(cell % width) + (Math.floor(cell / width) + 1);
export const cellIndex = (name, width) => (Number(name[1]) - 1) * width + COLUMNS.indexOf(name[0]);

/** The cells that a move's text names, in order. A swipe names none. */
export const cellsOf = (move, width) =>
  (move.match(/[a-g]\d/g) ?? []).map((name) => cellIndex(name, width));

export const formatNumber = (number) => grouping.format(number);
export const plural = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) =>
  text.replace(/^(?![a-g]\d)./, (first) => first.toUpperCase()).replace(/[^.!?…]$/, "$&.");

/** A move's text, without the middle of a long one: `a1-b2-c2…f6`. */
export function shortMove(move) {
  const cells = move.split(/[+-]/);
  if (cells.length <= LONGEST_MOVE_SHOWN) return move;
  return `${cells.slice(0, LONGEST_MOVE_SHOWN / 2).join(move[2])}…${cells.at(-1)}`;
}

export function formatDuration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${formatNumber(Math.floor(seconds / 60))}:${String(seconds % 60).padStart(2, "0")}`;
}

// Control characters, line separators, and the marks that reorder text.
const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;

/** Untrusted text, truncated, with invisible and reordering characters escaped. */
export function safeText(text, longest = Infinity) {
  const shown = text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text;
  const spelt = (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return shown.replace(INVISIBLE, spelt);
}
