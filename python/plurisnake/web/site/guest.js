// Asks a guest for a name, and then offers their recovery code.

import { el, fill } from "../dom.js";
import { button } from "../widgets.js";
import { asyncButton, form } from "./forms.js";
import { recoveryCode } from "./login.js";
import { client, note } from "./site.js";

export function nameRequest() {
  async function offerCode() {
    const code = await client.newRecoveryCode();
    const greeting = [
      "You are ranked as ",
      el("strong", {}, el("bdi", {}, client.player.name)),
      ".",
    ];
    const saved = button(null, "I have saved it", () => fill(section, el("p", {}, greeting)));
    fill(section, el("p", {}, greeting, " Save your recovery code."), recoveryCode(code), saved);
    saved.focus();
  }
  const section = el(
    "section",
    { class: "name-request stack", "aria-label": "Take a name" },
    form("Your name", "Save", (name) => client.rename(name).then(offerCode)),
    note("It is shown beside your scores. There is no password."),
    asyncButton(`Stay ${client.player.name}`, offerCode, "quiet"),
  );
  return section;
}
