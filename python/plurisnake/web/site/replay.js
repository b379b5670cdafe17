// The viewer page, for a leaderboard entry or for the user's own file or link.

import { mountApp } from "../app.js";
import { fromBase64 } from "../bytes.js";
import { mountViewer, toolButton } from "../viewer/viewer.js";
import { connectReportButtons } from "./report.js";
import { client, data, runPage, siteUrl } from "./site.js";

connectReportButtons();
runPage(async (main) => {
  const page = { brand: false, linkBase: siteUrl("view").href };
  if (!data.entry) return mountApp(main, page);
  const load = async (entry, label) => ({ bytes: await client.replay(entry), label });
  const [game, own] = await Promise.all([
    load(data.entry, data.label),
    data.own && load(data.own, "Your game"),
  ]);
  const expect = data.puzzle;
  // While a round on this board is open there is no par, no analysis, and no link that gives the moves away.
  if (!data.par) {
    const tools = toolButton("back", "Ranking", () => location.assign(siteUrl(data.ranking)));
    return mountViewer(main, {
      replays: own ? [game, own] : [game],
      expect,
      analysis: false,
      tools,
    });
  }
  const par = fromBase64(data.par);
  const replays = [game, own ?? { bytes: par, label: "Par: the solver's game" }];
  const back = { text: "Ranking", href: siteUrl(data.ranking).href };
  return mountApp(main, { ...page, replays, expect, par, back, title: document.title });
});
