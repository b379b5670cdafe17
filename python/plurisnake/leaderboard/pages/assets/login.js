// Finds out who is playing, and asks when nobody is known.

import { el, fill } from "../web/dom.js";
import { call, recall, remember } from "./api.js";

export function problem({ message }) {
  return el("p", { class: "notice bad", role: "alert" }, `${message[0].toUpperCase()}${message.slice(1)}.`);
}

export function showPanel(main, title, ...content) {
  fill(main, el("section", { class: "card panel" }, el("h1", {}, title), content));
}

/** Runs a page, and offers to try again when it fails. */
export function runPage(page) {
  const main = document.querySelector("main");
  return page(main).catch((error) => {
    showPanel(main, "That did not work", problem(error), el("button", { onclick: () => runPage(page) }, "Try again"));
  });
}

/** Gives the player, `{id, name, token}`, once there is one. */
export async function logIn(main) {
  const player = (await knownPlayer(main)) ?? (await ask(main));
  remember("player", player);
  return player;
}

async function knownPlayer(main) {
  const remembered = recall("player");
  if (!remembered?.token && main.dataset.login !== "host") return null;
  try {
    return { ...remembered, ...(await call("GET", "v1/players/me")) };
  } catch (error) {
    if (error.status === 401) return null;
    throw error;
  }
}

function ask(main) {
  return new Promise((resolve) => {
    const byName = form("Your name", "Sign up", async (name) => resolve(await call("POST", "v1/players", { name }, null)));
    const byToken = form("Your token", "Log in", async (token) => {
      resolve({ token, ...(await call("GET", "v1/players/me", undefined, encodeURIComponent(token))) });
    });
    const note = (text) => el("p", { class: "muted" }, text);
    const ways = {
      signup: [
        "Pick a name",
        note("It is shown beside your scores. There is no password: this browser remembers you."),
        byName,
        el("details", {}, el("summary", {}, "I have a token"), byToken),
      ],
      token: ["Log in", note("Sign-up is closed here. If you have been given a token, enter it."), byToken],
      host: ["Log in first", note("Log in to this site, and then come back to this page.")],
    };
    showPanel(main, ...ways[main.dataset.login]);
    main.querySelector("input")?.focus();
  });
}

function form(label, action, send) {
  const id = label.toLowerCase().replace(" ", "-");
  const input = el("input", { id, required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const button = el("button", { class: "primary" }, action);
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    await send(input.value.trim()).catch((error) => fill(node, fields, problem(error)));
    button.disabled = false;
    input.focus();
  }
  const fields = [el("label", { for: id }, label), input, button];
  const node = el("form", { onsubmit }, fields);
  return node;
}
