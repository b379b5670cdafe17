// How PluriSnake is presented. Every word and picture comes from a frame; the rules are the
// engine's.

import { COLOURS, cellName, counted, letterOf } from "../words.js";
import { eventsOf } from "./events.js";
import { snakeBeats, snakeScene, snakeStill } from "./snake-scene.js";

const squaresOf = ({ cells, colour }) => counted(cells.length, `${COLOURS[colour]} square`);

function narrate(before, after) {
  const { linked, slid, destroyed } = eventsOf(after);
  const colour = COLOURS[(linked ?? slid).colour];
  const broken = destroyed && squaresOf(destroyed);
  if (linked) {
    const link = `${linked.cells.length} ${colour} circles link into a snake and earn ${after.energy - before.energy} energy.`;
    return broken ? `${link} It breaks ${broken} under it.` : link;
  }
  const crawl = `The ${colour} snake spends ${before.energy - after.energy} energy to crawl ${counted(slid.steps.length, "step")}`;
  const stop = broken ? `Where it stops, it breaks ${broken}.` : `It stops on no ${colour} square.`;
  return `${crawl} to ${cellName(slid.steps.at(-1), after.width)}. Each circle in its way jumps to its tail. ${stop}`;
}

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
  name: "PluriSnake",
  aim: "Link circles of one colour into snakes, then stop them on squares of that colour to break all 49.",
  still: snakeStill,
  scene: snakeScene,
  beats: snakeBeats,
  beatTime: (frame) => (eventsOf(frame).linked ? 220 : 380),
  resultTime: (frame) => (eventsOf(frame).destroyed ? 520 : 120),
  narrate,
  describeCell,
  isCleared: ({ squares }) => squares.every((colour) => colour === null),

  figures: (frame) => [
    ["Score", `${frame.score} / ${frame.squares.length}`],
    ["Energy", frame.energy],
  ],

  summary: (frame) =>
    `${frame.score} of ${frame.squares.length} squares broken in ${counted(frame.number, "move")}.`,

  /** What a move gained, for the move list. */
  outcome(frame) {
    const { destroyed } = eventsOf(frame);
    if (!destroyed) return null;
    const { colour, cells } = destroyed;
    return {
      colour,
      sign: `${letterOf(colour)}×${cells.length}`,
      words: `breaks ${squaresOf(destroyed)}`,
    };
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
    "A snake cannot enter a cell under any snake, nor, on most boards, slip through a link of another. Snakes never grow, join or split.",
    "The game ends when all 49 squares are gone, or when you end it.",
  ],
};
