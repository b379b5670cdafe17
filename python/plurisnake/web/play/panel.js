// What stands beside the board in play: the figures, the buttons and the result.

import { el, fill } from "../dom.js";
import { button, fillPairs, openDialog } from "../widgets.js";
import { clock, grouped, shortMove } from "../words.js";

const CLOCK_TICK_MS = 250;

/** The game's figures, and a clock that runs on from `elapsed` until `signal` aborts. */
export function liveFigures(table, elapsed, signal) {
  const [list, time] = [el("dl", { class: "figures" }), el("span")];
  const began = performance.now() - elapsed;
  const tick = () => fill(time, clock(performance.now() - began));
  const ticker = setInterval(tick, CLOCK_TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  table.addEventListener("change", () => {
    fillPairs(list, [...table.look.figures(table.frame), ["Time", tick()]]);
  });
  return list;
}

/** For those who would rather type a move than drag it. */
export function moveForm(table, example) {
  const field = el("input", {
    "aria-label": "Move",
    placeholder: example,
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
    {},
    el("summary", {}, "Type a move"),
    el("form", { onsubmit }, field, el("button", {}, "Play")),
  );
}

/** `ask` gives the solver's move as text, or null when stopping is best. */
export function hintButton(table, input, ask) {
  async function showHint() {
    table.say("The solver is thinking…");
    const move = await ask();
    if (move === null) return table.say("The solver found nothing better than ending here");
    const { frame } = await table.ask(move);
    const playIt = button(null, "Play it", () => table.play(move), "inline");
    table.say(`Try ${shortMove(move)}. ${table.look.narrate(table.frame, frame)}`);
    table.commentary.append(" ", playIt);
    table.mark(input.pointOut(frame));
  }

  const control = button("bulb", "Hint", async () => {
    input.cancel();
    control.disabled = true;
    await table.inTurn(showHint);
    control.disabled = false;
  });
  return control;
}

/** It asks first, unless the board is clear. */
export function endButton(table) {
  const isCleared = () => table.look.isCleared(table.frame);
  const control = button("flag", "End game", () => (isCleared() ? table.end() : confirmEnd(table)));
  table.addEventListener("change", () => control.classList.toggle("primary", isCleared()));
  return control;
}

function confirmEnd(table) {
  const yes = button(null, "End it", () => table.end(), "primary");
  const answers = el("div", { class: "actions" }, yes, button(null, "Keep playing"));
  const warning = el("p", {}, `Your score of ${grouped(table.frame.score)} will stand.`);
  const dialog = openDialog("End the game?", warning, answers);
  dialog.classList.add("narrow");
  for (const answer of answers.children) answer.addEventListener("click", () => dialog.close());
}

export function resultCard({ frame, look }, extras) {
  return el(
    "section",
    { class: "result card", tabindex: -1, "aria-label": "Result" },
    el("h2", {}, look.isCleared(frame) ? "Board cleared!" : "Game over"),
    el("p", { class: "final-score" }, grouped(frame.score)),
    el("p", {}, look.summary(frame)),
    extras,
  );
}
