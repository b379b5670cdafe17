// How PluriSnake is presented. Every word and picture comes from a frame; the rules are the
// engine's.

import { COLOURS, letterOf } from "../../format.js";
import { eventsOf } from "../events.js";
import { PathInput } from "./path-input.js";
import { snakeBeats, snakeScene, snakeStill } from "./scene.js";

function describeCell({ squares, circles, snakes }, cell) {
  const body = snakes.find((cells) => cells.includes(cell));
  const part = !body
    ? "circle"
    : body[0] === cell || body.at(-1) === cell
      ? "snake's end"
      : "snake";
  return `${COLOURS[circles[cell]]} ${part} on ${squares[cell] === null ? "no" : COLOURS[squares[cell]]} square`;
}

const example = (squares, circles, ...snakes) => ({ width: 3, squares, circles, snakes });

export const snake = {
  aim: "Link circles of one colour into snakes, then stop them on squares of that colour to break all 49.",
  Input: PathInput,
  endsOnTripleTap: true,
  hasLongMoves: true,
  /** Frame keys to plot beside the score, with their labels. */
  plotted: { energy: "Energy" },
  still: snakeStill,
  scene: snakeScene,
  beats: snakeBeats,
  beatTime: (frame) => (eventsOf(frame).linked ? 220 : 380),
  resultTime: (frame) => (eventsOf(frame).destroyed ? 520 : 120),
  describeCell,

  figures: (frame) => [
    ["Score", `${frame.score} / ${frame.squares.length}`],
    ["Energy", frame.energy],
  ],

  /** What a move gained, for the move list. */
  outcome(frame) {
    const { destroyed } = eventsOf(frame);
    if (!destroyed) return null;
    const { colour, cells } = destroyed;
    return { colour, sign: `${letterOf(colour)}×${cells.length}` };
  },

  rules: [
    {
      pictures: [example([2, 0, 5], [5, 5, 1]), example([2, 0, 5], [5, 5, 1], [0, 1])],
      words:
        "Drag through loose circles of one colour that touch by a side or a corner. They become a snake, and each link earns 1 energy.",
    },
    {
      pictures: [example([2, 0, 3], [5, 5, 1], [0, 1]), example([2, 0, 3], [1, 5, 5], [1, 2])],
      words:
        "Drag either end of a snake, as far as you like, for 1 energy. Each circle that it enters jumps to the cell that its tail has left.",
    },
    {
      pictures: [example([2, 5, 5], [5, 5, 1]), example([2, null, 5], [5, 5, 1], [0, 1])],
      words:
        "Where a snake is made or stops, the squares of its colour under it break. Each is worth a point. Passing over them does nothing.",
    },
  ],
  smallPrint: [
    "On most puzzles a snake cannot enter a cell under any snake, or slip through a link of another. Snakes never grow, join or split.",
    "The game ends when all 49 squares are gone, when no move is possible, or when you end it.",
  ],

  tutorial: {
    seed: 7,
    steps: [
      {
        move: "d1+e1",
        task: "Two yellow circles touch. Drag from one to the other to link them into a snake.",
        lesson:
          "A snake breaks the squares of its own colour under it, and each link earns 1 energy.",
      },
      {
        move: "e1-e2-e3-d3",
        task: "Now drag the snake by its end, along the arrow, onto two more yellow squares.",
        lesson:
          "A slide costs 1 energy, however long it is. The circles in its way jump to its tail.",
      },
      {
        move: "c1+b2+c2",
        task: "Your energy is spent, so make another snake. Corners count: link the three purple circles.",
        lesson: "A longer snake earns more energy, and can break more squares at once.",
      },
      {
        move: "c1-b1-a2",
        task: "Either end can lead. Slide the purple snake onto the purple square.",
        lesson: "Only where a snake stops do squares break. Each is a point, and there are 49.",
      },
    ],
  },
};
