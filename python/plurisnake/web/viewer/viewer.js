// The viewer component: the header, the verdicts, the theatre and the facts, and the keys.

import { el, fill } from "../dom.js";
import { departureBadges } from "../games/puzzles.js";
import { openRules } from "../games/rules.js";
import { mount } from "../mount.js";
import { button, isForeignKey, keyOf } from "../widgets.js";
import { addAnalysis } from "./analysis.js";
import { openKeys, playbackKeys } from "./controls.js";
import { lastStep, readLines, sharedSteps } from "./line.js";
import { Theatre } from "./theatre.js";
import { factsCard, verdictBanner } from "./verdict.js";

export const tool = (iconName, label, action) => button(iconName, label, action, "quiet");

export function masthead(name, brand, tools, badges) {
  const heading = el("h1", { class: brand ? "brand" : "name" }, name);
  return el("header", { class: "masthead" }, heading, badges, el("nav", {}, tools));
}

/**
 * Fills `root` with one replay, or two side by side, which the engine judges here.
 *
 * - `replays`: each `{bytes, label, marks}`; `marks` are `{move, words}` to flag in its list
 * - `expect`: the puzzle's keys, to check the replays against
 * - `par`: the bytes of the solver's game on the first replay's puzzle
 * - `shared`: pairs of moves to mark as the same, by default those that screening finds
 * - `analysis`: false for no taking over, best line or review. The solver is then never loaded
 * - `step`: the move to open at
 * - `brand`: whether the header has the logo; `tools`: more buttons for it
 *
 * Gives `{title, theatre}`. The theatre is null if no replay loads.
 */
export function mountViewer(root, options) {
  return mount(root, (engine, signal) => {
    const { replays, expect, par, shared, analysis = true, step = 0, brand, tools } = options;
    const lines = readLines(engine, replays, expect);
    const playable = lines.filter((line) => line.frames.length > 0);
    const theatre = playable.length
      ? new Theatre(engine, playable, shared ?? sharedSteps(engine, playable))
      : null;

    const titleOf = (line) => line.frames[0].title;
    const games = playable.filter(
      (line, side) => side === 0 || titleOf(line) !== titleOf(playable[0]),
    );
    const name = games.map(titleOf).join(" and ") || "plurisnake";
    const rules = games.map((line) =>
      tool("book", games.length > 1 ? `${titleOf(line)} rules` : "Rules", () =>
        openRules(engine, line.puzzle),
      ),
    );
    const banners = lines.map((line) =>
      verdictBanner(line, lines.length > 1, () => theatre.showGame(lastStep(line))),
    );
    const element = el(
      "div",
      { class: "viewer", onclick: giveUpFocus },
      masthead(
        name,
        brand,
        [tools, rules, theatre && tool("help", "Keys", openKeys)],
        theatre && departureBadges(engine, theatre.game.puzzle),
      ),
      el("div", { class: "verdicts" }, banners),
      theatre?.element,
      el(
        "div",
        { class: "all-facts" },
        playable.map((line) => factsCard(engine, line)),
      ),
    );
    fill(root, element);

    if (theatre) {
      const ownPar = lines[0] === theatre.game && par;
      const keys = {
        ...playbackKeys(theatre.playback),
        ...addAnalysis(engine, theatre, { analysis, par: ownPar }, signal),
        "?": openKeys,
        r: () => rules[0].click(),
      };
      addEventListener("keydown", (event) => element.isConnected && press(keys, event), { signal });
      signal.addEventListener("abort", () => theatre.playback.playing && theatre.playback.toggle());
      theatre.showGame(step);
    }
    return { title: `${lines.map(({ label }) => label).join(" and ")} · ${name}`, theatre };
  });
}

/** A button that was clicked gives up the focus, so that Space goes on meaning play or pause. */
function giveUpFocus({ detail, target }) {
  if (detail > 0) target.closest("button")?.blur();
}

function press(keys, event) {
  const pressesControl =
    event.key === " " && event.target.matches?.("button:not(.move), select, summary");
  const action = keys[keyOf(event)];
  if (!action || pressesControl || isForeignKey(event)) return;
  event.preventDefault();
  action();
}
