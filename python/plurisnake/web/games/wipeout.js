// How Tile Wipeout is presented. Every word and picture comes from a frame; the rules are the
// engine's.

import { COLOURS, cellName, columnName, counted, grouped, letterOf } from "../words.js";
import { eventsOf } from "./events.js";
import { wipeoutScene, wipeoutStill } from "./wipeout-scene.js";

const look = ({ colour, shape }) => `${COLOURS[colour]} ${shape}`;

function narrate(before, after) {
  const { shifted, hopped, removed, created } = eventsOf(after);
  const { width } = after;
  const [tile, gate] = [before.cells[hopped.from], before.cells[hopped.gate]];
  const across = shifted.direction === "left" || shifted.direction === "right";
  const name = across
    ? `Row ${Math.floor(hopped.gate / width) + 1}`
    : `Column ${columnName(hopped.gate % width)}`;
  const swipe = `${name} slides ${shifted.direction}.`;
  if (removed)
    return `${swipe} The ${look(tile)} matches its gate in colour and shape, and vanishes.`;
  if (created)
    return `${swipe} An empty cell hops the gate, so a new ${look(created)} appears at ${cellName(created.cell, width)}.`;
  return `${swipe} The ${look(tile)} hops the ${look(gate)} gate. No match, so both change shape.`;
}

/** A one-row example, where "0s" is a red square, "[0s]" its gate and "." an empty cell. */
function example(row) {
  const cell = (word) => {
    const [, bracket, colour, shape] = word.match(/(\[?)(\d)([sc])/) ?? [];
    return (
      colour && {
        colour: Number(colour),
        shape: shape === "s" ? "square" : "circle",
        gate: bracket !== "",
        size: 0.9,
      }
    );
  };
  return { width: 3, cells: row.split(" ").map(cell) };
}

export const wipeout = {
  name: "Tile Wipeout",
  aim: "Slide rows and columns to send each tile over the hollow gate of its own colour and shape.",
  still: wipeoutStill,
  scene: wipeoutScene,
  beats: () => 1,
  beatTime: () => 560,
  resultTime: (frame) => (eventsOf(frame).flipped ? 240 : 420),
  narrate,
  isCleared: ({ cells }) => cells.every((held) => !held || held.gate),

  figures: (frame) => [
    ["Score", grouped(frame.score)],
    ["Tiles left", frame.cells.filter((held) => held && !held.gate).length],
    ["Moves left", grouped(frame.moves_left)],
  ],

  summary: (frame) =>
    `${counted(frame.empty, "cell")} emptied, with ${counted(frame.moves_left, "move")} to spare.`,

  describeCell({ cells }, cell) {
    return cells[cell] ? look(cells[cell]) + (cells[cell].gate ? " gate" : "") : "empty";
  },

  /** What a move gained or lost, for the move list. */
  outcome(frame) {
    const { removed, created } = eventsOf(frame);
    if (removed)
      return {
        colour: removed.colour,
        sign: `−${letterOf(removed.colour)}`,
        words: `a ${look(removed)} vanishes`,
      };
    return (
      created && {
        colour: created.colour,
        sign: `+${letterOf(created.colour)}`,
        words: `a ${look(created)} appears`,
      }
    );
  },

  rules: [
    {
      pictures: [example("0s [0s] ."), example(". [0s] .")],
      words:
        "Swipe a row or a column. Its tiles move on one cell, wrap round the edge and hop the hollow gate. A tile of the gate's colour and shape vanishes.",
    },
    {
      pictures: [example("5s [0s] ."), example(". [0c] 5c")],
      words: "Any other tile that hops changes its shape, and so does the gate.",
    },
    {
      pictures: [example(". [0s] ."), example(". [0s] 0s")],
      words: "An empty cell that hops becomes a new tile like the gate.",
    },
  ],
  smallPrint: [
    "Every swipe costs a move, also one that reverses the last. Tiles are drawn larger as they near the gate of their colour.",
    "You score 1,000 for each per cent of the board that is empty, and 1 for each move left. End the game whenever you like: an empty board does not end it.",
  ],
};
