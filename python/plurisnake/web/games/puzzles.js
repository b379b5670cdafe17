// Describes puzzles in words. The engine lists each game's options, so none is named here.

import { el } from "../dom.js";

export const describeGame = (engine, { game }) => engine.games.find(({ name }) => name === game);

export const puzzleLabel = ({ seed }) => (Number.isInteger(seed) ? `Seed ${seed}` : "Own board");

const spoken = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value));

/** The options that are not at their defaults, each `{help, value, words}`. */
export function changedOptions(engine, puzzle) {
  return describeGame(engine, puzzle)
    .options.filter((option) => (puzzle[option.key] ?? option.default) !== option.default)
    .map(({ key, help }) => {
      const value = spoken(puzzle[key]);
      return { help, value, words: `${key.replaceAll("_", " ")} ${value}` };
    });
}

export function optionBadges(engine, puzzle) {
  const badge = ({ help, words }) => el("span", { class: "badge", title: help }, words);
  return el("span", { class: "changed-options" }, changedOptions(engine, puzzle).map(badge));
}
