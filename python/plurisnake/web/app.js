// The viewer as a whole page. It follows the URL, opens files and links, and offers practice.

import { fromBase64 } from "./bytes.js";
import { el, fill } from "./dom.js";
import { sentence } from "./format.js";
import { GAMES } from "./games/games.js";
import { mount } from "./mount.js";
import { mountPractice } from "./play/practice.js";
import { encodeGame, fragmentOf, hasAddress, openLinks, readFragment } from "./viewer/links.js";
import { acceptFiles, openFiles, openLinkedGames } from "./viewer/open-replays.js";
import { mountViewer, pageHeader, toolButton } from "./viewer/viewer.js";
import { button, icon, openDialog } from "./widgets.js";

// Browsers rate-limit changes to the URL.
const WRITE_DELAY_MS = 150;
// Browsers also limit a URL's length.
const LONGEST_FRAGMENT = 500_000;

const showOpenError = (error) =>
  openDialog("That did not open", el("p", {}, sentence(error.message)));
const showDamage = (words) => openDialog("The link is damaged", el("p", {}, words));

function setAddress(how, games, step) {
  const fragment = fragmentOf(games, step);
  if (hasAddress() && fragment.length <= LONGEST_FRAGMENT) history[how](null, "", fragment);
}

class App {
  #root;
  #options;
  #chooseFiles = acceptFiles((files) => this.#openFiles(files).catch(showOpenError));
  /** The games shown, encoded for a link. Empty while the page's own replays are shown. */
  #games = [];
  /** Null while no game is shown. */
  #layout = null;
  #timer;

  constructor(root, options) {
    this.#root = root;
    this.#options = options;
    root.classList.toggle("embedded", window.top !== window);
    addEventListener("hashchange", ({ newURL }) => this.follow(new URL(newURL).hash));
  }

  async follow(fragment) {
    clearTimeout(this.#timer);
    const { games, step: linkedStep, practice } = readFragment(fragment);
    if (Object.hasOwn(GAMES, practice)) return this.#practise(practice);
    if (practice !== undefined) showDamage("It names no game to practise.");
    if (linkedStep === null)
      showDamage("Its move is not a number, so the game opens at the start.");
    const step = linkedStep ?? 0;
    const isShown = this.#layout && fragmentOf(games, 0) === fragmentOf(this.#games, 0);
    if (isShown) return this.#layout.showGame(step);
    const opened = games.length ? await openLinkedGames(games).catch(showOpenError) : null;
    if (Array.isArray(opened)) await this.#show({ replays: opened }, games, step);
    else await this.#show(this.#options, [], games.length ? 0 : step);
  }

  async #openFiles(files) {
    const replays = await openFiles(files);
    const encoded = replays.filter(({ bytes }) => bytes).map(({ bytes }) => encodeGame(bytes));
    // A file that is too large for a link still opens.
    const games = await Promise.all(encoded).catch(() => []);
    clearTimeout(this.#timer);
    setAddress("pushState", games, 0);
    await this.#show({ replays }, games, 0);
  }

  async #show({ title, back, ...shown }, games, step) {
    const { brand = true, analysis = true, linkBase = location.href } = this.#options;
    this.#layout = null;
    this.#games = games;
    const backLink =
      back &&
      el("a", { class: "button quiet", href: back.href }, icon("back"), el("span", {}, back.text));
    const open = toolButton("folder", "Open", this.#chooseFiles);
    if (!shown.replays?.length) return this.#showDropZone(brand, [backLink, open]);

    const link = toolButton("link", "Link to this move", () =>
      openLinks(
        !games.length && layout.gameStep,
        linkBase,
        layout.replays,
        layout.playback.step,
      ).catch(showOpenError),
    );
    const tools = [backLink, hasAddress() && link, open];
    const viewer = await mountViewer(this.#root, { ...shown, analysis, brand, step, tools });
    if (!viewer) return;
    const { layout } = viewer;
    document.title = title ?? viewer.title;
    link.hidden = !layout;
    this.#layout = layout;
    layout?.playback.addEventListener("change", () => this.#writeAddress(layout.gameStep));
  }

  #showDropZone(brand, tools) {
    return mount(this.#root, (engine) => {
      const practise = ({ name, title }) =>
        el("a", { class: "button", href: `#practice=${name}` }, `Practise ${title}`);
      const dropZone = el(
        "div",
        { class: "drop-zone" },
        el("h2", {}, "Drop a replay here"),
        el("p", { class: "muted" }, "Drop two to compare them. They stay in this browser."),
        button("folder", "Choose a file", this.#chooseFiles, "primary"),
        el("div", { class: "actions" }, engine.games.map(practise)),
      );
      const heading = pageHeader(brand ? "plurisnake" : "Watch a replay", brand, tools);
      fill(this.#root, el("div", { class: "viewer" }, heading, dropZone));
    });
  }

  #practise(game) {
    const { analysis, linkBase = location.href } = this.#options;
    this.#layout = null;
    return mountPractice(this.#root, { game, hints: analysis, linkBase });
  }

  #writeAddress(step) {
    clearTimeout(this.#timer);
    if (step === readFragment(location.hash).step) return;
    const write = () => setAddress("replaceState", this.#games, step);
    this.#timer = setTimeout(write, WRITE_DELAY_MS);
  }
}

/**
 * Takes the options of `mountViewer`, and these:
 * - `title`: the document's title, while the page's own replays are shown
 * - `back`: `{text, href}` of a link for the header
 * - `linkBase`: the page that links with a whole game lead to, by default this one
 */
export function mountApp(root, options = {}) {
  return new App(root, options).follow(location.hash);
}

/** Starts a one-file page, whose replays are in Base64. */
export function start(root, { replays, par, ...options }) {
  return mountApp(root, {
    ...options,
    replays: replays.map(({ bytes, label }) => ({ bytes: fromBase64(bytes), label })),
    par: par && fromBase64(par),
  });
}
