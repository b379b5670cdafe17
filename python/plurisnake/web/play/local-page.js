// The page of `plurisnake play`. The game runs here, and the command only keeps its file: each
// move is sent to it in the background, again and again until the command has it.

import { fromBase64 } from "../bytes.js";
import { el, fill } from "../dom.js";
import { sentence } from "../words.js";
import { afterwards } from "./afterwards.js";
import { downloadButton } from "./panel.js";
import { MOVED_ON, mountPlay } from "./play.js";

const RETRY_MS = 2000;
const UNREACHED =
  "The command does not answer, so your last moves are not in its file yet. Play on: they will be saved when it is back.";

/** Gives the command's answer, which has a `code` if it is a refusal, or null if there is none. */
function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  return fetch(route, { method: "POST", headers, body: JSON.stringify(body) })
    .then((response) => response.json())
    .catch(() => null);
}

class LocalPage {
  #root;
  #game;
  #status = el("div", { class: "saving", role: "status" });
  /** The latest state of the game, until the command has it. */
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
    // The command's replay also has whatever else a resumed file held.
    const saved = await this.#save(played);
    const replay = saved?.replay ? fromBase64(saved.replay) : played.replay;
    const back = () => this.play({ ...game, resume: played });
    const again = (isSameBoard) => this.#again(isSameBoard);
    fill(panel, afterwards(this.#root, { puzzle: game.puzzle, replay, back, again }));
  }

  async #again(isSameBoard) {
    if (this.#unsaved && !(await this.#save(this.#unsaved))) return;
    const next = await post("/again", { name: this.#game.name, same_board: isSameBoard });
    if (next?.code === "moved_on") return this.#catchUp();
    if (!next || next.code) return this.#warn(next?.message ?? "the command does not answer");
    fill(this.#status);
    return this.play(next);
  }

  async #save(played) {
    const { replay, moves, times, hints, finished } = played;
    this.#unsaved = played;
    this.#status.ariaBusy = "true";
    const answer = await post("/save", { name: this.#game.name, moves, times, hints, finished });
    if (this.#unsaved !== played) return answer;
    clearTimeout(this.#retry);
    this.#retry = !answer && setTimeout(() => this.#save(this.#unsaved), RETRY_MS);
    if (answer) this.#unsaved = null;
    this.#status.ariaBusy = "false";

    const rescue = downloadButton(replay);
    if (answer?.code === "moved_on") {
      this.#warn("What was played in this tab is not in the file", rescue);
      await this.#catchUp();
    } else if (!answer || answer.message) this.#warn(answer?.message ?? UNREACHED, rescue);
    else
      fill(
        this.#status,
        finished && el("p", { class: "muted" }, "Saved as ", el("code", {}, answer.path)),
      );
    return answer;
  }

  async #catchUp() {
    const game = await post("/game", {});
    if (game) await this.play(game, MOVED_ON);
  }

  #warn(words, action) {
    fill(this.#status, el("div", { class: "notice bad" }, el("p", {}, sentence(words)), action));
  }
}

export const start = (root, game) => new LocalPage(root).play(game);
