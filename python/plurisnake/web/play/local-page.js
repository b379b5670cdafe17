// The page of `plurisnake play`. The game runs here, and the command only saves its file. Each move
// is posted to the command in the background, and retried until it is saved.

import { fromBase64 } from "../bytes.js";
import { el, fill } from "../dom.js";
import { sentence } from "../format.js";
import { downloadButton } from "./panel.js";
import { MOVED_ON, mountPlay } from "./play.js";
import { postGameActions } from "./post-game.js";

const RETRY_MS = 2000;
const NOT_SAVED =
  "The command is not responding, so your last moves are not in its file yet. Play on: they will be saved when it is back.";

/** Returns the command's JSON response (an error has a `code`), or null if it is unreachable. */
function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  // The route is relative, since the page's own path is the secret. A 403 is another command's.
  return fetch(route, { method: "POST", headers, body: JSON.stringify(body) })
    .then((response) => (response.status === 403 ? null : response.json()))
    .catch(() => null);
}

class LocalPage {
  #root;
  #game;
  #status = el("div", { class: "saving", role: "status" });
  /** The latest state of the game, until the command has saved it. */
  #unsaved = null;
  #retry;

  constructor(root) {
    this.#root = root;
    addEventListener("beforeunload", (event) => this.#retry && event.preventDefault());
  }

  /** `game` is `{name, puzzle, player, resume}`. */
  play(game, warning) {
    this.#game = game;
    const { puzzle, player, resume } = game;
    return mountPlay(this.#root, {
      puzzle,
      resume,
      warning,
      keys: { player },
      hints: true,
      footer: this.#status,
      onMove: (played) => this.#save(played),
      onEnd: (played, panel) => this.#end(played, panel),
    });
  }

  async #end(played, panel) {
    const game = this.#game;
    // Prefer the command's replay, which keeps the other keys of a resumed file.
    const saved = await this.#save(played);
    const replay = saved?.replay ? fromBase64(saved.replay) : played.replay;
    const back = () => this.play({ ...game, resume: played });
    const again = (isSameBoard) => this.#again(isSameBoard);
    fill(panel, postGameActions(this.#root, { puzzle: game.puzzle, replay, back, again }));
  }

  async #again(isSameBoard) {
    if (this.#unsaved && !(await this.#save(this.#unsaved))) return;
    const next = await post("again", { name: this.#game.name, same_board: isSameBoard });
    if (next?.code === "moved_on") return this.#catchUp();
    if (!next || next.code) return this.#warn(next?.message ?? "the command is not responding");
    fill(this.#status);
    return this.play(next);
  }

  async #save(played) {
    const { replay, moves, times, hints, finished } = played;
    this.#unsaved = played;
    this.#status.ariaBusy = "true";
    const answer = await post("save", { name: this.#game.name, moves, times, hints, finished });
    if (this.#unsaved !== played) return answer;
    clearTimeout(this.#retry);
    this.#retry = !answer && setTimeout(() => this.#save(this.#unsaved), RETRY_MS);
    if (answer) this.#unsaved = null;
    this.#status.ariaBusy = "false";

    const rescue = downloadButton(replay);
    if (answer?.code === "moved_on") {
      this.#warn("What was played in this tab is not in the file", rescue);
      await this.#catchUp();
    } else if (!answer || answer.message) this.#warn(answer?.message ?? NOT_SAVED, rescue);
    else
      fill(
        this.#status,
        finished && el("p", { class: "muted" }, "Saved as ", el("code", {}, answer.path)),
      );
    return answer;
  }

  async #catchUp() {
    const game = await post("game", {});
    if (game) await this.play(game, MOVED_ON);
  }

  #warn(words, action) {
    fill(this.#status, el("div", { class: "notice bad" }, el("p", {}, sentence(words)), action));
  }
}

export const start = (root, game) => new LocalPage(root).play(game);
