// Taking over: the first board takes moves at any step, as it does in play.

import { Table } from "../play/table.js";
import { replayTo } from "./line.js";

/** Gives the Table of the theatre's first board. */
export function takeMoves(engine, theatre) {
  const { playback, stages } = theatre;
  // Made for the first question about a position, since most positions are only watched.
  let game = null;
  const table = new Table(stages[0], theatre.frame, {
    preview(move) {
      game ??= engine.Game.resume(replayTo(theatre.line, table.frame.number));
      return game.preview(move);
    },
    accept: (frame, beat) => theatre.play(frame, beat),
  });
  playback.addEventListener("change", () => {
    game = null;
    table.set(theatre.frame);
  });
  const holdStill = () => playback.seek(playback.step);
  table.board.element.addEventListener("pointerdown", holdStill, { capture: true });
  return table;
}
