// Renders a case: the player, their open flags and reports, and their history.

import { el } from "../dom.js";
import { formatNumber, plural, safeText, sentence } from "../format.js";
import { iconButton } from "../widgets.js";
import { aboutMember } from "./group.js";
import { badge, card, playerLink, stateBadge, when } from "./parts.js";

/** The entries that open flags and reports refer to, highest priority first. */
export function suspectEntries({ flags, reports, player }) {
  const flagged = flags.filter(({ round }) => round).map(({ entry }) => entry);
  const reported = reports.map(({ entry, round }) => entry ?? bestIn(player, round));
  return [...new Set([...flagged, ...reported])].filter(Boolean);
}

function bestIn({ entries }, round) {
  const played = entries.filter((entry) => entry.round === round);
  return played.toSorted((one, other) => other.score - one.score)[0]?.id;
}

/** How far a flag is over its threshold. One raised on other evidence may be under it. */
function strengthOf({ bits, points, threshold }) {
  const times = (bits ?? points) / threshold;
  return threshold > 0 && times >= 1 && ` That is ${times.toFixed(1)} times the threshold.`;
}

/** `shown` is the id of the entry in the viewer, or the refusal there. */
export function caseHeader({ case: open, player }, shown, { press }) {
  const choice = (key, label, kind, enabled) =>
    el(
      "button",
      { type: "button", class: kind, disabled: !enabled, onclick: () => press(key) },
      label,
      el("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
    );
  const stake = open?.rank && `rank ${formatNumber(open.rank)} in ${open.round}`;
  const others = open?.group.length && `one line with ${plural(open.group.length, "other")}`;
  const facts = [`Player ${player.id}`, open ? stake : "no open case", others];
  return [
    el(
      "div",
      {},
      el(
        "h2",
        {},
        el("bdi", {}, safeText(player.name)),
        player.banned && badge("banned", "bad"),
        open?.held > 0 && badge(`${open.held} held`, "warn"),
      ),
      el("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    ),
    el(
      "div",
      { class: "actions" },
      choice("c", "Clear", "good", open),
      choice("h", "Hide", "warn", Number.isInteger(shown)),
      choice("x", player.banned ? "Lift the ban" : "Ban", "bad", true),
    ),
  ];
}

/** Returns the cards of what is open, and those of the player's past. */
export function playerFile({ flags, reports, group, copied, player }, shown, { show, take }) {
  const entryLink = (id, text = `entry ${id}`) =>
    el("button", { type: "button", class: "link", onclick: () => show(id) }, text);
  const step = (icon, verb, id, title) => iconButton(icon, title, () => take({ verb, id }, title));
  const item = (entry, heading, text, control) =>
    el(
      "li",
      { "aria-current": entry && entry === shown && "true" },
      el("div", {}, el("p", {}, heading), el("p", { class: "muted" }, text)),
      control,
    );

  const flagItem = ({ id, entry, kind, round, evidence }) =>
    item(
      entry,
      [badge(kind, "bad"), " ", round ? entryLink(entry) : "an erased entry"],
      [
        sentence(safeText(evidence.message ?? "")),
        strengthOf(evidence),
        evidence.earlier_player && [" ", playerLink(evidence.earlier_player, "The other player")],
      ],
      step("cross", "dismiss", id, `Dismiss flag ${id}`),
    );
  const reportItem = ({ id, entry, reporter, reporter_name, reason }) =>
    item(
      entry,
      [
        badge("report"),
        " by ",
        playerLink(reporter, reporter_name),
        entry && [", ", entryLink(entry)],
      ],
      el("bdi", {}, safeText(reason.replace(/\s+/g, " "))),
      step("cross", "close-report", id, `Close report ${id}`),
    );
  const memberItem = (member) =>
    item(null, playerLink(member.player, member.name), aboutMember(member));
  const copiedItem = ({ player, name, dismissed, evidence }) =>
    item(
      evidence.earlier,
      [entryLink(evidence.earlier), " was sent again by ", playerLink(player, name)],
      dismissed ? "That flag was dismissed." : "A copier can also arrive first.",
    );
  const entryRow = ({ id, round, score, state, offline }) => {
    const own = player.flags.filter(({ entry }) => entry === id);
    const notes = own.map(({ kind, dismissed }) => [el(dismissed ? "s" : "span", {}, kind), " "]);
    return el(
      "tr",
      { "aria-current": id === shown && "true" },
      el("td", {}, entryLink(id, round), el("small", {}, offline && "offline ", notes)),
      el("td", {}, stateBadge(state)),
      el("td", { class: "number" }, formatNumber(score)),
      el(
        "td",
        {},
        state === "hidden"
          ? step("undo", "restore", id, `Restore entry ${id}`)
          : step("cross", "hide", id, `Hide entry ${id}`),
      ),
    );
  };
  const actionItem = ({ at, moderator, verb, subject, reason }) =>
    item(null, `${safeText(moderator)}: ${verb} ${subject}`, `${when(at)} · ${safeText(reason)}`);

  const rounds = new Set(player.entries.map(({ round }) => round)).size;
  const about = [
    `Joined ${when(player.joined_at)}`,
    plural(rounds, "round"),
    player.user && `user ${safeText(player.user)}`,
  ];
  const open = [
    list("Open against them", [...flags.map(flagItem), ...reports.map(reportItem)]),
    list("Sent the same line", group.map(memberItem)),
    list("Named as a source", copied.map(copiedItem)),
  ];
  const past = [
    card(
      "History",
      el("p", { class: "muted" }, about.filter(Boolean).join(" · ")),
      el("table", {}, el("tbody", {}, player.entries.map(entryRow))),
    ),
    list("What moderators did", player.actions.map(actionItem)),
  ];
  return { open, past };
}

const list = (title, items) => items.length > 0 && card(title, el("ul", {}, items));
