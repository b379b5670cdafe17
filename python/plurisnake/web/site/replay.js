// The viewer: of an entry, or of whatever file or link the reader brings.

import { mountApp } from "../app.js";
import { fromBase64 } from "../bytes.js";
import { mountViewer, tool } from "../viewer/viewer.js";
import { connectReportButtons } from "./report.js";
import { address, board, data, runPage } from "./site.js";

connectReportButtons();
runPage(async (main) => {
  const page = { brand: false, linkBase: address("view").href };
  if (!data.entry) return mountApp(main, page);
  const game = { bytes: await board.replay(data.entry), label: data.label };
  const expect = data.puzzle;
  // While the round is open there is no par, no analysis, and no link that gives the moves away.
  if (!data.par) {
    const tools = tool("back", "Leaderboard", () => location.assign(address(data.ranking)));
    return mountViewer(main, { replays: [game], expect, analysis: false, tools });
  }
  const par = fromBase64(data.par);
  const replays = [game, { bytes: par, label: "Par: the solver's game" }];
  const back = { text: "Leaderboard", href: address(data.ranking).href };
  return mountApp(main, { ...page, replays, expect, par, back, title: document.title });
});
