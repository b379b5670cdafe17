// What the verifier said of a replay, and the facts that the replay holds.

import { download, el } from "../dom.js";
import { button, fillPairs, icon } from "../widgets.js";
import { sentence } from "../words.js";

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

export function factsCard({ label, facts, file }) {
  const pairs = facts.map(([name, value]) => [el("bdi", {}, name), el("bdi", {}, value)]);
  const save = file && button("download", "Download the replay", () => download(file));
  const header = el("header", {}, el("h2", {}, el("bdi", {}, label)), save);
  return el("section", { class: "facts card" }, header, fillPairs(el("dl"), pairs));
}
