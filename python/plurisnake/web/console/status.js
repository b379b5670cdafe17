// The line that says what an action did, or why it failed.

import { el, fill } from "../dom.js";
import { sentence } from "../format.js";

export class Status {
  element = el("p", { class: "status", role: "status" });

  #onBadKey;

  constructor(onBadKey) {
    this.#onBadKey = onBadKey;
  }

  /** Runs an action, after clearing the previous action's error. */
  async try(action) {
    this.element.querySelector(".bad")?.remove();
    try {
      await action();
    } catch (error) {
      if (!error.code) throw error;
      if (error.code === "bad_token") this.#onBadKey();
      else this.say(sentence(error.message), "bad");
    }
  }

  say(text, tone = "", ...more) {
    fill(this.element, el("span", { class: `notice ${tone}` }, text), more);
    this.element.scrollIntoView({ block: "nearest" });
  }
}
