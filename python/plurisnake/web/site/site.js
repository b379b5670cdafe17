// Shared by every leaderboard page: the client, the server's data and the server's clock.

import { setSolverPolicy } from "../analysis-policy.js";
import { el, fill } from "../dom.js";
import { Leaderboard } from "../engine/leaderboard.js";
import { sentence } from "../format.js";
import { audience } from "../viewer/audience.js";
import { button, errorNotice } from "../widgets.js";

/** This file is served three folders below the leaderboard's root, whatever its mount prefix. */
export const client = new Leaderboard(new URL("../../../", import.meta.url), { cookie: true });
export const siteUrl = (path) => new URL(path, client.url);
export const data = JSON.parse(document.querySelector("#data").textContent);

const LONGEST_ROUND_TRIP_MS = 5000;

audience.seesEvidence = false;

// The solver runs only on a board that the server knows as a closed round's.
setSolverPolicy(async ({ puzzle: { game }, board }) => {
  const response = await fetch(siteUrl(`solvable?${new URLSearchParams({ game, board })}`));
  if (!response.ok) throw new Error("the leaderboard did not say whether this round has closed");
  return response.json();
});

const sinceAsked =
  performance.now() - (performance.getEntriesByType("navigation")[0]?.requestStart ?? 0);
let serverIsAhead = data.now * 1000 - (Date.now() - sinceAsked);

/** Takes the time from a response. Returns false if that came too late to tell the time. */
export function setServerTime(now, askedAt) {
  if (Math.abs(Date.now() - askedAt) > LONGEST_ROUND_TRIP_MS) return false;
  serverIsAhead = Date.parse(now) - Date.now();
  return true;
}

/** Uses the server's clock, since the device's may be wrong. A null time is infinitely far off. */
export const millisecondsUntil = (time) =>
  time === null ? Infinity : Date.parse(time) - (Date.now() + serverIsAhead);

/** The logged-in player's id, or null. The server does not know it if cookies are blocked. */
export const playerId = () => data.reader ?? (client.token ? client.player?.id : null) ?? null;

/** A copy of what the server put in a `<template>`. */
export const fromTemplate = (id) => document.getElementById(id).content.cloneNode(true);

export const note = (...words) => el("p", { class: "muted" }, words);
export const actions = (...controls) => el("div", { class: "actions" }, controls);
export const link = (path, label, kind = "") =>
  el("a", { class: `button ${kind}`, href: siteUrl(path) }, label);
export const errorMessage = ({ message }) => errorNotice(sentence(message));

export function showPanel(main, title, ...content) {
  fill(main, el("section", { class: "card panel" }, el("h1", {}, title), content));
}

/** Runs a page's script on its `<main>`, and offers to try again when it fails. */
export async function runPage(page) {
  const main = document.querySelector("main");
  try {
    await syncLogin();
    await page(main);
  } catch (error) {
    if (error.code === "banned") return showBan(main);
    showPanel(
      main,
      "That did not work",
      errorMessage(error),
      button(null, "Try again", () => location.reload()),
    );
  }
}

function showBan(main) {
  const words = `To appeal, write to ${data.appeals ?? "the people who run this site."}`;
  showPanel(main, "A moderator has banned you", el("p", {}, words), link("account", "Your data"));
}

/** Moves a stored token into the cookie, and updates the client's player to match the server's. */
async function syncLogin() {
  const hadToken = client.token !== null;
  if (!hadToken && (data.reader === null || data.reader === client.player?.id)) return;
  // Show the page even if this request fails.
  const player = await client.me().catch(() => null);
  if (hadToken && player && !client.token && player.id !== data.reader) await reload();
}

/** Reloads the page. The promise never settles, so that callers stop here. */
export function reload() {
  location.reload();
  return new Promise(() => {});
}
