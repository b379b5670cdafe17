// The verdict banner, and the card of a replay's details.

import { downloadReplay } from "../bytes.js";
import { el } from "../dom.js";
import { formatNumber, plural, safeText, sentence } from "../format.js";
import { changedOptions, puzzleLabel } from "../games/puzzles.js";
import { button, fillDefinitions, icon } from "../widgets.js";

const LONGEST_KEY = 80;
const LONGEST_FACT = 400;
const MAX_META_KEYS = 24;

/** `showFault` seeks to the step that a rejection blames. */
export function verdictBanner({ label, verdict, frames }, named, showFault) {
  const heading = el(
    "strong",
    {},
    named && [el("bdi", {}, label), ": "],
    verdict.ok ? "Verified" : "Rejected",
  );
  const names = [!verdict.ok && verdict.code, verdict.rule].map(
    (name) => name && [el("code", { class: "badge" }, name), " "],
  );
  return el(
    "div",
    { class: `verdict notice ${verdict.ok ? "good" : "bad"}` },
    icon(verdict.ok ? "check" : "cross"),
    el("p", {}, heading, " ", names, el("bdi", {}, sentence(verdict.message))),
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
    ["Fingerprint", contents.fingerprint],
    ...metaFacts(contents.meta),
  ];
  const pairs = facts
    .filter(([, value]) => value !== null)
    .map(([name, value]) => [el("bdi", {}, name), el("bdi", {}, safeText(value, LONGEST_FACT))]);
  const save = button("download", "Download the replay", () => downloadReplay(engine, bytes));
  const header = el("header", {}, el("h2", {}, el("bdi", {}, label)), save);
  return el("section", { class: "facts card" }, header, fillDefinitions(el("dl"), pairs));
}
