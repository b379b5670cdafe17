// Asking for a line of text, and showing the log.

import { el } from "../dom.js";
import { safeText, sentence } from "../format.js";
import { button, openDialog } from "../widgets.js";
import { get } from "./api.js";
import { when } from "./parts.js";

const LONGEST_ANSWER = 500;

/** Returns the typed text, or null if the dialog was closed. `value` is the default. */
export function ask({ title, text, moreFields, label, value = "" }) {
  const input = el("input", {
    value,
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_ANSWER,
    autocapitalize: "none",
  });
  const form = el(
    "form",
    { method: "dialog", class: "question" },
    text && el("p", {}, text),
    moreFields,
    el("label", {}, label, input),
    el("button", { class: "primary", value: "yes" }, "Confirm"),
  );
  const dialog = openDialog(title, form);
  input.focus();
  input.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? input.value.trim() : null));
  });
}

export async function openLog(openCase) {
  const rows = el("tbody");
  const older = button(null, "Older", () =>
    addPage().catch((error) => older.replaceWith(sentence(error.message))),
  );
  let query = {};

  async function addPage() {
    older.disabled = true;
    const { actions, next_cursor } = await get("actions", query);
    rows.append(...actions.map(row));
    query = { cursor: next_cursor };
    Object.assign(older, { disabled: false, hidden: next_cursor === null });
  }

  function row({ at, moderator, verb, subject, player, reason }) {
    const did = `${verb} ${safeText(subject)}`;
    const open = () => {
      dialog.close();
      openCase(player);
    };
    const cells = [when(at), safeText(moderator), player ? button(null, did, open, "link") : did];
    return el(
      "tr",
      {},
      [...cells, safeText(reason)].map((cell) => el("td", {}, cell)),
    );
  }

  await addPage();
  const headings = ["When (UTC)", "Who", "Did", "Why"].map((text) => el("th", {}, text));
  const table = el("table", { class: "log" }, el("thead", {}, el("tr", {}, headings)), rows);
  const dialog = openDialog("The log", table, older);
}
