// The script of the server-rendered pages. It adds local times, friends and unfinished games.

import { sendQueued } from "./attempts.js";
import { connectFollowButton, connectFriendsTab } from "./friends.js";
import { connectReportButtons } from "./report.js";
import { openShare } from "./share.js";
import { millisecondsUntil, playerId, reload, runPage } from "./site.js";
import { showTimes } from "./times.js";
import { showUnfinished } from "./unfinished.js";

// Jittered, so that open pages do not all reload in the same second at midnight.
const TICK_MS = 10_000 * (1 + Math.random());

const all = (selector) => [...document.querySelectorAll(selector)];
const ahead = all("time").filter(({ dateTime }) => millisecondsUntil(dateTime) > 0);

function refresh() {
  showTimes();
  if (playerId() !== null)
    for (const section of all("#unfinished")) showUnfinished(section, playerId());
}

/** Reloads a page that was left open once a time on it has passed, such as a round's closing. */
function reloadIfOutdated() {
  const isStale = ahead.some(({ dateTime }) => millisecondsUntil(dateTime) <= 0);
  if (isStale && !document.hidden && navigator.onLine) reload();
  else showTimes();
}

all("[data-follow]").forEach(connectFollowButton);
all("[data-friends]").forEach(connectFriendsTab);
for (const control of all("[data-share]")) {
  control.addEventListener("click", () => openShare(JSON.parse(control.dataset.share)));
}
connectReportButtons();
setInterval(reloadIfOutdated, TICK_MS);
document.addEventListener("visibilitychange", reloadIfOutdated);
showTimes();

runPage(async () => {
  refresh();
  if (playerId() !== null && (await sendQueued(playerId()))) await reload();
  refresh();
});
