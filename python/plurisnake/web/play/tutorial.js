// A few moves to make on a real board, each with what it teaches.

import { el, fill } from "../dom.js";
import { GAMES } from "../games/games.js";
import { openRules } from "../games/rules.js";
import { mount } from "../mount.js";
import { recall, remember } from "../storage.js";
import { button } from "../widgets.js";
import { keysHelp, listenToKeys } from "./keys.js";
import { liveFigures, moveForm, playArea, seatFor } from "./panel.js";
import { Table } from "./table.js";

const storageKey = (game) => `plurisnake:learnt:${game}`;

/** Whether this browser has been through a game's tutorial, or skipped it. */
export const hasLearnt = (game) => recall(storageKey(game)) === true;

/** Fills `root` with the tutorial of a game. `onDone()` is called when it is finished or skipped. */
export function mountTutorial(root, { game: name, onDone }) {
  return mount(root, (engine, signal) => {
    const { seed, steps } = GAMES[name].tutorial;
    const game = new engine.Game({ game: name, seed });
    const [progress, card] = [
      el("span"),
      el("div", { class: "lesson card", "aria-live": "polite" }),
    ];
    const table = new Table(seatFor(game.frame), game.frame, {
      preview: (move) => game.preview(move),
      accept,
    });
    /** The frame that the present step leads to, or null after the last. */
    let goal;

    function leave() {
      remember(storageKey(name), true);
      onDone();
    }
    const skip = button(null, "Skip the tutorial", leave, "quiet");

    function ask() {
      const done = table.frame.number;
      const [last, step] = [steps[done - 1], steps[done]];
      goal = step ? table.ask(step.move).frame : null;
      fill(progress, step ? `Tutorial, step ${done + 1} of ${steps.length}` : "Tutorial complete");
      fill(
        card,
        last && el("p", { class: "muted" }, last.lesson),
        step ? el("p", { class: "task" }, step.task) : button("play", "Play", leave, "primary"),
      );
      skip.hidden = !step;
      table.advise(goal);
    }

    // Positions are compared, and not moves, because a link is the same from either end.
    function accept(frame, beat) {
      if (goal && frame.check !== goal.check)
        return table.rest("Not that one yet: follow the arrow.");
      if (!goal) return table.rest("Press Play for a board of your own.");
      game.play(frame.move);
      table.say(frame.narration);
      table.advance(frame, beat);
      ask();
    }

    const rules = () => openRules(engine, game.puzzle, keysHelp(table, []));
    listenToKeys(table, { "?": rules, r: rules }, signal);
    const panel = [card, table.commentary, moveForm(table), skip];
    const area = playArea(table, { subtitle: progress, figures: liveFigures(table), panel });
    area.classList.add("tutorial");
    fill(root, area);
    table.rest(table.look.aim);
    ask();
  });
}
