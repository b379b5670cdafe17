// The moderators' console: it asks for a key, and then shows the cases.

import { requireSupport } from "../browser-support.js";
import { el, fill } from "../dom.js";
import { sentence } from "../format.js";
import { errorNotice } from "../widgets.js";
import { forgetKey, hasKey, saveKey } from "./api.js";
import { Frame } from "./frame.js";

const root = document.querySelector("main");

async function openCases() {
  const frame = new Frame(leave);
  try {
    requireSupport();
    await frame.start(root);
  } catch (error) {
    frame.stop();
    if (error.code === "bad_token") leave("That key is unknown, or has been revoked.");
    else askForKey(sentence(error.message));
  }
}

function leave(problem) {
  forgetKey();
  askForKey(problem);
}

function askForKey(problem) {
  const key = el("input", {
    type: "password",
    required: true,
    pattern: "[ -~]+",
    title: "A key has only Latin letters, digits and signs",
    autocomplete: "current-password",
  });
  function onsubmit(event) {
    event.preventDefault();
    saveKey(key.value.trim());
    openCases();
  }
  fill(
    root,
    el(
      "form",
      { class: "card key-form", onsubmit },
      el("h1", { class: "brand" }, "Moderation"),
      problem && errorNotice(problem),
      el("label", {}, "Your moderator’s key", key),
      el("p", { class: "muted" }, "The operator issues it. All that you do is logged under it."),
      el("button", { class: "primary" }, "Open the cases"),
    ),
  );
  key.focus();
}

// A held Enter would press Undo again and again, or confirm a question as soon as it opens.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

if (hasKey()) openCases();
else askForKey();
