// The viewer's page: the header, the verdicts, the theatre and the facts, with the keys and the address.

import { el, fill } from "../dom.js";
import { openRules } from "../games/rules.js";
import { button, icon, isForeignKey, openDialog } from "../widgets.js";
import { openKeys, playbackKeys } from "./controls.js";
import { gameOf, lastStep } from "./line.js";
import { acceptFiles } from "./opener.js";
import { Theatre } from "./theatre.js";
import { factsCard, verdictBanner } from "./verdict.js";

// Browsers limit how often the address may change.
const ADDRESS_DELAY_MS = 150;

const hasAddress = location.protocol !== "about:";
const stepIn = (address) => Number(address.match(/#(\d+)$/)?.[1] ?? 0);

export function start(root, firstData) {
  let theatre = null;
  let keys = {};
  let addressTimer;
  const { served } = firstData;
  const chooseFiles = served && acceptFiles((data) => show(data, 0));

  function writeAddress() {
    const { step } = theatre.playback;
    if (hasAddress && !theatre.branched && step !== stepIn(location.href)) history.replaceState(null, "", `#${step}`);
  }

  function show(data, step) {
    theatre?.playback.seek(0);
    clearTimeout(addressTimer);
    const lines = data.lines.filter((line) => line.frames.length > 0);
    const games = [...new Set(lines.map(gameOf))];
    theatre = lines.length ? new Theatre(lines, { ...data, served }) : null;
    keys = theatre ? { ...playbackKeys(theatre.playback), "?": openKeys, r: () => openRules(games[0]) } : {};
    theatre?.playback.addEventListener("change", () => {
      clearTimeout(addressTimer);
      addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
    });

    const tools = [
      games.map((game) => button("book", games.length > 1 ? `${game.name} rules` : "Rules", () => openRules(game), "quiet")),
      theatre && hasAddress && button("link", "Link to this move", () => shareStep(theatre), "quiet"),
      chooseFiles && button("folder", "Open", chooseFiles, "quiet"),
      theatre && button("help", "Keys", openKeys, "quiet"),
    ];
    const banners = data.lines.map((line) => verdictBanner(line, data.lines.length > 1, () => theatre.showReplays(lastStep(line))));
    document.title = data.title;
    fill(
      root,
      masthead(games.map((game) => game.name).join(" and ") || "plurisnake", data.back, tools),
      el(
        "main",
        {},
        el("div", { class: "verdicts" }, banners),
        theatre?.element ?? (chooseFiles && invitation(chooseFiles)),
        el("div", { class: "all-facts" }, lines.map(factsCard)),
      ),
    );
    theatre?.showReplays(step);
  }

  root.classList.toggle("embedded", window.top !== window);
  show(firstData, stepIn(location.href));
  addEventListener("hashchange", (event) => theatre?.showReplays(stepIn(event.newURL)));
  addEventListener("keydown", (event) => {
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const pressesControl = event.key === " " && event.target.matches?.("button:not(.move), select");
    if (!action || pressesControl || isForeignKey(event)) return;
    event.preventDefault();
    action();
  });
  // A button that was clicked gives up the focus, so that Space goes on meaning play or pause.
  root.addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
}

function masthead(name, back, tools) {
  const link = back && el("a", { class: "button quiet", href: back.href }, icon("back"), el("span", {}, back.text));
  return el("header", { class: "masthead" }, el("h1", { class: "brand" }, name), el("nav", {}, link, tools));
}

function invitation(chooseFiles) {
  const hint = el("p", { class: "muted" }, "Drop two to compare them. They stay on this computer.");
  return el("div", { class: "invitation" }, el("h2", {}, "Drop a replay here"), hint, button("folder", "Choose a file", chooseFiles, "primary"));
}

async function shareStep(theatre) {
  if (theatre.branched) theatre.showReplays(theatre.playback.step);
  const { step } = theatre.playback;
  const { href } = new URL(`#${step}`, location.href);
  const field = el("input", { class: "address", readonly: true, value: href, "aria-label": "Address" });
  const note = el("p", { class: "muted", role: "status" });
  openDialog(`Link to move ${step}`, note, field);
  field.select();
  try {
    await navigator.clipboard.writeText(href);
    fill(note, "Copied to the clipboard.");
  } catch {
    fill(note, "Copy this address.");
  }
}
