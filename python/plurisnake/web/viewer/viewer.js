// The viewer component: the header, verdicts, boards, details and keyboard shortcuts.

import { isActive } from "../active-component.js";
import { el, fill } from "../dom.js";
import { optionBadges } from "../games/puzzles.js";
import { openRules } from "../games/rules-dialog.js";
import { mount } from "../mount.js";
import { button, keyName, shouldIgnoreKey, targetOf } from "../widgets.js";
import { addAnalysis } from "./analysis.js";
import { audience } from "./audience.js";
import { openKeys, playbackKeys } from "./controls.js";
import { lastStep, readLines, sharedSteps } from "./line.js";
import { factsCard, verdictBanner } from "./verdict.js";
import { ViewerLayout } from "./viewer-layout.js";

export const toolButton = (iconName, label, action) => button(iconName, label, action, "quiet");

export function pageHeader(name, brand, tools, badges) {
  const heading = el("h1", { class: brand ? "brand" : "name" }, name);
  return el("header", { class: "masthead" }, heading, badges, el("nav", {}, tools));
}

/**
 * Fills `root` with one replay, or two side by side, and verifies them in the browser.
 *
 * - `replays`: each `{bytes, label, marks}`; `marks` are `{move, words}` to flag in its list
 * - `expect`: the puzzle's keys, to check the replays against
 * - `par`: the bytes of the solver's game on the first replay's puzzle
 * - `shared`: pairs of moves to mark as the same, by default those that screening finds
 * - `analysis`: false for no taking over, best line or review. The solver is then never loaded
 * - `step`: the move to open at
 * - `brand`: whether the header has the logo; `tools`: more buttons for it
 *
 * Returns `{title, layout}`. The layout is null if no replay loads.
 */
export function mountViewer(root, options) {
  return mount(root, (engine, signal) => {
    const { replays, expect, par, shared, analysis = true, step = 0, brand, tools } = options;
    const lines = readLines(engine, replays, expect);
    const playable = lines.filter((line) => line.frames.length > 0);
    const pairs = () => (audience.seesEvidence ? sharedSteps(engine, playable) : null);
    const layout = playable.length ? new ViewerLayout(engine, playable, shared ?? pairs()) : null;

    const titleOf = (line) => line.frames[0].title;
    const games = playable.filter(
      (line, side) => side === 0 || titleOf(line) !== titleOf(playable[0]),
    );
    const name = games.map(titleOf).join(" and ") || "plurisnake";
    const rules = games.map((line) =>
      toolButton("book", games.length > 1 ? `${titleOf(line)} rules` : "Rules", () =>
        openRules(engine, line.puzzle),
      ),
    );
    const banners = lines.map((line) =>
      verdictBanner(line, lines.length > 1, () => layout.showGame(lastStep(line))),
    );
    const element = el(
      "div",
      { class: "viewer", onclick: blurClickedButton },
      pageHeader(
        name,
        brand,
        [tools, rules, layout && toolButton("help", "Keys", openKeys)],
        layout && optionBadges(engine, layout.game.puzzle),
      ),
      el("div", { class: "verdicts" }, banners),
      layout?.element,
      el(
        "div",
        { class: "all-facts" },
        playable.map((line) => factsCard(engine, line)),
      ),
    );
    fill(root, element);

    if (layout) {
      const ownPar = lines[0] === layout.game && par;
      const keys = {
        ...playbackKeys(layout.playback),
        ...addAnalysis(engine, layout, { analysis, par: ownPar }, signal),
        "?": openKeys,
        r: () => rules[0].click(),
      };
      addEventListener("keydown", (event) => isActive(element) && press(keys, event), { signal });
      signal.addEventListener("abort", () => layout.playback.playing && layout.playback.toggle());
      layout.showGame(step);
    }
    return { title: `${lines.map(({ label }) => label).join(" and ")} · ${name}`, layout };
  });
}

/** Blurs a clicked button, so that Space still means play or pause. */
function blurClickedButton({ detail, target }) {
  if (detail > 0) target.closest("button")?.blur();
}

function press(keys, event) {
  const pressesControl =
    event.key === " " && targetOf(event).matches?.("button:not(.move), select, summary");
  const action = keys[keyName(event)];
  if (!action || pressesControl || shouldIgnoreKey(event)) return;
  event.preventDefault();
  // Only stepping repeats: a held U would delete a whole line.
  if (!event.repeat || event.key.startsWith("Arrow")) action();
}
