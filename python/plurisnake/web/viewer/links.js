// What an address can hold after its `#`: a move as in `#12`, whole games as in `#game=…&move=12`,
// or `#practice=snake`. A game is its replay, gzipped, in Base64 for URLs.

import { gzip, toBase64Url } from "../bytes.js";
import { el } from "../dom.js";
import { copyButton, openDialog } from "../widgets.js";

/** A notebook's frame has no address. */
export const hasAddress = location.protocol !== "about:";

export const pack = async (bytes) => toBase64Url(await gzip(bytes));

export function readFragment(fragment) {
  const keys = new URLSearchParams(fragment.slice(1));
  const move = keys.get("move") ?? fragment.slice(1);
  const step = /^\d+$/.test(move) ? Number(move) : 0;
  return { games: keys.getAll("game"), step, practice: keys.get("practice") };
}

export function fragmentOf(games, step) {
  if (!games.length) return `#${step}`;
  return `#${games.map((game) => `game=${game}`).join("&")}${step ? `&move=${step}` : ""}`;
}

function linkField(label, value, note) {
  const field = el("input", { readonly: true, value, "aria-label": label });
  return [
    el("h3", {}, label),
    el("p", { class: "muted" }, note),
    el("div", { class: "address" }, field, copyButton(field)),
  ];
}

/**
 * Offers a link that carries the replays to the page at `base` and, unless `ownStep` is false, one
 * to this page's move.
 */
export async function openLinks(ownStep, base, replays, step) {
  const games = await Promise.all(replays.map(pack));
  const whole = new URL(fragmentOf(games, step), new URL(base, location.href));
  const isPrivate = ["", "127.0.0.1", "localhost"].includes(whole.hostname);
  const note = isPrivate
    ? "This page is on your own machine. For a friend, put the part from the # on after the address of a leaderboard's viewer, or of any exported page on the web."
    : "The game is in the link itself, so nothing is uploaded.";
  openDialog(
    `Link to move ${step}`,
    ownStep !== false &&
      linkField(
        "Address",
        new URL(`#${ownStep}`, location.href).href,
        `This page, at move ${ownStep}.`,
      ),
    linkField("Link with the whole game", whole.href, note),
  );
}
