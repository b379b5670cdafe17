// The script of the pages that the server draws. It adds what only this browser knows.

import { sendQueued } from "./attempts.js";
import { connectFollowButton, connectFriendsTab } from "./friends.js";
import { connectReportButtons } from "./report.js";
import { openShare } from "./share.js";
import { millisecondsUntil, readerId, reload, runPage } from "./site.js";
import { showTimes } from "./times.js";
import { showUnfinished } from "./unfinished.js";

// It is random, so that everyone's pages do not ask for the new day in the same second.
const TICK_MS = 10_000 * (1 + Math.random());

const all = (selector) => [...document.querySelectorAll(selector)];
const ahead = all("time").filter(({ dateTime }) => millisecondsUntil(dateTime) > 0);

function refresh() {
  showTimes();
  if (readerId() !== null)
    for (const section of all("#unfinished")) showUnfinished(section, readerId());
}

/** A page that is left open follows its round as it opens or closes, and the day as it turns. */
function keepUp() {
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
setInterval(keepUp, TICK_MS);
document.addEventListener("visibilitychange", keepUp);
showTimes();

runPage(async () => {
  refresh();
  if (readerId() !== null && (await sendQueued(readerId()))) await reload();
  refresh();
});
