// Finds a player by their name, by the backend's user id, or by their own id.

import { el } from "../dom.js";
import { safeText } from "../format.js";
import { openDialog } from "../widgets.js";
import { ApiError, get } from "./api.js";
import { ask } from "./dialogs.js";

const NO_MATCH = ["not_found", "bad_request"];

/** Returns the player's id, or null if a dialog was closed. */
export async function findPlayer() {
  const label = "Their name, their user id at the backend, or # and their player id";
  const typed = await ask({ title: "Find a player", label });
  if (!typed) return null;
  const [byName, byUser] = await Promise.all([lookUp({ name: typed }), lookUp({ user: typed })]);
  const id = Number(typed.match(/^#(\d+)$/)?.[1]);
  const matches = [
    id && { id, words: `Player ${id}` },
    byName && { id: byName.id, words: `The player who is named ${safeText(byName.name)}` },
    byUser && { id: byUser.id, words: `${safeText(byUser.name)}, who has that user id` },
  ].filter(Boolean);
  if (!matches.length) {
    throw new ApiError({ code: "not_found", message: "no player has that name or user id" });
  }
  // Anyone can take another's user id as a name, so neither kind of match comes first.
  return new Set(matches.map((match) => match.id)).size > 1 ? choose(matches) : matches[0].id;
}

const lookUp = (query) =>
  get("players", query).catch((error) => {
    if (!NO_MATCH.includes(error.code)) throw error;
  });

function choose(matches) {
  const choices = matches.map(({ id, words }) => el("button", { value: id }, words));
  const form = el("form", { method: "dialog", class: "choices" }, choices);
  const dialog = openDialog("Which player?", form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(Number(dialog.returnValue) || null));
  });
}
