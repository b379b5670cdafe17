// The URL's fragment holds a move (`#12`), whole games (`#game=…&move=12`) or `#practice=snake`. A
// game is its replay, gzipped, in URL-safe Base64.

import { gzip, toBase64Url } from "../bytes.js";
import { el } from "../dom.js";
import { copyButton, openDialog } from "../widgets.js";

/** False in a notebook's srcdoc iframe, which has no URL. */
export const hasAddress = location.protocol !== "about:";

export const encodeGame = async (bytes) => toBase64Url(await gzip(bytes));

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
    el("div", { class: "link-field" }, field, copyButton(field)),
  ];
}

/**
 * Opens a dialog with a link that carries the replays to the page at `base`. Unless `ownStep` is
 * false, it also has a link to that move on this page.
 */
export async function openLinks(ownStep, base, replays, step) {
  const games = await Promise.all(replays.map(encodeGame));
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
