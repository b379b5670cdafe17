// Ranked games stored in this browser, each from its ticket until the server accepts its score.

import { client, millisecondsUntil, setServerTime } from "./site.js";

const { memory } = client;
const attemptKey = ({ ticket }) => `attempt:${ticket.ticket}`;
const gameKey = ({ ticket }) => `game:${ticket.ticket}`;

/**
 * An attempt is `{player, ticket, title}`. It gains `expired` once the server has said so, and a
 * `refusal` once the server has refused its game.
 */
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

/**
 * Updates the attempt's expiry and the page's clock from the server. Resolves to the ticket's age
 * in milliseconds, or to null if no answer came in time.
 */
export async function refreshAttempt(attempt) {
  const { ticket } = attempt;
  const askedAt = Date.now();
  const { now, issued_at, expires_at, code } = await client
    .ticketTimes(ticket)
    .catch((error) => error);
  if (now) {
    ticket.expires_at = expires_at;
    attempt.expired = expires_at !== null && Date.parse(expires_at) <= Date.parse(now);
  } else if (code === "not_found") {
    // The server deletes the tickets of closed rounds.
    attempt.expired = millisecondsUntil(ticket.expires_at) <= 0;
  }
  const stored = memory.get(attemptKey(attempt));
  if (stored) saveAttempt({ ...stored, ticket, expired: attempt.expired });
  return now && setServerTime(now, askedAt) ? Date.parse(now) - Date.parse(issued_at) : null;
}

export const isLive = ({ expired, refusal }) => !expired && !refusal;

/** A player's attempts, oldest first. Expired ones with no moves are deleted. */
export function attemptsOf(player) {
  const own = () => memory.values("attempt:").filter((attempt) => attempt.player === player);
  own()
    .filter((attempt) => attempt.expired && !savedGame(attempt).moves.length)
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
