// The viewer's page: the header, the verdicts, the theatre and the facts, and the keys.

import { el, fill } from "../dom.js";
import { openRules } from "../games/rules.js";
import { button, icon, isForeignKey, keyOf } from "../widgets.js";
import { hasAddress, shareStep, stepIn, writeAddress } from "./address.js";
import { openKeys, playbackKeys } from "./controls.js";
import { gameOf, lastStep } from "./line.js";
import { acceptFiles, invitation } from "./opener.js";
import { Theatre } from "./theatre.js";
import { factsCard, verdictBanner } from "./verdict.js";

const tool = (iconName, label, action) => button(iconName, label, action, "quiet");

class Viewer {
  #root;
  /** Opens a file chooser. Only a served viewer has one. */
  #chooseFiles;
  /** Null while there is no game to show. */
  #theatre = null;
  #games = [];

  constructor(root, served) {
    this.#root = root;
    this.#chooseFiles = served && acceptFiles((data) => this.show(data, 0));
    root.classList.toggle("embedded", window.top !== window);
    addEventListener("hashchange", (event) => this.#theatre?.showReplays(stepIn(event.newURL)));
    addEventListener("keydown", (event) => this.#press(event));
    // A button that was clicked gives up the focus, so that Space goes on meaning play or pause.
    root.addEventListener("click", (event) => {
      if (event.detail > 0) event.target.closest("button")?.blur();
    });
  }

  show(data, step) {
    this.#theatre?.playback.seek(0);
    const playable = data.lines.filter((line) => line.frames.length > 0);
    const served = Boolean(this.#chooseFiles);
    const theatre = playable.length ? new Theatre(playable, { ...data, served }) : null;
    this.#theatre = theatre;
    this.#games = [...new Set(playable.map(gameOf))];

    const showFault = (line) => () => theatre.showReplays(lastStep(line));
    const banners = data.lines.map((line) =>
      verdictBanner(line, data.lines.length > 1, showFault(line)),
    );
    const main = el(
      "main",
      {},
      el("div", { class: "verdicts" }, banners),
      theatre?.element ?? (served && invitation(this.#chooseFiles)),
      el("div", { class: "all-facts" }, playable.map(factsCard)),
    );
    document.title = data.title;
    fill(this.#root, this.#masthead(data.back), main);

    theatre?.playback.addEventListener("change", () => writeAddress(theatre.replayStep));
    theatre?.showReplays(step);
  }

  #masthead(back) {
    const [theatre, games] = [this.#theatre, this.#games];
    const rulesOf = (game) => (games.length > 1 ? `${game.name} rules` : "Rules");
    const tools = [
      back &&
        el(
          "a",
          { class: "button quiet", href: back.href },
          icon("back"),
          el("span", {}, back.text),
        ),
      games.map((game) => tool("book", rulesOf(game), () => openRules(game))),
      theatre &&
        hasAddress &&
        tool("link", "Link to this move", () => shareStep(theatre.replayStep)),
      this.#chooseFiles && tool("folder", "Open", this.#chooseFiles),
      theatre && tool("help", "Keys", openKeys),
    ];
    const name = games.map((game) => game.name).join(" and ") || "plurisnake";
    const heading = el("h1", { class: "brand" }, name);
    return el("header", { class: "masthead" }, heading, el("nav", {}, tools));
  }

  #press(event) {
    const pressesControl = event.key === " " && event.target.matches?.("button:not(.move), select");
    if (!this.#theatre || pressesControl || isForeignKey(event)) return;
    const pageKeys = { "?": openKeys, r: () => openRules(this.#games[0]) };
    const action = { ...playbackKeys(this.#theatre.playback), ...pageKeys }[keyOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

export function start(root, data) {
  new Viewer(root, data.served).show(data, stepIn(location.href));
}
