// The panel beside the board in play: the figures, the buttons and the result.

import { Board } from "../board/board.js";
import { downloadReplay } from "../bytes.js";
import { el, fill } from "../dom.js";
import { formatDuration, formatNumber, plural, sentence, shortMove } from "../format.js";
import { loadEngine, solverFor } from "../wasm.js";
import { button, fillDefinitions, openDialog } from "../widgets.js";

const CLOCK_TICK_MS = 250;

export const downloadButton = (replay) =>
  button("download", "Download", async () => downloadReplay(await loadEngine(), replay));

/** The elements that a PlayableBoard draws in. */
export const boardAndCommentary = (frame) => ({
  board: new Board(frame),
  commentary: el("p", { class: "commentary", role: "status" }),
});

/** The game's figures, followed by `more` pairs. */
export function liveFigures(playable, ...more) {
  const list = el("dl", { class: "figures" });
  const update = () =>
    fillDefinitions(list, [
      ...playable.presentation.figures(playable.frame),
      ...more.filter(Boolean),
    ]);
  playable.addEventListener("change", update);
  return update();
}

export function liveMoveCount(playable) {
  const count = el("span");
  const update = () => fill(count, formatNumber(playable.frame.number));
  playable.addEventListener("change", update);
  return update();
}

export function liveClock(attempt, signal) {
  const time = el("span");
  const tick = () => fill(time, formatDuration(attempt.elapsed));
  const ticker = setInterval(tick, CLOCK_TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return tick();
}

/** Lays out the board with its heading, figures and side panel. */
export function playArea(playable, { subtitle, figures, panel }) {
  const heading = el(
    "header",
    {},
    el("h1", {}, playable.frame.title),
    el("p", { class: "muted" }, subtitle),
  );
  const side = el("div", { class: "play-panel" }, panel);
  const area = el(
    "section",
    { class: "play" },
    heading,
    figures,
    playable.board.element,
    side,
    playable.announcer,
  );
  const count = () => (area.dataset.moves = playable.frame.number);
  playable.addEventListener("change", count);
  count();
  return area;
}

/** A button that shows the solver's next move. Making a move, or `signal`, cancels the search. */
export function hintButton(playable, attempt, signal) {
  async function showHint(wanted) {
    const solver = await solverFor(attempt.game.puzzle);
    const hint = await solver.hint(attempt.game.replay(), { signal: wanted });
    wanted.throwIfAborted();
    attempt.countHint();
    if (!hint) return playable.showMessage("The solver found nothing better than ending here");
    const playIt = button(null, "Play it", () => playable.play(hint.move), "inline");
    playable.showMessage(`Try ${shortMove(hint.move)}. ${hint.reason}`);
    playable.commentary.append(" ", playIt);
    playable.suggest(hint.move, hint.cells);
  }

  const control = button("bulb", "Hint", async () => {
    const search = new AbortController();
    const wanted = search.signal;
    playable.addEventListener("change", () => search.abort(), { signal: wanted });
    signal.addEventListener("abort", () => search.abort(), { signal: wanted });
    playable.input.cancel();
    playable.showMessage("The solver is thinking…");
    control.disabled = true;
    await showHint(wanted).catch(
      (error) => wanted.aborted || playable.showMessage(error.message, true),
    );
    control.disabled = false;
  });
  return control;
}

/** The End game button. It asks for confirmation unless the board is clear. */
export function endButton(playable, end) {
  const control = button("flag", "End game", () =>
    playable.frame.cleared ? end() : confirmEnd(playable, end),
  );
  playable.addEventListener("change", () =>
    control.classList.toggle("primary", playable.frame.cleared),
  );
  return control;
}

function confirmEnd(playable, end) {
  const yes = button(null, "End it", end, "primary");
  const answers = el("div", { class: "actions" }, yes, button(null, "Keep playing"));
  const warning = el("p", {}, `Your score of ${formatNumber(playable.frame.score)} will stand.`);
  const dialog = openDialog("End the game?", warning, answers);
  dialog.classList.add("narrow");
  // The last click of a triple tap would count as a click outside the dialog, and close it.
  dialog.removeAttribute("closedby");
  for (const answer of answers.children) answer.addEventListener("click", () => dialog.close());
}

export function resultCard({ cleared, ending, score, number, resources }, ...extras) {
  return el(
    "section",
    { class: "result card", tabindex: -1, "aria-label": "Result" },
    el("h2", {}, cleared ? "Board cleared!" : "Game over"),
    el("p", { class: "final-score" }, formatNumber(score)),
    ending && !cleared && el("p", {}, sentence(ending)),
    el("p", {}, `After ${plural(number, "move")}: ${resources}.`),
    extras,
  );
}
