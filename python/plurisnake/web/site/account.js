// The account page: name, devices, data export and erasure.

import { download, el, fill } from "../dom.js";
import { copyButton } from "../widgets.js";
import { attemptsOf, deleteAttempt, sendQueued } from "./attempts.js";
import { askToConfirm, asyncButton, form, openSmallDialog } from "./forms.js";
import { nameRequest } from "./guest.js";
import {
  codeForm,
  currentPlayer,
  forgetGuest,
  isGuest,
  logIn,
  recoveryCode,
  showRecoveryCode,
} from "./login.js";
import {
  actions,
  client,
  data,
  errorMessage,
  link,
  note,
  reload,
  runPage,
  showPanel,
  siteUrl,
} from "./site.js";
import { localTime } from "./times.js";

const MAX_SESSIONS = 100;
const VIA = {
  signup: "Signed up",
  link: "Linked",
  recovery: "Recovered",
};

runPage(async (main) => {
  const player = (await currentPlayer()) ?? (await logIn(main));
  // Reload, because the server can only say what kind of account this is after login.
  if (data.reader === null && data.login !== "host" && !client.token) await reload();
  sendQueued(player.id);
  const hasSessions = data.login !== "host";
  const managesOwnAccount = hasSessions && !data.isBackends;
  const wantsLogin = location.hash === "#log-in";
  main.className = "column stack";
  fill(
    main,
    el(
      "header",
      { class: "intro player-heading" },
      el("h1", {}, el("bdi", {}, player.name)),
      actions(
        link(`players/${player.id}`, "Your games"),
        hasSessions && asyncButton("Log out", logOut),
      ),
    ),
    isGuest(player.id) && !wantsLogin && card("Take a name", nameRequest()),
    managesOwnAccount && isGuest(player.id) && guestLogin(main),
    managesOwnAccount &&
      !isGuest(player.id) &&
      card(
        "Name",
        form("New name", "Rename", (name) => client.rename(name).then(reload)),
      ),
    hasSessions && devices(managesOwnAccount),
    managesOwnAccount &&
      card(
        "Recovery code",
        note(
          "It is the only way back in if you lose every device. Make one if you have none saved.",
        ),
        actions(asyncButton("Make a new recovery code", replaceRecoveryCode)),
      ),
    card(
      "Your data",
      note("The export has your account, and every game with its replay."),
      actions(
        asyncButton("Export", saveExport),
        asyncButton("Erase my account", () => erase(main, player), "danger"),
      ),
    ),
  );
});

const card = (title, ...content) =>
  el("section", { class: "card stack" }, el("h2", {}, title), content);

function guestLogin(main) {
  async function enter(account) {
    forgetGuest();
    await showRecoveryCode(main, account);
    await reload();
  }
  const warning = note("The games that you played as a guest stay under the guest's name.");
  return card("I already have a name", codeForm(enter), warning);
}

function devices(mayLink) {
  const list = el("ul", { class: "listing" });
  const endOthers = asyncButton("Log the others out", () =>
    client.endOtherSessions().then(refresh),
  );

  const row = ({ id, started_at, via, current }) =>
    el(
      "li",
      {},
      el("div", {}, `${VIA[via] ?? "Logged in"} ${localTime(started_at)}`),
      current
        ? el("span", { class: "badge" }, "This device")
        : asyncButton("End session", () => client.endSession(id).then(refresh)),
    );

  async function refresh() {
    const { sessions } = await client.sessions({ limit: MAX_SESSIONS });
    fill(list, sessions.map(row));
    endOthers.hidden = sessions.length < 2;
  }

  async function linkDevice() {
    const code = el("code", { class: "code" }, (await client.linkCode()).code);
    const steps = el(
      "p",
      {},
      "On the other device, open ",
      el("strong", {}, siteUrl("account").href),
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

  refresh().catch((error) => list.before(errorMessage(error)));
  return card(
    "Devices",
    list,
    actions(mayLink && asyncButton("Link a device", linkDevice, "primary"), endOthers),
  );
}

async function replaceRecoveryCode() {
  if (
    !(await askToConfirm(
      "Make a new recovery code?",
      "The one you have now will stop working.",
      "Make it",
    ))
  )
    return;
  openSmallDialog("Your recovery code", recoveryCode(await client.newRecoveryCode()));
}

async function saveExport() {
  const exported = await client.export();
  download({ name: `player-${exported.account.id}.json`, bytes: JSON.stringify(exported) });
}

async function logOut() {
  const way = data.isBackends ? "a new token" : "your recovery code, or a code from another device";
  const warning = isGuest(client.player?.id)
    ? "You have saved no recovery code, so you will lose this player and their scores."
    : `To log in again you will need ${way}.`;
  if (!(await askToConfirm("Log out?", warning, "Log out now"))) return;
  await client.logOut();
  await reload();
}

async function erase(main, player) {
  const warning = "Your name, scores and replays will be erased. This cannot be undone.";
  if (!(await askToConfirm("Erase your account?", warning, "Erase it"))) return;
  await client.erase();
  attemptsOf(player.id).forEach(deleteAttempt);
  client.memory.set("friends", null);
  forgetGuest();
  showPanel(main, "Erased", el("p", {}, "Your name, scores and replays are gone."));
}
