// Identifies the player, or shows the sign-up and login forms.

import { download, el } from "../dom.js";
import { button, copyButton } from "../widgets.js";
import { form } from "./forms.js";
import { actions, client, data, note, playerId, showPanel } from "./site.js";

/** Resolves to the player once they are logged in. `offer` is shown under the form. */
export async function logIn(main, offer) {
  const mayBeKnown = playerId() !== null || data.login === "host";
  const known = mayBeKnown ? await client.me() : null;
  if (known) return known;
  const { recovery_code: code } = await ask(main, offer);
  if (code) {
    await new Promise((resolve) => {
      const onward = button(null, "I have saved it", resolve, "primary");
      showPanel(main, "Save your recovery code", recoveryCode(code), onward);
      onward.focus();
    });
  }
  return client.player;
}

export function recoveryCode(code) {
  const shown = el("code", { class: "code" }, code);
  const text = `The recovery code of ${client.player.name} at ${client.url}\n${code}\n`;
  const save = () => download({ name: "plurisnake-recovery-code.txt", bytes: text });
  return [
    note(
      "It logs you in if you lose this browser. It works once, takes the place of any earlier one, and is not shown again.",
    ),
    shown,
    actions(copyButton(shown), button("download", "Download", save)),
  ];
}

function ask(main, offer) {
  return new Promise((resolve) => {
    const byName = form("Your name", "Sign up", (name) => client.signUp(name).then(resolve));
    const byCode = [
      note(
        "Type a code from Link a device on your account's page, your recovery code, or a token.",
      ),
      form("Your code", "Log in", (typed) => enter(typed).then(resolve)),
    ];
    const ways = {
      signup: [
        "Pick a name",
        note("It is shown beside your scores. There is no password: this browser remembers you."),
        byName,
        el("details", {}, el("summary", {}, "I already have a name"), byCode),
      ],
      token: ["Log in", el("p", {}, "Sign-up is closed here."), byCode],
      host: ["Log in first", note("Log in to this site, and then come back to this page.")],
    };
    showPanel(main, ...ways[data.login], offer);
    main.querySelector("input")?.focus();
  });
}

/** A token starts with a player id and a dot. Codes never do. */
const enter = (typed) => (/^\d+\./.test(typed) ? client.useToken(typed) : client.logIn(typed));
