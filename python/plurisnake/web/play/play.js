// The play component, for `plurisnake play` and for a leaderboard's ranked games.

import { el, fill } from "../dom.js";
import { openRules } from "../games/rules.js";
import { button } from "../widgets.js";
import { sentence } from "../words.js";
import { keysHelp, listenToKeys } from "./keys.js";
import { endButton, hintButton, liveFigures, moveForm, resultCard } from "./panel.js";
import { PathInput } from "./path-input.js";
import { SwipeInput } from "./swipe-input.js";
import { Table } from "./table.js";

const INPUTS = { wipeout: SwipeInput, snake: PathInput };

/** For each root, what stops the keys and the clock of the game that is in it. */
const running = new WeakMap();

/**
 * Fills `root` with a game to play. `game` is a RemoteGame or a LocalGame.
 *
 * `onFinish(result, panel)` is called when the game ends, or if it has ended already, with what
 * `game.finish()` gave and an empty element under the final score.
 */
export async function mountPlay(root, game, { title, onFinish } = {}) {
  const remount = () => mountPlay(root, game, { title, onFinish });
  const state = await game.load().catch((error) => {
    const notice = el("p", { class: "notice bad", role: "alert" }, sentence(error.message));
    fill(root, notice, button(null, "Try again", remount));
  });
  running.get(root)?.abort();
  if (!state) return;
  const live = new AbortController();
  running.set(root, live);

  const table = new Table(game, state.frame);
  const panel = panelOf(table, game, live.signal);
  const subtitle = el("p", { class: "muted" }, title ?? state.title);
  const heading = el("header", {}, el("h1", {}, table.look.name), subtitle);
  const figures = liveFigures(table, state.elapsed, live.signal);
  const parts = [heading, figures, table.board.element, panel, table.aside];
  const element = el("section", { class: "play" }, parts);

  table.addEventListener("change", () => (element.dataset.moves = table.frame.number));
  table.addEventListener("stale", remount);
  table.addEventListener("end", ({ detail }) => {
    live.abort();
    const extras = el("div");
    element.classList.add("finished");
    fill(panel, resultCard(table, extras)).firstChild.focus();
    if (table.look.isCleared(table.frame)) table.board.celebrate();
    onFinish?.(detail, extras);
  });

  fill(root, element);
  table.rest(`${table.look.aim} ${INPUTS[state.frame.game].prompt}`);
  table.dispatchEvent(new Event("change"));
  if (state.finished) await table.end();
}

/** Connects the pointer and the keys to a table, and gives its commentary and buttons. */
function panelOf(table, game, signal) {
  const Input = INPUTS[table.frame.game];
  const input = new Input(table);
  const hint = game.hint && hintButton(table, input, () => game.hint());
  const showRules = () => openRules(table.look, keysHelp(Input, Boolean(hint)));
  const shortcuts = {
    "?": showRules,
    r: showRules,
    h: () => hint?.click(),
    Escape: () => input.cancel(),
  };
  listenToKeys(table, input, shortcuts, signal);

  const buttons = [button("book", "Rules", showRules), hint, endButton(table)];
  const parts = [
    table.commentary,
    el("div", { class: "actions" }, buttons),
    moveForm(table, Input.example),
  ];
  return el("div", { class: "play-panel" }, parts);
}
