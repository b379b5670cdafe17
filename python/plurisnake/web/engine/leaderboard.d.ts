/** An RFC 3339 time. */
export type Time = string;
/** A puzzle's keys, as a replay has them and as the engine's `Game` takes them. */
export type PuzzleKeys = { game: "snake" | "wipeout"; rules: number; [key: string]: unknown };
export type RoundState = "upcoming" | "open" | "finishing" | "closed";

export interface Player {
  id: number;
  name: string;
}

export interface Account extends Player {
  token: string;
  /** Given by sign-up, and in place of a recovery code that was used. Show it: it comes once. */
  recovery_code?: string;
}

export interface Session {
  id: number;
  started_at: Time;
  via: string;
  current: boolean;
}

export interface Round {
  id: string;
  title: string;
  game: PuzzleKeys["game"];
  day: string | null;
  state: RoundState;
  opens_at: Time;
  closes_at: Time | null;
  attempts: number | null;
  /** The seconds that a ticket lasts. */
  time_limit: number | null;
  /** With `moves`, fewer moves rank higher among equal scores. */
  tie_break: "moves" | null;
  /** Null until the round has closed. */
  puzzle: PuzzleKeys | null;
  /** It has closed, every entry is screened, and none is held. */
  final: boolean;
}

export interface Series {
  id: string;
  title: string;
  /** Null for a season of a `game`'s days. */
  rounds: string[] | null;
  game: PuzzleKeys["game"] | null;
  from: string | null;
  to: string | null;
  /** It is newly defined, and its ranking is not whole yet. */
  counting: boolean;
  /** With `percent`, a cleared PluriSnake board counts as 100,000. */
  scale: "score" | "percent";
  /** Only so many of each player's best rounds count; null for all. */
  best: number | null;
  final: boolean;
}

export interface Ticket {
  ticket: string;
  round: string;
  day: string | null;
  expires_at: Time | null;
  puzzle: PuzzleKeys;
}

export interface TicketTimes {
  issued_at: Time;
  /** It moves when the operator moves the round's closing time. */
  expires_at: Time | null;
  /** The server's clock. */
  now: Time;
}

export interface Receipt {
  id: number;
  score: number;
  /** The player's, by their best in the round. Null if they are not in its ranking. */
  rank: number | null;
  best: number | null;
}

export interface Row {
  rank: number;
  player: number;
  name: string;
  score: number;
  /** The replay. Null in a series. */
  id: number | null;
  /** Absent in a series. */
  moves?: number;
  /** Only with the operator's key: the backend's id. */
  user?: string | null;
}

export interface Entry {
  id: number;
  round: string;
  score: number;
  state: "ranked" | "held" | "hidden";
  arrived_at: Time;
  /** Of a held or hidden entry: the operator's address for appeals. */
  appeals?: string | null;
}

export interface Progress {
  attempts_used: number;
  attempts_left: number | null;
  holds_ticket: boolean;
  best: number | null;
  rank: number | null;
  entry: number | null;
  /** The player's entries in the round await review, and have no best or rank meanwhile. */
  held: boolean;
  appeals: string | null;
}

export interface Spread {
  players: number;
  bins: { lowest: number; highest: number; players: number }[];
}

export interface Paging {
  limit?: number;
  /** The `next_cursor` of the page before. */
  cursor?: string | null;
}

export type Page<Key extends string, Item> = Record<Key, Item[]> & { next_cursor: string | null };

export interface QueuedGame {
  ticket: string;
  replay: Uint8Array;
}

export interface Sending {
  /** Stops the trying. The game stays in the queue. */
  signal?: AbortSignal;
  /** Called after each try that failed, with the seconds until the next. */
  onRetry?: (error: LeaderboardError, seconds: number) => void;
}

/** The part of Web Storage that the client uses. */
export interface Store {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

export interface Options {
  /** A token from your own backend. It is not stored. By default, the stored account's. */
  token?: string;
  /**
   * Send cookies, also to another origin, and keep the session in the leaderboard's HttpOnly
   * cookie instead of `storage`. A page on another origin needs it to use the host's own login.
   */
  cookie?: boolean;
  /**
   * Keeps the account and the queue: by default `localStorage`, or in Node a file's name. With
   * null they are kept in memory, and saving the token is up to you.
   */
  storage?: Store | string | null;
  /** How often a call other than `submit` is tried again. 3 by default. */
  retries?: number;
  /** The seconds that one request may take. 30 by default. */
  timeout?: number;
}

export class LeaderboardError extends Error {
  /** Null when no answer came. */
  readonly status: number | null;
  /** The server's code, or `unreachable` when no leaderboard answered. */
  readonly code: string;
  /** The whole answer, which for a rejected replay is the verdict. */
  readonly details: { code: string; message: string; [key: string]: unknown };
  /** The seconds that the server asked the client to wait. */
  readonly retryAfter: number | null;
  /** Whether the same request may succeed later. */
  readonly isPassing: boolean;
}

export class Leaderboard {
  constructor(url: string | URL, options?: Options);
  readonly url: URL;
  /** The player as last seen, with no request. Null if the server did not know them. */
  readonly player: Player | null;
  /** The session's token. Null if nobody is logged in, or if only the cookie holds it. */
  readonly token: string | null;
  /** JSON values in `storage`, under this leaderboard's own prefix. Null removes one. */
  readonly memory: {
    keyOf(name: string): string;
    get(name: string): unknown;
    set(name: string, value: unknown): boolean;
    /** The values of all the names that begin with `start`. */
    values(start: string): unknown[];
  };

