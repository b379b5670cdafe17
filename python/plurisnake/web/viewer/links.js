// The URL's fragment holds a move (`#12`), whole games (`#game=…&move=12`) or `#practice=snake`. A
// game is its replay, gzipped, in URL-safe Base64.

import { gzip, toBase64Url } from "../bytes.js";
import { el } from "../dom.js";
import { loadEngine, replayOf } from "../wasm.js";
import { copyButton, openDialog } from "../widgets.js";

/** False in a notebook's srcdoc iframe, which has no URL. */
export const hasAddress = () => location.protocol !== "about:";

/** Encodes a replay for a link. Its `meta`, `ticket` and unknown keys are private, and left out. */
export async function encodeGame(bytes) {
  const engine = await loadEngine();
  const { puzzle, moves, score, times, checks, player } = engine.contents(bytes);
  const shared = replayOf(puzzle, moves, { score, times, checks, player });
  return toBase64Url(await gzip(engine.convert(shared, "msgpack")));
}

/** Undoes what mail and chat do to a link: escaping it, wrapping it, and adding punctuation. */
const repair = (text) =>
  text
    .replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/&(?:amp;|#38;)+/gi, "&")
    .replace(/\s+/g, "")
    .replace(/([\w=-])[^\w=-]+$/, "$1");

/** `step` is null if the link names a move that is not a number. */
export function readFragment(fragment) {
  const text = repair(fragment.slice(1));
  const pairs = text.split(/[&?]/).map((pair) => pair.split("="));
  const valuesOf = (name) => pairs.filter(([key]) => key === name).map(([, value = ""]) => value);
  const [move = /^\d/.test(text) ? text : "0"] = valuesOf("move");
  return {
    games: valuesOf("game"),
    step: /^\d+$/.test(move) ? Number(move) : null,
    practice: valuesOf("practice")[0]?.toLowerCase(),
  };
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
    : "The link holds the moves, their times and the player’s name. Nothing is uploaded.";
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
