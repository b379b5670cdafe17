// Forms, buttons and dialogs whose action calls the server and may fail.

import { el, fill } from "../dom.js";
import { button, openDialog } from "../widgets.js";
import { actions, errorMessage } from "./site.js";

/** A form of one field. `send` takes what was typed. */
export function form(label, verb, send, attributes = {}) {
  const id = label.toLowerCase().replaceAll(" ", "-");
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = el("input", { id, required: true, ...plain, ...attributes });
  const submit = el("button", { class: "primary" }, verb);
  const fields = [el("label", { for: id }, label), input, submit];
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    await send(input.value.trim()).catch((error) => fill(node, fields, errorMessage(error)));
    submit.disabled = false;
    input.focus();
  }
  const node = el("form", { class: "one-field", onsubmit }, fields);
  return node;
}

/** A button that is disabled while `act` runs, and shows its failure in a dialog. */
export function asyncButton(label, act, kind) {
  async function run() {
    control.disabled = true;
    await act().catch((error) => openDialog("That did not work", errorMessage(error)));
    control.disabled = false;
  }
  const control = button(null, label, run, kind);
  return control;
}

export function openSmallDialog(title, ...content) {
  const dialog = openDialog(title, el("div", { class: "stack" }, content));
  dialog.classList.add("small");
  return dialog;
}

/** Whether the player agrees to something that cannot be undone. */
export function askToConfirm(title, warning, verb) {
  return new Promise((resolve) => {
    const answer = (label, value, kind) => button(null, label, () => dialog.close(value), kind);
    const answers = actions(answer(verb, "yes", "danger"), answer("Cancel", "no"));
    const dialog = openSmallDialog(title, el("p", {}, warning), answers);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
