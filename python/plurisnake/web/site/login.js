// Identifies the player, or shows the sign-up and login forms.

import { download, el } from "../dom.js";
import { button, copyButton } from "../widgets.js";
import { form } from "./forms.js";
import { actions, client, data, note, playerId, showPanel } from "./site.js";

/** Whether this browser has had a player who has not logged out. */
const remembersPlayer = () => client.memory.get("player") !== null;

/** The player who is logged in, or null. A first visit needs no request. */
export async function currentPlayer() {
  const mayBeKnown = playerId() !== null || data.login === "host" || remembersPlayer();
  return mayBeKnown ? client.me() : null;
}

/**
 * A guest's cookie would replace that of a player whom the server may know again later. Only a
 * guest who has ended no game has nothing to lose, and the server deletes those in time.
 */
export function mayBecomeGuest() {
  const isIdle = client.memory.get("idle-guest") === client.memory.get("player")?.id;
  return data.login === "signup" && (!remembersPlayer() || isIdle);
}

export const markActive = () => client.memory.set("idle-guest", null);

/** Whether the player is a guest who was made in this browser, and has seen no recovery code. */
export const isGuest = (id) => client.memory.get("guest") === id;

export function forgetGuest() {
  client.memory.set("guest", null);
  markActive();
}

export async function becomeGuest() {
  const { id, name } = await client.signUp(undefined, { waitForCookie: false });
  client.memory.set("guest", id);
  client.memory.set("idle-guest", id);
  return { id, name };
}

/** Shows the forms, and resolves to the player once they are in. `offer` is shown under them. */
export async function logIn(main, offer) {
  await showRecoveryCode(main, await ask(main, offer));
  return client.player;
}

/** Resolves once the player has saved the code that came with their account, if one did. */
export function showRecoveryCode(main, { recovery_code: code }) {
  return new Promise((resolve) => {
    if (!code) return resolve();
    const onward = button(null, "I have saved it", resolve, "primary");
    showPanel(main, "Save your recovery code", recoveryCode(code), onward);
    onward.focus();
  });
}

export function recoveryCode(code) {
  forgetGuest();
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

/** `done` takes the account. */
export const codeForm = (done) => [
  note("Type a code from Link a device on your account's page, your recovery code, or a token."),
  form("Your code", "Log in", (typed) => enter(typed).then(done)),
];

function ask(main, offer) {
  return new Promise((resolve) => {
    const byName = form("Your name", "Sign up", (name) => client.signUp(name).then(resolve));
    const hostLogin =
      data.loginUrl && el("a", { class: "button primary", href: data.loginUrl }, "Log in");
    const isOpen = remembersPlayer() || location.hash === "#log-in";
    const ways = {
      signup: [
        "Pick a name",
        remembersPlayer() && el("p", { class: "notice warn" }, "This browser has been logged out."),
        note("It is shown beside your scores. There is no password: this browser remembers you."),
        byName,
        el(
          "details",
          { open: isOpen },
          el("summary", {}, "I already have a name"),
          codeForm(resolve),
        ),
      ],
      token: ["Log in", el("p", {}, "Sign-up is closed here."), hostLogin, codeForm(resolve)],
      host: [
        "Log in first",
        hostLogin
          ? [note("Ranked games are played with your account on this site."), hostLogin]
          : [
              note("Log in to this site, and then come back to this page."),
              el("a", { class: "button primary", href: "/" }, "Go to the site"),
            ],
      ],
    };
    showPanel(main, ...ways[data.login], offer);
    main.querySelector(isOpen ? "#your-code" : "input")?.focus();
  });
}

/** A token starts with a player id and a dot. Codes never do. */
const enter = (typed) => (/^\d+\./.test(typed) ? client.useToken(typed) : client.logIn(typed));
