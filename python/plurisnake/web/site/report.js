// Reports a player or a game to the moderators.

import { el } from "../dom.js";
import { form, openSmallDialog } from "./forms.js";
import { client, note } from "./site.js";

const LONGEST_REASON = 500;

export function connectReportButtons() {
  for (const control of document.querySelectorAll("[data-report]")) {
    control.addEventListener("click", () => openReport(JSON.parse(control.dataset.report)));
  }
}

function openReport(subject) {
  async function send(reason) {
    await client.report({ ...subject, reason });
    fields.replaceWith(el("p", { class: "notice good", role: "status" }, "Your report is sent."));
  }
  const fields = form("What is wrong", "Send", send, { maxlength: LONGEST_REASON });
  openSmallDialog("Report", note("Only the moderators see it. The player is not told."), fields);
}
