// How Tile Wipeout is presented. Every word and picture comes from a frame; the rules are the
// engine's.

import { COLOURS, formatNumber, letterOf } from "../../format.js";
import { eventsOf } from "../events.js";
import { wipeoutScene, wipeoutStill } from "./scene.js";
import { SwipeInput } from "./swipe-input.js";

const look = ({ colour, shape }) => `${COLOURS[colour]} ${shape}`;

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
  aim: "Slide rows and columns to send each tile over the hollow gate of its own colour and shape.",
  Input: SwipeInput,
  showsMovesLeft: true,
  still: wipeoutStill,
  scene: wipeoutScene,
  beats: () => 1,
  beatTime: () => 560,
  resultTime: (frame) => (eventsOf(frame).flipped ? 240 : 420),

  figures: (frame) => [
    ["Score", formatNumber(frame.score)],
    ["Tiles left", frame.cells.filter((held) => held && !held.gate).length],
    ["Moves left", formatNumber(frame.moves_left)],
  ],

  describeCell({ cells }, cell) {
    return cells[cell] ? look(cells[cell]) + (cells[cell].gate ? " gate" : "") : "empty";
  },

  /** What a move gained or lost, for the move list. */
  outcome(frame) {
    const { removed, created } = eventsOf(frame);
    const { colour } = removed ?? created ?? {};
    return colour === undefined ? null : { colour, sign: (removed ? "−" : "+") + letterOf(colour) };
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

  tutorial: {
    seed: 7,
    steps: [
      {
        move: "4R",
        task: "The hollow pieces are gates. Swipe row 4 to the right, to send the yellow square over the yellow square gate.",
        lesson:
          "A tile of the gate's colour and shape vanishes. Every empty cell adds to your score.",
      },
      {
        move: "4L",
        task: "See what a gap does: swipe the same row back to the left.",
        lesson:
          "An empty cell that hops a gate becomes a new tile. So keep the gaps away from the gates.",
      },
      {
        move: "aD",
        task: "Columns slide too. The teal gate is a square, but the teal tile is a circle. Swipe column a down.",
        lesson: "The green tile did not match, so it changed shape, and so did the gate.",
      },
      {
        move: "aD",
        task: "Now the gate is a circle, and the teal circle is next. Swipe column a down again.",
        lesson:
          "That is the game: empty as much of the board as you can, in as few moves as you can.",
      },
    ],
  },
};
