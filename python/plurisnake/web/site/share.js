// A result as a few lines to send to friends. It has no move and nothing of the board.

import { el } from "../dom.js";
import { formatNumber, plural } from "../format.js";
import { button, copyButton } from "../widgets.js";
import { openSmallDialog } from "./forms.js";
import { actions, siteUrl } from "./site.js";

const SQUARES = 10;

/** The green squares are the share of the players who did no better. */
function shareText({ title, path, score, rank, among, streak }) {
  const isPlaced = rank && among;
  const green = Math.ceil((SQUARES * Math.max(among - rank + 1, 1)) / among);
  const lines = [
    title,
    plural(score, "point") +
      (isPlaced ? `, rank ${formatNumber(rank)} of ${formatNumber(among)}` : ""),
    isPlaced && "🟩".repeat(green) + "⬜".repeat(SQUARES - green),
    streak > 1 && `🔥 ${formatNumber(streak)} days in a row`,
    siteUrl(path).href,
  ];
  return lines.filter(Boolean).join("\n");
}

export function openShare(result) {
  const text = shareText(result);
  const shown = el("pre", { class: "code" }, text);
  // The promise is rejected when the player closes the system's sheet.
  const send =
    navigator.share && button(null, "Send…", () => navigator.share({ text }).catch(() => {}));
  openSmallDialog("Share your result", shown, actions(copyButton(shown, "primary"), send));
}
