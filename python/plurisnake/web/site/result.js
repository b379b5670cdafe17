// Sends a finished ranked game, and shows how that went and what can be done with it.

import { el, fill } from "../dom.js";
import { formatNumber, sentence } from "../format.js";
import { downloadButton } from "../play/panel.js";
import { button } from "../widgets.js";
import { recordOutcome } from "./attempts.js";
import { nameRequest } from "./guest.js";
import { isGuest, markActive } from "./login.js";
import { openShare } from "./share.js";
import { actions, client, data, errorMessage, fromTemplate, link, note, siteUrl } from "./site.js";

const notice = (tone, ...words) => el("p", { class: `notice ${tone}` }, words);

export class Result {
  #attempt;
  #played;
  #status = el("div", { class: "stack", role: "status" });
  #actions = actions();
  element = el("div", { class: "stack" }, this.#status, this.#actions);

  constructor(attempt) {
    this.#attempt = attempt;
  }

  /** Only the first call sends. */
  async send(played) {
    if (this.#played) return;
    this.#played = played;
    markActive();
    this.#show(note("Sending your game…"));
    const onRetry = ({ message }) =>
      fill(
        this.#status,
        notice(
          "warn",
          sentence(message),
          " Your game is kept in this browser, and will be sent by itself.",
        ),
      );
    const outcome = await client.submit(played.replay, this.#attempt.ticket, { onRetry }).then(
      (receipt) => ({ receipt }),
      (error) => ({ error }),
    );
    recordOutcome(this.#attempt, outcome);
    await (outcome.receipt ? this.#accepted(outcome.receipt) : this.#refused(outcome.error));
  }

  async #accepted({ id, score, rank, best }) {
    const { ticket, title } = this.#attempt;
    const path = ticket.day ? `boards/${ticket.puzzle.game}/${ticket.day}` : data.ranking;
    const verified = (among) => {
      const place = `${formatNumber(rank)}${among ? ` of ${formatNumber(among)}` : ""}`;
      const byBest = best > score ? `, with your best of ${formatNumber(best)}` : "";
      return notice("good", "Verified.", rank && ` You are ranked ${place}${byBest}.`);
    };
    this.#show(verified());
    if (isGuest(this.#attempt.player) && client.player) this.#askForName();

    // The score is accepted. These calls only add detail, so each may fail.
    const [spread, history, progress] = await Promise.all(
      [
        client.spread(ticket.round),
        client.entries({ limit: 1 }),
        client.progress(ticket.round),
      ].map((call) => call.catch(() => null)),
    );
    const among = spread?.players;
    const shared = {
      title,
      path,
      score: best ?? score,
      rank,
      among,
      streak: ticket.day && history?.streak,
    };
    this.#show(
      [verified(among), progress?.held && fromTemplate("held")],
      [button(null, "Share", () => openShare(shared), "primary"), link(`replays/${id}`, "Watch")],
      [
        link(rank ? `${path}?around=${this.#attempt.player}` : path, "See the ranking"),
        progress?.attempts_left !== 0 && this.#playAgain(),
      ],
    );
  }

  /** On a phone the form is below the board, out of sight. */
  #askForName() {
    const request = nameRequest();
    this.#status.after(request);
    request.scrollIntoView({ block: "nearest" });
  }

  #refused(error) {
    if (error.status === 401) {
      const login = el("a", { href: siteUrl("account") }, "Log in again");
      return this.#show(
        notice("warn", "You have been logged out. ", login, ", and this game will be sent."),
      );
    }
    this.#show(
      [errorMessage(error), note("The game is not ranked, but you can keep its replay.")],
      [],
      this.#playAgain(),
    );
  }

  #playAgain() {
    const { day, round, puzzle } = this.#attempt.ticket;
    return link(`play/${day ? puzzle.game : round}`, "Play again");
  }

  #show(status, before = [], after = []) {
    fill(this.#status, status);
    fill(this.#actions, before, downloadButton(this.#played.replay), after);
  }
}
