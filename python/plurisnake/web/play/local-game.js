// A game that `plurisnake play` keeps, times and saves. It has the methods of a RemoteGame, and
// hints.

import { post } from "../request.js";

export class LocalGame {
  /**
   * Names the position that this page shows, so that the server can refuse a move from a stale tab.
   */
  #turn;

  async load() {
    return this.#call("/game");
  }

  preview(move) {
    return post("/preview", { turn: this.#turn, move });
  }

  play(move) {
    return this.#call("/move", { move });
  }

  /** The solver's next move as text, or null when stopping is best. */
  async hint() {
    return (await post("/hint", { turn: this.#turn })).move;
  }

  finish() {
    return this.#call("/finish");
  }

  /** Begins another game, on the same board or a new one. */
  again(sameBoard) {
    return this.#call("/again", { same_board: sameBoard });
  }

  async #call(route, body) {
    const answer = await post(route, { turn: this.#turn, ...body });
    this.#turn = answer.turn ?? this.#turn;
    return answer;
  }
}
