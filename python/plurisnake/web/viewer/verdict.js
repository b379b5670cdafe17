// What the verifier said of a replay, and the facts that the replay holds.

import { downloadReplay } from "../bytes.js";
import { el } from "../dom.js";
import { departuresOf, originOf } from "../games/puzzles.js";
import { button, fillPairs, icon } from "../widgets.js";
import { counted, grouped, sentence, visible } from "../words.js";

const LONGEST_KEY = 80;
const LONGEST_FACT = 400;
const MOST_META_KEYS = 24;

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
  // The prefix keeps a key of the player's choosing from passing for one of the verifier's facts.
  const facts = entries
    .slice(0, MOST_META_KEYS)
    .map(([key, value]) => [
      `meta.${visible(key, LONGEST_KEY)}`,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
  const rest = entries.length - facts.length;
  return rest ? [...facts, ["meta", `and ${counted(rest, "more key")}`]] : facts;
}

export function factsCard(engine, { label, bytes, puzzle, contents, verdict }) {
  const departures = departuresOf(engine, puzzle).map(({ words }) => words);
  const facts = [
    ["Player", contents.player],
    ["Puzzle", originOf(puzzle)],
    ["Rules", [`Revision ${puzzle.rules}`, ...departures].join(", ")],
    ["Claimed score", contents.score === null ? "None" : grouped(contents.score)],
    ["Computed score", verdict.score === null ? null : grouped(verdict.score)],
    ["Fingerprint", contents.fingerprint],
    ...metaFacts(contents.meta),
  ];
  const pairs = facts
    .filter(([, value]) => value !== null)
    .map(([name, value]) => [el("bdi", {}, name), el("bdi", {}, visible(value, LONGEST_FACT))]);
  const save = button("download", "Download the replay", () => downloadReplay(engine, bytes));
  const header = el("header", {}, el("h2", {}, el("bdi", {}, label)), save);
  return el("section", { class: "facts card" }, header, fillPairs(el("dl"), pairs));
}
