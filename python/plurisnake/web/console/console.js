// The moderators' console: it asks for a key, and then shows the desk.

import { el, fill } from "../dom.js";
import { errorNotice } from "../widgets.js";
import { sentence } from "../words.js";
import { forgetKey, hasKey, keepKey } from "./api.js";
import { Desk } from "./desk.js";

const root = document.querySelector("main");

async function openDesk() {
  const desk = new Desk(leave);
  try {
    await desk.start(root);
  } catch (error) {
    desk.stop();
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
    keepKey(key.value.trim());
    openDesk();
  }
  fill(
    root,
    el(
      "form",
      { class: "card door", onsubmit },
      el("h1", { class: "brand" }, "Moderation"),
      problem && errorNotice(problem),
      el("label", {}, "Your moderator’s key", key),
      el("p", { class: "muted" }, "The operator issues it. All that you do is logged under it."),
      el("button", { class: "primary" }, "Open the cases"),
    ),
  );
  key.focus();
}

if (hasKey()) openDesk();
else askForKey();
