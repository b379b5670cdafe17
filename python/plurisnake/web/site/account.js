// The player's account: their name, their devices, their data, and leaving.

import { download, el, fill } from "../dom.js";
import { copyButton } from "../widgets.js";
import { attemptsOf, forget, sendQueued } from "./attempts.js";
import { confirmed, form, openSmallDialog, task } from "./forms.js";
import { logIn, recoveryCode } from "./login.js";
import {
  actions,
  address,
  board,
  data,
  link,
  note,
  problem,
  reload,
  runPage,
  showPanel,
} from "./site.js";
import { localTime } from "./times.js";

const MOST_SESSIONS = 100;
const VIA = {
  signup: "Signed up",
  link: "Linked",
  recovery: "Recovered",
};

runPage(async (main) => {
  const player = await logIn(main);
  // The server says what kind of account it is, which it could not before it knew whose.
  if (data.reader === null && data.login !== "host" && !board.token) await reload();
  sendQueued(player.id);
  const hasSessions = data.login !== "host";
  const isOwnMaster = hasSessions && !data.isBackends;
  main.className = "column stack";
  fill(
    main,
    el(
      "header",
      { class: "intro player-heading" },
      el("h1", {}, el("bdi", {}, player.name)),
      actions(link(`players/${player.id}`, "Your games"), hasSessions && task("Log out", logOut)),
    ),
    isOwnMaster &&
      card(
        "Name",
        form("New name", "Rename", (name) => board.rename(name).then(reload)),
      ),
    hasSessions && devices(isOwnMaster),
    isOwnMaster &&
      card(
        "Recovery code",
        note(
          "It is the only way back in if you lose every device. Make one if you have none saved.",
        ),
        actions(task("Make a new recovery code", replaceRecoveryCode)),
      ),
    card(
      "Your data",
      note("The export has your account, and every game with its replay."),
      actions(
        task("Export", saveExport),
        task("Erase my account", () => erase(main, player), "danger"),
      ),
    ),
  );
});

const card = (title, ...content) =>
  el("section", { class: "card stack" }, el("h2", {}, title), content);

function devices(mayLink) {
  const list = el("ul", { class: "listing" });
  const endOthers = task("Log the others out", () => board.endOtherSessions().then(refresh));

  const row = ({ id, started_at, via, current }) =>
    el(
      "li",
      {},
      el("div", {}, `${VIA[via] ?? "Logged in"} ${localTime(started_at)}`),
      current
        ? el("span", { class: "badge" }, "This device")
        : task("End session", () => board.endSession(id).then(refresh)),
    );

  async function refresh() {
    const { sessions } = await board.sessions({ limit: MOST_SESSIONS });
    fill(list, sessions.map(row));
    endOthers.hidden = sessions.length < 2;
  }

  async function linkDevice() {
    const code = el("code", { class: "code" }, (await board.linkCode()).code);
    const steps = el(
      "p",
      {},
      "On the other device, open ",
      el("strong", {}, address("account").href),
      " and log in with this code.",
    );
    const warning = note(
      "It works once, for five minutes. Whoever types it becomes you, so give it to nobody else.",
    );
    const dialog = openSmallDialog(
      "Link a device",
      steps,
      code,
      warning,
      actions(copyButton(code)),
    );
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    await refresh();
  }

  refresh().catch((error) => list.before(problem(error)));
  return card(
    "Devices",
    list,
    actions(mayLink && task("Link a device", linkDevice, "primary"), endOthers),
  );
}

async function replaceRecoveryCode() {
  if (
    !(await confirmed(
      "Make a new recovery code?",
      "The one you have now will stop working.",
      "Make it",
    ))
  )
    return;
  openSmallDialog("Your recovery code", recoveryCode(await board.newRecoveryCode()));
}

async function saveExport() {
  const exported = await board.export();
  download({ name: `player-${exported.account.id}.json`, bytes: JSON.stringify(exported) });
}

async function logOut() {
  const way = data.isBackends ? "a new token" : "your recovery code, or a code from another device";
  if (!(await confirmed("Log out?", `To log in again you will need ${way}.`, "Log out now")))
    return;
  await board.logOut();
  await reload();
}

async function erase(main, player) {
  const warning = "Your name, scores and replays will be erased. This cannot be undone.";
  if (!(await confirmed("Erase your account?", warning, "Erase it"))) return;
  await board.erase();
  attemptsOf(player.id).forEach(forget);
  board.memory.set("friends", null);
  showPanel(main, "Erased", el("p", {}, "Your name, scores and replays are gone."));
}
