// A round's leaders, with their solver points against the field's.

import { el, fill } from "../dom.js";
import { formatNumber, safeText } from "../format.js";
import { get } from "./api.js";
import { badge, playerLink, table } from "./parts.js";

const LISTED_ROUNDS = 200;
const LISTED_LEADERS = 20;

/** By default, those of the round that opened last. */
export async function showLeaders(root, wanted) {
  const { rounds } = await get("../rounds", { limit: LISTED_ROUNDS });
  const begun = rounds.filter(({ state }) => state !== "upcoming");
  const round = wanted || begun[0]?.id;
  const header = el("header", {}, el("h2", {}, "Leaders"), round && chooser(begun, round));
  fill(root, header);
  if (!round) return root.append(el("p", {}, "No round has opened."));
  const path = `rounds/${encodeURIComponent(round)}/leaders`;
  const { field, leaders } = await get(path, { limit: LISTED_LEADERS });
  const content = leaders.length
    ? [el("p", { class: "muted" }, aboutField(field)), table(columns(field, leaders), leaders)]
    : el("p", { class: "muted" }, "Nobody is ranked in this round.");
  root.append(el("section", { class: "card leaders" }, content));
}

function chooser(rounds, chosen) {
  const listed = rounds.some(({ id }) => id === chosen) ? rounds : [{ id: chosen }, ...rounds];
  const option = ({ id, title, day }) =>
    el("option", { value: id, selected: id === chosen }, safeText(day ? id : (title ?? id)));
  const onchange = ({ target }) => location.assign(`#leaders/${target.value}`);
  return el("select", { "aria-label": "Round", onchange }, listed.map(option));
}

function aboutField(field) {
  const meaning = "Solver points measure how far a game’s moves agree with the solver’s.";
  if (!field) return `${meaning} The round has too few players to compare them with.`;
  const { players, median, high } = field;
  const most = `Nine in ten of the first ${formatNumber(players)} players have at most ${high}`;
  return `${meaning} ${most}, which is marked on each bar. Their median is ${median}.`;
}

function columns(field, leaders) {
  const top = Math.max(field?.high ?? 1, ...leaders.map(({ points }) => points ?? 0));
  const who = ({ player, name, entry, signals }) => [
    playerLink(player, name, entry),
    signals.map((kind) => [" ", badge(kind, "bad")]),
  ];
  return [
    ["Rank", ({ rank }) => formatNumber(rank), "number"],
    ["Player", who],
    ["Score", ({ score }) => formatNumber(score), "number"],
    ["Solver points", (leader) => pointsBar(leader, field, top), "points"],
  ];
}

function pointsBar({ points, times_the_field: times }, field, top) {
  if (points === null) return el("small", { class: "muted" }, "not screened yet");
  const bar = el("div", { class: field ? "bar with-field" : "bar" });
  bar.style.setProperty("--own", Math.max(points, 0) / top);
  bar.style.setProperty("--field", (field?.high ?? 0) / top);
  const ratio =
    times !== null && el("small", { class: "muted" }, `${times.toFixed(1)} × the field`);
  return [points.toFixed(1), " ", ratio, bar];
}
