// A few moves to make on a real board, each with what it teaches.

import { moveForm } from "../board/move-form.js";
import { PlayableBoard } from "../board/playable-board.js";
import { el, fill } from "../dom.js";
import { GAMES } from "../games/games.js";
import { openRules } from "../games/rules-dialog.js";
import { mount } from "../mount.js";
import { readStored, writeStored } from "../storage.js";
import { button } from "../widgets.js";
import { keysHelp, listenToKeys } from "./keys.js";
import { boardAndCommentary, liveFigures, playArea } from "./panel.js";

const storageKey = (game) => `plurisnake:learnt:${game}`;

/** Whether this browser has been through a game's tutorial, or skipped it. */
export const hasSeenTutorial = (game) => readStored(storageKey(game)) === true;

/** Fills `root` with the tutorial of a game. `onDone()` is called when it is finished or skipped. */
export function mountTutorial(root, { game: name, onDone }) {
  return mount(root, (engine, signal) => {
    const { seed, steps } = GAMES[name].tutorial;
    const game = new engine.Game({ game: name, seed });
    const [progress, card] = [
      el("span"),
      el("div", { class: "lesson card", "aria-live": "polite" }),
    ];
    const playable = new PlayableBoard(boardAndCommentary(game.frame), game.frame, {
      preview: (move) => game.preview(move),
      accept,
    });
    /** The frame that the present step leads to, or null after the last. */
    let goal;

    function leave() {
      writeStored(storageKey(name), true);
      onDone();
    }
    const skip = button(null, "Skip the tutorial", leave, "quiet");

    function showStep() {
      const done = playable.frame.number;
      const [last, step] = [steps[done - 1], steps[done]];
      goal = step ? playable.preview(step.move).frame : null;
      fill(progress, step ? `Tutorial, step ${done + 1} of ${steps.length}` : "Tutorial complete");
      fill(
        card,
        last && el("p", { class: "muted" }, last.lesson),
        step ? el("p", { class: "task" }, step.task) : button("play", "Play", leave, "primary"),
      );
      skip.hidden = !step;
      playable.suggest(step?.move);
    }

    // Positions are compared, and not moves, because a link is the same from either end.
    function accept(frame, beat) {
      if (goal && frame.check !== goal.check)
        return playable.showPosition("Not that one yet: follow the arrow.");
      if (!goal) return playable.showPosition("Press Play for a board of your own.");
      game.play(frame.move);
      playable.showMessage(frame.narration);
      playable.advance(frame, beat);
      showStep();
    }

    const rules = () => openRules(engine, game.puzzle, keysHelp(playable, []));
    listenToKeys(playable, { "?": rules, r: rules }, signal);
    const panel = [card, playable.commentary, moveForm(playable), skip];
    const area = playArea(playable, { subtitle: progress, figures: liveFigures(playable), panel });
    area.classList.add("tutorial");
    fill(root, area);
    playable.showPosition(playable.presentation.aim);
    showStep();
  });
}
