// What a player can do with a game that has ended.

import { el } from "../dom.js";
import { mountViewer, tool } from "../viewer/viewer.js";
import { button } from "../widgets.js";
import { downloadButton } from "./panel.js";

/** `back()` mounts the ended game in `root` again, and `again(isSameBoard)` another. */
export function afterwards(root, { puzzle, replay, analysis = true, tools = [], back, again }) {
  const watch = () =>
    mountViewer(root, {
      replays: [{ bytes: replay, label: "Your game" }],
      expect: puzzle,
      analysis,
      tools: [tool("back", "Back to play", back), tools],
    });
  const actions = [
    button("play", analysis ? "Watch and review" : "Watch", watch, "primary"),
    downloadButton(replay),
    button(null, "Same board again", () => again(true)),
    button(null, "New board", () => again(false)),
  ];
  return el("div", { class: "actions" }, actions);
}
