// The rules as the player reads them, each with a picture of before and after.

import { el, svg } from "../dom.js";
import { arrow, box, CELL, group, paint } from "../drawing/shapes.js";
import { sentence } from "../format.js";
import { openDialog } from "../widgets.js";
import { GAMES } from "./games.js";
import { changedOptions, describeGame } from "./puzzles.js";

function figure(game, [before, after]) {
  const { width } = before;
  const wells = Array.from({ length: width }, (_, column) => box("well", [column, 0]));
  const drawing = svg("svg", {
    class: "drawing",
    viewBox: `0 0 ${(2 * width + 1) * CELL} ${CELL}`,
    "aria-hidden": "true",
  });
  paint(drawing, [
    group({}, wells, game.still(before)),
    arrow(
      "",
      [
        [width - 0.5, 0],
        [width + 0.5, 0],
      ],
      0.22,
    ),
    group({ transform: `translate(${(width + 1) * CELL})` }, wells, game.still(after)),
  ]);
  return drawing;
}

/** Opens a dialog with the game's rules, the puzzle's non-default options, and then `more`. */
export function openRules(engine, puzzle, ...more) {
  const game = GAMES[puzzle.game];
  const rule = ({ pictures, words }) => el("li", {}, figure(game, pictures), words);
  const changes = changedOptions(engine, puzzle).map(({ help, value }) =>
    el("li", {}, sentence(`${help}: ${value}`)),
  );
  return openDialog(
    `How to play ${describeGame(engine, puzzle).title}`,
    el("p", {}, game.aim),
    el("ul", { class: "rules" }, game.rules.map(rule)),
    game.smallPrint.map((words) => el("p", { class: "muted" }, words)),
    changes.length > 0 && [el("h3", {}, "On this puzzle"), el("ul", {}, changes)],
    more,
  );
}
