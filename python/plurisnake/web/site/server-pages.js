// The script of the server-rendered pages. It adds local times, friends and unfinished games.

import { attemptsOf, isLive, refreshAttempt, sendQueued } from "./attempts.js";
import { connectFollowButton, connectFriendsTab } from "./friends.js";
import { connectReportButtons } from "./report.js";
import { openShare } from "./share.js";
import { playerId, reload, runPage } from "./site.js";
import { followTimes } from "./times.js";
import { showUnfinished } from "./unfinished.js";

const all = (selector) => [...document.querySelectorAll(selector)];

all("[data-follow]").forEach(connectFollowButton);
all("[data-friends]").forEach(connectFriendsTab);
for (const control of all("[data-share]")) {
  control.addEventListener("click", () => openShare(JSON.parse(control.dataset.share)));
}
connectReportButtons();
followTimes();

runPage(async () => {
  const player = playerId();
  if (player === null) return;
  const section = document.querySelector("#unfinished");
  const list = () => section && showUnfinished(section, player);
  list();
  if (section) Promise.all(attemptsOf(player).filter(isLive).map(refreshAttempt)).then(list);
  if (await sendQueued(player)) await reload();
  list();
});
