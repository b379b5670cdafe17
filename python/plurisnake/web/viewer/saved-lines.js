// The user's own lines for one replay, in localStorage. Each is its first step and its moves.

import { readStored, writeStored } from "../storage.js";

const textOf = ({ from, frames }) =>
  [from, ...frames.slice(from).map(({ move }) => move)].join(" ");

export class SavedLines {
  #key;

  constructor(fingerprint) {
    this.#key = `plurisnake:lines:${fingerprint}`;
  }

  /** Each is `{from, moves}`. */
  read() {
    return this.#texts()
      .map((text) => text.split(" "))
      .map(([from, ...moves]) => ({ from: Number(from), moves }));
  }

  /** Changes only the lines named, so that another tab's lines are kept. */
  update({ added = [], removed = [] }) {
    const texts = new Set(this.#texts());
    for (const line of removed) texts.delete(textOf(line));
    for (const line of added) texts.add(textOf(line));
    writeStored(this.#key, texts.size ? [...texts] : null);
  }

  #texts() {
    return [readStored(this.#key)].flat().filter((text) => typeof text === "string");
  }
}
