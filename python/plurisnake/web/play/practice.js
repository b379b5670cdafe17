// Practice: the tutorial, and then games with undo. It needs no account and no server.

import { recordDeal } from "../analysis-policy.js";
import { el, fill } from "../dom.js";
import { puzzleLabel } from "../games/puzzles.js";
import { readStored } from "../storage.js";
import { openLinks } from "../viewer/links.js";
import { toolButton } from "../viewer/viewer.js";
import { button } from "../widgets.js";
import { forgetGame, mountPlay } from "./play.js";
import { postGameActions } from "./post-game.js";
import { hasSeenTutorial, mountTutorial } from "./tutorial.js";

const SEEDS = 1_000_000;

/**
 * Fills `root` with practice at a game. It begins with `puzzle`, or else where this browser left
 * off. Without `hints` there is no review either. `linkBase` is a page that opens links.
 */
export function mountPractice(root, { game, puzzle: first, hints = true, linkBase }) {
  const storageKey = `plurisnake:practice:${game}`;

  function deal() {
    const puzzle = { ...first, game, board: undefined, seed: Math.floor(Math.random() * SEEDS) };
    recordDeal(puzzle);
    return puzzle;
  }

  function begin(puzzle) {
    forgetGame(storageKey);
    return play(puzzle);
  }

  function play(puzzle, resume) {
    const again = (isSameBoard) => begin(isSameBoard ? puzzle : deal());
    const footer = el(
      "div",
      { class: "actions while-playing" },
      button(null, "Start over", () => again(true), "quiet"),
      button(null, "New board", () => again(false), "quiet"),
      button(null, "Tutorial", () => learn(() => play(puzzle)), "quiet"),
    );
    function onEnd(played, panel) {
      const { replay } = played;
      const tools =
        linkBase &&
        toolButton("link", "Link to this game", () => openLinks(false, linkBase, [replay], 0));
      const back = () => play(puzzle, played);
      fill(panel, postGameActions(root, { puzzle, replay, analysis: hints, tools, back, again }));
    }
    const title = `Practice: ${puzzleLabel(puzzle).toLowerCase()}`;
    return mountPlay(root, { puzzle, title, storageKey, resume, undo: true, hints, footer, onEnd });
  }

  const learn = (onDone) => mountTutorial(root, { game, onDone });
  const start = () => play(first ?? readStored(storageKey)?.puzzle ?? deal());
  return hasSeenTutorial(game) ? start() : learn(start);
}
