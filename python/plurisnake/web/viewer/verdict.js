// The verdict banner, and the card of a replay's details.

import { downloadReplay } from "../bytes.js";
import { el } from "../dom.js";
import { formatNumber, plural, safeText, sentence } from "../format.js";
import { changedOptions, puzzleLabel } from "../games/puzzles.js";
import { button, fillDefinitions, icon } from "../widgets.js";
import { audience } from "./audience.js";

const LONGEST_KEY = 80;
const LONGEST_FACT = 400;
const MAX_META_KEYS = 24;

/** Only a replay on an expected puzzle is "Verified": anyone can make up an easy board. */
function describe({ ok, isPuzzleChecked, message, score }) {
  if (!ok) return { title: "Rejected", tone: "bad", symbol: "cross", message };
  if (isPuzzleChecked) return { title: "Verified", tone: "good", symbol: "check", message };
  const earned = `the moves are legal on the replay's own board, and earn ${formatNumber(score)}`;
  return { title: "Board not checked", tone: "neutral", symbol: "info", message: earned };
}

/** `showFault` seeks to the step that a rejection blames. */
export function verdictBanner({ label, verdict, frames }, named, showFault) {
  const { title, tone, symbol, message } = describe(verdict);
  const heading = el("strong", {}, named && [el("bdi", {}, label), ": "], title);
  const names = [!verdict.ok && verdict.code, verdict.rule].map(
    (name) => name && [el("code", { class: "badge" }, name), " "],
  );
  return el(
    "div",
    { class: `verdict notice ${tone}` },
    icon(symbol),
    el("p", {}, heading, " ", names, el("bdi", {}, sentence(message))),
    !verdict.ok && frames.length > 0 && button(null, "Show the fault", showFault),
  );
}

function metaFacts(meta) {
  const entries = Object.entries(meta ?? {});
  // The prefix stops a meta key from posing as one of the verifier's own fields.
  const facts = entries
    .slice(0, MAX_META_KEYS)
    .map(([key, value]) => [
      `meta.${safeText(key, LONGEST_KEY)}`,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
  const rest = entries.length - facts.length;
  return rest ? [...facts, ["meta", `and ${plural(rest, "more key")}`]] : facts;
}

export function factsCard(engine, { label, bytes, puzzle, contents, verdict }) {
  const changes = changedOptions(engine, puzzle).map(({ words }) => words);
  const facts = [
    ["Player", contents.player],
    ["Puzzle", puzzleLabel(puzzle)],
    ["Rules", [`Revision ${puzzle.rules}`, ...changes].join(", ")],
    ["Claimed score", contents.score === null ? "None" : formatNumber(contents.score)],
    ["Computed score", verdict.score === null ? null : formatNumber(verdict.score)],
    ["Fingerprint", audience.seesEvidence ? contents.fingerprint : null],
    ...metaFacts(contents.meta),
  ];
  const pairs = facts
    .filter(([, value]) => value !== null)
    .map(([name, value]) => [el("bdi", {}, name), el("bdi", {}, safeText(value, LONGEST_FACT))]);
  const save = button("download", "Download the replay", () => downloadReplay(engine, bytes));
  const header = el("header", {}, el("h2", {}, el("bdi", {}, label)), save);
  return el("section", { class: "facts card" }, header, fillDefinitions(el("dl"), pairs));
}
