// What every page of the leaderboard starts from: the client, the server's data and its clock.

import { el, fill } from "../dom.js";
import { Leaderboard } from "../engine/leaderboard.js";
import { button, errorNotice } from "../widgets.js";
import { sentence } from "../words.js";

/** This file lies three folders below the leaderboard's first page, whatever its prefix. */
export const board = new Leaderboard(new URL("../../../", import.meta.url), { cookie: true });
export const address = (path) => new URL(path, board.url);
export const data = JSON.parse(document.querySelector("#data").textContent);

const sinceAsked =
  performance.now() - (performance.getEntriesByType("navigation")[0]?.requestStart ?? 0);
const serverIsAhead = data.now * 1000 - (Date.now() - sinceAsked);

/** By the server's clock, since a device's may be wrong. Nothing ends a time that is null. */
export const millisecondsUntil = (time) =>
  time === null ? Infinity : Date.parse(time) - (Date.now() + serverIsAhead);

/** The player's id or null. Where cookies are barred, the server does not know it. */
export const readerId = () => data.reader ?? (board.token ? board.player?.id : null) ?? null;

/** A copy of what the server put in a `<template>`. */
export const prepared = (id) => document.getElementById(id).content.cloneNode(true);

export const note = (...words) => el("p", { class: "muted" }, words);
export const actions = (...controls) => el("div", { class: "actions" }, controls);
export const link = (path, label, kind = "") =>
  el("a", { class: `button ${kind}`, href: address(path) }, label);
export const problem = ({ message }) => errorNotice(sentence(message));

export function showPanel(main, title, ...content) {
  fill(main, el("section", { class: "card panel" }, el("h1", {}, title), content));
}

/** Runs a page's script on its `<main>`, and offers to try again when it fails. */
export async function runPage(page) {
  const main = document.querySelector("main");
  try {
    await settleLogin();
    await page(main);
  } catch (error) {
    showPanel(
      main,
      "That did not work",
      problem(error),
      button(null, "Try again", () => location.reload()),
    );
  }
}

/** Moves a token from storage into the cookie, and brings the client to the server's view. */
async function settleLogin() {
  const hadToken = board.token !== null;
  if (!hadToken && (data.reader === null || data.reader === board.player?.id)) return;
  // A page that cannot ask is still worth showing.
  const player = await board.me().catch(() => null);
  if (hadToken && player && !board.token && player.id !== data.reader) await reload();
}

/** It never settles, so that nothing more is done on the page that is leaving. */
export function reload() {
  location.reload();
  return new Promise(() => {});
}