  /**
   * Makes a player, or with no name a guest, and acts as them. Calling again after a lost answer
   * gives the same player. It throws a `TypeError` if nothing would store the account.
   * With `cookie`, `waitForCookie: false` saves two round trips: the token serves meanwhile.
   */
  signUp(name?: string, options?: { waitForCookie?: boolean }): Promise<Account>;
  /** Logs in with a link code or the recovery code. Other devices stay logged in. */
  logIn(code: string): Promise<Account>;
  /** Logs in with a token that a person was given, and stores it. */
  useToken(token: string): Promise<Account>;
  /**
   * Asks who is logged in. A token that the server refuses is kept until another login replaces
   * it. With `cookie`, it renews the cookie, and moves a stored token there.
   */
  me(): Promise<Player | null>;
  /** Changes the player's name. */
  rename(name: string): Promise<Player>;
  /** A code for `logIn` on another device. It is good once, for five minutes. */
  linkCode(): Promise<{ code: string; expires_at: Time }>;
  /** Makes a recovery code that takes the place of the last. */
  newRecoveryCode(): Promise<string>;
  /** The devices that are logged in, the newest first. */
  sessions(query?: Paging): Promise<Page<"sessions", Session>>;
  /** Logs one device out. */
  endSession(id: number): Promise<void>;
  /** Logs every other device out. */
  endOtherSessions(): Promise<void>;
  /** Logs this device out. */
  logOut(): Promise<void>;
  /** The account and every entry, with its replay in base 64. */
  export(): Promise<{
    account: Player & { user: string | null; joined_at: Time };
    entries: (Entry & { replay: string })[];
  }>;
  /** Erases the player and their replays, for good. */
  erase(): Promise<void>;
  /** The player's games, the newest first. Only a round's best has a rank. */
  entries(
    query?: Paging,
  ): Promise<Page<"entries", Entry & { rank: number | null }> & { streak: number }>;
  /** How the player stands in a round. It uses up no attempt. */
  progress(round: string): Promise<Progress>;
  /** Tells the moderators of an entry or a player. */
  report(
    complaint: ({ entry: number } | { player: number }) & { reason: string },
  ): Promise<{ id: number }>;

  /** The rounds, the last to open first. */
  listRounds(
    query?: Paging & { state?: RoundState; game?: string; series?: string },
  ): Promise<Page<"rounds", Round>>;
  /** A round. Its puzzle is null until it has closed. */
  round(id: string): Promise<Round>;
  /** A histogram of a round's best scores. */
  spread(round: string): Promise<Spread>;
  /** Every series, in order of id. */
  listSeries(query?: Paging): Promise<Page<"series", Series>>;
  /** A series, with its rounds or its days. */
  series(id: string): Promise<Series>;
  /** A page of a round's or a series' ranking. `players` are ranked among themselves. */
  ranking(
    id: string,
    query?: Paging & { around?: number; players?: number[] },
  ): Promise<Page<"entries", Row> & { counting?: boolean }>;
  /** An entry's replay: the player's own, or anyone's once its round has closed. */
  replay(id: number): Promise<Uint8Array>;

  /** Begins an attempt at a round, or at today's puzzle of a game. */
  ticket(wanted: { round: string } | { game: string }): Promise<Ticket>;
  /** Asks when a ticket expires now. Call it before you end or discard a game for lack of time. */
  ticketTimes(ticket: Ticket | string): Promise<TicketTimes>;
  /**
   * Queues a finished game in `storage`, and sends it until the server accepts or refuses it.
   * A refused game leaves the queue, unless it was refused for want of a login.
   */
  submit(
    replay: Uint8Array | ArrayBuffer,
    ticket: Ticket | string,
    sending?: Sending,
  ): Promise<Receipt>;
  /** The player's games that the server has not answered yet. */
  readonly queued: QueuedGame[];
  /** Sends what an earlier page or process left in the queue. Call it when yours starts. */
  resend(sending?: Sending): Promise<(QueuedGame & { receipt?: Receipt; error?: Error })[]>;
}
