// Lets the user play their own moves on the first board, from any step.

import { PlayableBoard } from "../board/playable-board.js";
import { replayTo } from "./line.js";

/** Returns the PlayableBoard of the layout's first board. */
export function acceptMoves(engine, layout) {
  const { playback, panels } = layout;
  // Created lazily, since most positions are only watched.
  let game = null;
  const playable = new PlayableBoard(panels[0], layout.frame, {
    preview(move) {
      game ??= engine.Game.resume(replayTo(layout.line, playable.frame.number));
      return game.preview(move);
    },
    accept: (frame, beat) => layout.play(frame, beat),
  });
  playback.addEventListener("change", () => {
    game = null;
    playable.set(layout.frame);
  });
  const holdStill = () => playback.seek(playback.step);
  playable.board.element.addEventListener("pointerdown", holdStill, { capture: true });
  return playable;
}
