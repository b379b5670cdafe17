// Each day's players, tickets, scores and refusals, as plots and as a table.

import { el, fill, svg } from "../dom.js";
import { formatNumber } from "../format.js";
import { get } from "./api.js";
import { card, table } from "./parts.js";

const COUNTS = [
  ["Players", "players"],
  ["Returning", "returning"],
  ["Tickets", "tickets"],
  ["Scores", "scores"],
];
// Lines differ in their dashes too, for those who cannot tell the colours apart.
const STYLES = ["first", "second", "third", "fourth"];
const UNIT_BOX = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export async function showCounts(root) {
  const { days } = await get("stats");
  const counted = COUNTS.map(([name, key]) => ({ name, values: days.map((day) => day[key]) }));
  const refused = refusalSeries(days);
  const columns = [
    ["Day (UTC)", ({ day }) => day, "day"],
    ...COUNTS.map(([name, key]) => [name, (day) => formatNumber(day[key]), "number"]),
    ["Refusals", ({ refusals }) => Object.entries(refusals).map(refusalCount), "refusals"],
  ];
  fill(
    root,
    el("header", {}, el("h2", {}, "Daily counts")),
    el(
      "div",
      { class: "plots" },
      card("Play", plot(days, counted)),
      card("Refusals", refused.length ? plot(days, refused) : el("p", { class: "muted" }, "None.")),
    ),
    el("section", { class: "card counts", tabindex: 0 }, table(columns, days.toReversed())),
  );
}

const refusalCount = ([code, count]) => el("div", {}, `${formatNumber(count)} ${code}`);

/** The codes with the highest peaks, since a jump is the thing to see. The rest share a line. */
function refusalSeries(days) {
  const codes = new Set(days.flatMap(({ refusals }) => Object.keys(refusals)));
  const series = [...codes]
    .map((name) => ({ name, values: days.map(({ refusals }) => refusals[name] ?? 0) }))
    .toSorted((one, other) => Math.max(...other.values) - Math.max(...one.values));
  if (series.length <= STYLES.length) return series;
  const rest = series.splice(STYLES.length - 1);
  const values = days.map((_, day) => sum(rest.map((each) => each.values[day])));
  return [...series, { name: "other codes", values }];
}

function plot(days, series) {
  const top = Math.max(1, ...series.flatMap(({ values }) => values));
  const y = (value) => 100 - (100 * value) / top;
  const curve = ({ values }, place) => {
    // A single day is a level line.
    const drawn = values.length > 1 ? values : [...values, ...values];
    const points = drawn.map((value, day) => `${(100 * day) / (drawn.length - 1)},${y(value)}`);
    return svg("polyline", { class: STYLES[place], points: points.join(" ") });
  };
  const legend = series.map(({ name }, place) => el("bdi", { class: STYLES[place] }, name));
  const summary = `${series.map(({ name }) => name).join(", ")} by day. The table has the figures.`;
  return el(
    "figure",
    { class: "plot" },
    el("figcaption", {}, legend),
    el(
      "div",
      { class: "plot-area" },
      el("span", { class: "plot-top", "aria-hidden": "true" }, formatNumber(top)),
      svg("svg", { ...UNIT_BOX, role: "img", "aria-label": summary }, series.map(curve)),
    ),
    el("footer", { class: "muted" }, el("span", {}, days[0].day), el("span", {}, "today")),
  );
}
