// The ranked games that this browser holds: each from its ticket until the server has its score.

import { board, millisecondsUntil } from "./site.js";

const { memory } = board;
const nameOf = ({ ticket }) => `attempt:${ticket.ticket}`;
const gameOf = ({ ticket }) => `game:${ticket.ticket}`;

/** An attempt is `{player, ticket, title}`, and has a `refusal` once the server has refused it. */
export function keep(attempt) {
  memory.set(nameOf(attempt), attempt);
  return attempt;
}

export function forget(attempt) {
  memory.set(nameOf(attempt), null);
  memory.set(gameOf(attempt), null);
}

/** Where the play component keeps the attempt's moves. */
export const storageKeyOf = (attempt) => memory.keyOf(gameOf(attempt));

export const gameIn = (attempt) => memory.get(gameOf(attempt)) ?? { moves: [], finished: false };

export const hasExpired = ({ ticket }) => millisecondsUntil(ticket.expires_at) <= 0;

/** The oldest first. One that expired with no move made is dropped. */
export function attemptsOf(player) {
  adoptEarlierTickets(player);
  const own = () => memory.values("attempt:").filter((attempt) => attempt.player === player);
  own()
    .filter((attempt) => hasExpired(attempt) && !gameIn(attempt).moves.length)
    .forEach(forget);
  return own();
}

/** Notes the server's answer to an attempt's game. One that is still queued has had none. */
export function settle(attempt, { receipt, error }) {
  const isQueued = board.queued.some(({ ticket }) => ticket === attempt.ticket.ticket);
  if (receipt) forget(attempt);
  else if (!isQueued) keep({ ...attempt, refusal: error.message });
}

/** Sends the finished games that earlier pages could not. Gives whether any was accepted. */
export async function sendQueued(player) {
  const outcomes = await board.resend();
  for (const attempt of attemptsOf(player)) {
    const outcome = outcomes.find(({ ticket }) => ticket === attempt.ticket.ticket);
    if (outcome) settle(attempt, outcome);
  }
  return outcomes.some(({ receipt }) => receipt);
}

/** The pages of 0.1.0 kept one ticket for each game, which named no round. */
function adoptEarlierTickets(player) {
  for (const game of ["wipeout", "snake"]) {
    const name = `ticket:${game}:${player}`;
    const ticket = memory.get(name);
    if (!ticket) continue;
    const round = `${game}-${ticket.day}`;
    keep({ player, ticket: { ...ticket, round }, title: round });
    memory.set(name, null);
  }
}
