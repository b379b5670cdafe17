// What stands beside the board in play: the figures, the buttons and the result.

import { Board } from "../board/board.js";
import { downloadReplay } from "../bytes.js";
import { el, fill } from "../dom.js";
import { loadEngine, loadSolver } from "../engines.js";
import { button, fillPairs, openDialog } from "../widgets.js";
import { clock, counted, grouped, sentence, shortMove } from "../words.js";

const CLOCK_TICK_MS = 250;

export const downloadButton = (replay) =>
  button("download", "Download", async () => downloadReplay(await loadEngine(), replay));

/** A board and its commentary, for a Table. */
export const seatFor = (frame) => ({
  board: new Board(frame),
  commentary: el("p", { class: "commentary", role: "status" }),
});

/** The game's figures, followed by `more` pairs. */
export function liveFigures(table, ...more) {
  const list = el("dl", { class: "figures" });
  const update = () => fillPairs(list, [...table.look.figures(table.frame), ...more]);
  table.addEventListener("change", update);
  return update();
}

export function liveClock(attempt, signal) {
  const time = el("span");
  const tick = () => fill(time, clock(attempt.elapsed));
  const ticker = setInterval(tick, CLOCK_TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return tick();
}

/** Lays out a table with its heading, its figures and the panel beside it. */
export function playArea(table, { subtitle, figures, panel }) {
  const heading = el(
    "header",
    {},
    el("h1", {}, table.frame.title),
    el("p", { class: "muted" }, subtitle),
  );
  const side = el("div", { class: "play-panel" }, panel);
  const area = el(
    "section",
    { class: "play" },
    heading,
    figures,
    table.board.element,
    side,
    table.aside,
  );
  const count = () => (area.dataset.moves = table.frame.number);
  table.addEventListener("change", count);
  count();
  return area;
}

/** For those who would rather type a move than drag it. */
export function moveForm(table) {
  const field = el("input", {
    "aria-label": "Move",
    placeholder: table.input.example,
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    table.play(field.value.trim());
    field.value = "";
  };
  return el(
    "details",
    { class: "typed" },
    el("summary", {}, "Type a move"),
    el("form", { onsubmit }, field, el("button", {}, "Play")),
  );
}

/** Shows the solver's next move. A move, or `signal`, ends its search. */
export function hintButton(table, attempt, signal) {
  async function showHint(wanted) {
    const solver = await loadSolver();
    const { moves } = await solver.solve(attempt.game.replay(), { signal: wanted });
    wanted.throwIfAborted();
    attempt.countHint();
    if (!moves.length) return table.say("The solver found nothing better than ending here");
    const { frame } = table.ask(moves[0]);
    const playIt = button(null, "Play it", () => table.play(frame.move), "inline");
    table.say(`Try ${shortMove(frame.move)}. ${frame.narration}`);
    table.commentary.append(" ", playIt);
    table.advise(frame);
  }

  const control = button("bulb", "Hint", async () => {
    const search = new AbortController();
    const wanted = search.signal;
    table.addEventListener("change", () => search.abort(), { signal: wanted });
    signal.addEventListener("abort", () => search.abort(), { signal: wanted });
    table.input.cancel();
    table.say("The solver is thinking…");
    control.disabled = true;
    await showHint(wanted).catch((error) => wanted.aborted || table.say(error.message, true));
    control.disabled = false;
  });
  return control;
}

/** It asks first, unless the board is clear. */
export function endButton(table, end) {
  const control = button("flag", "End game", () =>
    table.frame.cleared ? end() : confirmEnd(table, end),
  );
  table.addEventListener("change", () => control.classList.toggle("primary", table.frame.cleared));
  return control;
}

function confirmEnd(table, end) {
  const yes = button(null, "End it", end, "primary");
  const answers = el("div", { class: "actions" }, yes, button(null, "Keep playing"));
  const warning = el("p", {}, `Your score of ${grouped(table.frame.score)} will stand.`);
  const dialog = openDialog("End the game?", warning, answers);
  dialog.classList.add("narrow");
  for (const answer of answers.children) answer.addEventListener("click", () => dialog.close());
}

export function resultCard({ cleared, ending, score, number, resources }, ...extras) {
  return el(
    "section",
    { class: "result card", tabindex: -1, "aria-label": "Result" },
    el("h2", {}, cleared ? "Board cleared!" : "Game over"),
    el("p", { class: "final-score" }, grouped(score)),
    ending && !cleared && el("p", {}, sentence(ending)),
    el("p", {}, `After ${counted(number, "move")}: ${resources}.`),
    extras,
  );
}
