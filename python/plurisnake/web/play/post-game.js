// The buttons shown after a game: watch, download and play again.

import { el } from "../dom.js";
import { mountViewer, toolButton } from "../viewer/viewer.js";
import { button } from "../widgets.js";
import { downloadButton } from "./panel.js";

/** `back()` mounts the finished game in `root` again. `again(isSameBoard)` starts a new one. */
export function postGameActions(
  root,
  { puzzle, replay, analysis = true, tools = [], back, again },
) {
  const watch = () =>
    mountViewer(root, {
      replays: [{ bytes: replay, label: "Your game" }],
      expect: puzzle,
      analysis,
      tools: [toolButton("back", "Back to play", back), tools],
    });
  const actions = [
    button("play", analysis ? "Watch and review" : "Watch", watch, "primary"),
    downloadButton(replay),
    button(null, "Same board again", () => again(true)),
    button(null, "New board", () => again(false)),
  ];
  return el("div", { class: "actions" }, actions);
}
