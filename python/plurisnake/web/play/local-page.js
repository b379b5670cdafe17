// The page of `plurisnake play`.

import { download, el, fill } from "../dom.js";
import { button, icon } from "../widgets.js";
import { sentence } from "../words.js";
import { LocalGame } from "./local-game.js";
import { mountPlay } from "./play.js";

export function start(root) {
  const game = new LocalGame();
  const main = el("main");
  fill(root, main);

  function onFinish({ path, warning, file }, panel) {
    const saved = el(
      "p",
      { class: warning ? "notice bad" : "muted" },
      warning ? sentence(warning) : ["Saved as ", el("code", {}, path)],
    );
    const again = (sameBoard) => () =>
      game.again(sameBoard).then(mount, (error) => fill(saved, sentence(error.message)));
    const actions = [
      el("a", { class: "button primary", href: "/replay" }, icon("play"), "Watch and review"),
      button("download", "Download", () => download(file)),
      button(null, "Same board again", again(true)),
      button(null, "New board", again(false)),
    ];
    fill(panel, saved, el("div", { class: "actions" }, actions));
  }

  const mount = () => mountPlay(main, game, { onFinish });
  mount();
}
