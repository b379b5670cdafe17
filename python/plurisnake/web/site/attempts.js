// Ranked games stored in this browser, each from its ticket until the server accepts its score.

import { client, millisecondsUntil } from "./site.js";

const { memory } = client;
const attemptKey = ({ ticket }) => `attempt:${ticket.ticket}`;
const gameKey = ({ ticket }) => `game:${ticket.ticket}`;

/** An attempt is `{player, ticket, title}`, and has a `refusal` once the server has refused it. */
export function saveAttempt(attempt) {
  memory.set(attemptKey(attempt), attempt);
  return attempt;
}

export function deleteAttempt(attempt) {
  memory.set(attemptKey(attempt), null);
  memory.set(gameKey(attempt), null);
}

/** Where the play component keeps the attempt's moves. */
export const storageKeyOf = (attempt) => memory.keyOf(gameKey(attempt));

export const savedGame = (attempt) =>
  memory.get(gameKey(attempt)) ?? { moves: [], finished: false };

export const hasExpired = ({ ticket }) => millisecondsUntil(ticket.expires_at) <= 0;

/** A player's attempts, oldest first. Expired ones with no moves are deleted. */
export function attemptsOf(player) {
  const own = () => memory.values("attempt:").filter((attempt) => attempt.player === player);
  own()
    .filter((attempt) => hasExpired(attempt) && !savedGame(attempt).moves.length)
    .forEach(deleteAttempt);
  return own();
}

/** Records the server's response to an attempt. A game that is still queued has had none. */
export function recordOutcome(attempt, { receipt, error }) {
  const isQueued = client.queued.some(({ ticket }) => ticket === attempt.ticket.ticket);
  if (receipt) deleteAttempt(attempt);
  else if (!isQueued) saveAttempt({ ...attempt, refusal: error.message });
}

/** Resends finished games that earlier pages could not send. Returns whether any was accepted. */
export async function sendQueued(player) {
  const outcomes = await client.resend();
  for (const attempt of attemptsOf(player)) {
    const outcome = outcomes.find(({ ticket }) => ticket === attempt.ticket.ticket);
    if (outcome) recordOutcome(attempt, outcome);
  }
  return outcomes.some(({ receipt }) => receipt);
}
