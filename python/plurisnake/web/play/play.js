// The play component, for `plurisnake play` and for a leaderboard's ranked games.

import { el, fill } from "../dom.js";
import { openRules } from "../games/rules.js";
import { button, fillPairs, isForeignKey, keyTable, openDialog } from "../widgets.js";
import { clock, grouped, sentence, shortMove } from "../words.js";
import { PathInput } from "./path-input.js";
import { SwipeInput } from "./swipe-input.js";
import { Table } from "./table.js";

const INPUTS = { wipeout: SwipeInput, snake: PathInput };
const CLOCK_TICK_MS = 250;

/**
 * Fills `root` with a game to play.
 *
 * `game` is a RemoteGame or a LocalGame. `onFinish(result, panel)` is called when the game ends, or if it
 * has ended already, with what `game.finish()` gave and an empty element under the final score.
 */
export async function mountPlay(root, game, options = {}) {
  const again = () => mountPlay(root, game, options);
  let state;
  try {
    state = await game.load();
  } catch (error) {
    fill(root, el("p", { class: "notice bad", role: "alert" }, sentence(error.message)), button(null, "Try again", again));
    return;
  }

  const table = new Table(game, state.frame);
  const Input = INPUTS[state.frame.game];
  const input = new Input(table);
  const showRules = () => openRules(table.look, keysHelp(Input, game));
  const hint = game.hint && button("bulb", "Hint", () => giveHint(table, game, input, hint));
  const end = button("flag", "End game", () => confirmEnd(table));
  const figures = el("dl", { class: "figures" });
  const actions = el("div", { class: "actions" }, button("book", "Rules", showRules), hint, end);
  const panel = el("div", { class: "play-panel" }, table.commentary, actions, moveForm(table, Input.example));
  const heading = el("header", {}, el("h1", {}, table.look.name), el("p", { class: "muted" }, options.title ?? state.title));
  const element = el("section", { class: "play" }, heading, figures, table.board.element, panel, table.aside);

  const began = performance.now() - state.elapsed;
  function refresh() {
    fillPairs(figures, [...table.look.figures(table.frame), ["Time", clock(performance.now() - began)]]);
    element.dataset.moves = table.frame.number;
    end.classList.toggle("primary", table.look.isCleared(table.frame));
  }
  const live = new AbortController();
  const ticker = setInterval(() => (element.isConnected ? tick() : live.abort()), CLOCK_TICK_MS);
  const tick = () => fill(figures.lastChild.lastChild, clock(performance.now() - began));
  live.signal.addEventListener("abort", () => clearInterval(ticker));
  listenToKeys(table, input, { "?": showRules, r: showRules, h: () => hint?.click(), Escape: () => input.cancel() }, live.signal);

  table.addEventListener("change", refresh);
  table.addEventListener("stale", again);
  table.addEventListener("end", ({ detail }) => {
    live.abort();
    const extras = el("div");
    const card = resultCard(table, extras);
    fill(panel, card);
    element.classList.add("finished");
    card.focus();
    if (table.look.isCleared(table.frame)) table.board.celebrate();
    options.onFinish?.(detail, extras);
  });

  fill(root, element);
  table.rest(`${table.look.aim} ${Input.prompt}`);
  refresh();
  if (state.finished) await table.end();
}

/** Keys steer the board unless a control has the focus. */
function listenToKeys(table, input, shortcuts, signal) {
  const { element } = table.board;
  Object.assign(element, { tabIndex: 0, role: "application", ariaLabel: "The board. Arrow keys move the cursor; press ? for the other keys." });
  element.addEventListener("pointerdown", () => (table.cursor.visible = false), { capture: true });
  const onKey = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const pressesControl = (key === " " || key === "Enter") && event.target.matches?.("button, a, summary");
    if (pressesControl || isForeignKey(event)) return;
    if (shortcuts[key]) shortcuts[key]();
    else if (input.press(key, event.shiftKey)) {
      table.cursor.visible = true;
      table.whisper(table.aside.textContent);
      element.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

function keysHelp(Input, game) {
  const rows = [...Input.keys, ...(game.hint ? [[["H"], "A hint"]] : []), [["?"], "This page"]];
  return [el("p", { class: "muted" }, Input.aside), el("h3", {}, "Keys"), keyTable(rows)];
}

/** For those who would rather type a move than drag it. */
function moveForm(table, example) {
  const field = el("input", { "aria-label": "Move", placeholder: example, required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const onsubmit = (event) => {
    event.preventDefault();
    table.play(field.value.trim());
    field.value = "";
  };
  return el("details", {}, el("summary", {}, "Type a move"), el("form", { onsubmit }, field, el("button", {}, "Play")));
}

function giveHint(table, game, input, control) {
  input.cancel();
  control.disabled = true;
  const asked = table.inTurn(async () => {
    table.say("The solver is thinking…");
    const move = await game.hint();
    if (move === null) return table.say("The solver found nothing better than ending the game here");
    const { frame } = await table.previewNow(move);
    table.say(`Try ${shortMove(move)}. ${table.look.narrate(table.frame, frame)}`);
    table.commentary.append(" ", button(null, "Play it", () => table.play(move), "inline"));
    table.mark(input.pointOut(frame));
  });
  asked.finally(() => (control.disabled = false));
}

function confirmEnd(table) {
  if (table.look.isCleared(table.frame)) return table.end();
  const answer = (label, kind, action) => button(null, label, () => (dialog.close(), action?.()), kind);
  const dialog = openDialog(
    "End the game?",
    el("p", {}, `Your score of ${grouped(table.frame.score)} will stand.`),
    el("div", { class: "actions" }, answer("End it", "primary", () => table.end()), answer("Keep playing", "")),
  );
  dialog.classList.add("narrow");
}

function resultCard({ frame, look }, extras) {
  return el(
    "section",
    { class: "result card", tabindex: -1, "aria-label": "Result" },
    el("h2", {}, look.isCleared(frame) ? "Board cleared!" : "Game over"),
    el("p", { class: "final-score" }, grouped(frame.score)),
    el("p", {}, look.summary(frame)),
    extras,
  );
}
