// A leaderboard's client, for browsers and Node. leaderboard.d.ts describes each call.

const FIRST_WAIT_S = 0.25;
const LONGEST_WAIT_S = 10;
const LONGEST_QUEUE_WAIT_S = 30;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const SIGN_UP_KEY_BYTES = 16;
const LINK_CODE_LENGTH = 10;
const ME = "v1/players/me";

export class LeaderboardError extends Error {
  name = "LeaderboardError";

  constructor(status, details, retryAfter = null) {
    super(details.message);
    Object.assign(this, { status, code: details.code, details, retryAfter });
  }

  get isPassing() {
    const { status, code } = this;
    return code === "unreachable" || status === 408 || status === 429 || status >= 500;
  }
}

export class Leaderboard {
  #account;
  /** False if the token was passed to the constructor: its caller stores it. */
  #storesAccount;
  /** The server did not know the account when last asked. It may yet, so the account is kept. */
  #isRefused = false;
  /** Whether the caller or a cookie keeps a new account, so that it needs no storage. */
  #isKeptElsewhere;
  #cookie;
  #retries;
  #timeout;

  constructor(url, { token, cookie = false, storage, retries = 3, timeout = 30 } = {}) {
    this.url = new URL(url, globalThis.location?.href);
    this.url.pathname = this.url.pathname.replace(/\/?$/, "/");
    const host = this.url.origin === globalThis.location?.origin ? "" : this.url.origin;
    this.memory = new Memory(storage, `plurisnake:${host}${this.url.pathname}:`);
    this.#account = token ? { token: token.trim() } : this.memory.get("player");
    this.#storesAccount = !token;
    this.#isKeptElsewhere = storage === null || (cookie && "document" in globalThis);
    this.#cookie = cookie;
    this.#retries = retries;
    this.#timeout = timeout;
    bindMembers(this, Leaderboard);
  }

  get player() {
    const { id, name } = this.#account ?? {};
    return name && !this.#isRefused ? { id, name } : null;
  }

  get token() {
    return this.#account?.token ?? null;
  }

  async signUp(name, { waitForCookie = true } = {}) {
    // Store the key, so that a retry after a lost response or a reload still gets the name.
    const key = this.memory.get("sign-up") ?? randomHex(SIGN_UP_KEY_BYTES);
    if (!this.memory.set("sign-up", key) && !this.#isKeptElsewhere) {
      throw new TypeError(
        'nothing would store this account: pass { storage: "account.json" } in Node, your own ' +
          "storage, or { storage: null } if you save the token yourself",
      );
    }
    const headers = { "Idempotency-Key": key };
    const account = await this.#call("POST", "v1/players", { json: { name }, headers });
    this.memory.set("sign-up", null);
    return this.#enter(account, waitForCookie);
  }

  async logIn(code) {
    // A link code is spent by its first use. A recovery code works again for a short while.
    const once = code.replace(/[^\p{L}\p{N}]/gu, "").length <= LINK_CODE_LENGTH;
    return this.#enter(await this.#call("POST", "v1/sessions", { json: { code }, once }));
  }

  async useToken(typed) {
    const token = encodeURIComponent(typed.trim());
    return this.#enter({ ...(await this.#call("GET", ME, { token })), token });
  }

  async me() {
    const hadToken = this.token !== null;
    try {
      this.#update(await (this.#cookie ? this.#call("PUT", `${ME}/cookie`) : this.#get(ME)));
    } catch (error) {
      if (error.status !== 401) throw error;
      this.#isRefused = true;
    }
    if (hadToken && this.#cookie) await this.#leaveTokenToCookie();
    return this.player;
  }

  async rename(name) {
    this.#update(await this.#call("PATCH", ME, { json: { name } }));
    return this.player;
  }

  linkCode() {
    return this.#call("POST", `${ME}/link-codes`);
  }

  async newRecoveryCode() {
    return (await this.#call("POST", `${ME}/recovery-code`)).recovery_code;
  }

  sessions(query) {
    return this.#get(`${ME}/sessions`, query);
  }

  async endSession(id) {
    await this.#call("DELETE", `${ME}/sessions/${segment(id)}`, { once: true });
  }

  async endOtherSessions() {
    await this.#call("DELETE", `${ME}/sessions`);
  }

  async logOut() {
    await this.endSession("current").catch((error) => {
      if (error.status !== 401) throw error;
    });
    this.#remember(null);
  }

  export() {
    return this.#get(`${ME}/export`);
  }

  async erase() {
    const queued = this.queued;
    await this.#call("DELETE", ME, { once: true });
    for (const { ticket } of queued) this.memory.set(`queue:${ticket}`, null);
    this.#remember(null);
  }

  entries(query) {
    return this.#get(`${ME}/entries`, query);
  }

  progress(round) {
    return this.#get(`${ME}/rounds/${segment(round)}`);
  }

  report(complaint) {
    return this.#call("POST", "v1/reports", { json: complaint });
  }

  listRounds(query) {
    return this.#get("v1/rounds", query);
  }

  round(id) {
    return this.#get(`v1/rounds/${segment(id)}`);
  }

  spread(round) {
    return this.#get(`v1/rounds/${segment(round)}/spread`);
  }

  listSeries(query) {
    return this.#get("v1/series", query);
  }

  series(id) {
    return this.#get(`v1/series/${segment(id)}`);
  }

  ranking(id, query) {
    return this.#get(`v1/rankings/${segment(id)}`, query);
  }

  replay(id) {
    return this.#call("GET", `v1/replays/${segment(id)}`, { raw: true });
  }

  async ticket(wanted) {
    // Load the player now: the queue records who played, and the network may be down by then.
    if (!this.player) await this.me();
    return this.#call("POST", "v1/tickets", { json: wanted });
  }

  ticketTimes(ticket) {
    return this.#call("GET", `v1/tickets/${segment(ticket?.ticket ?? ticket)}`);
  }

  async submit(replay, ticket, { signal, onRetry } = {}) {
    const code = ticket?.ticket ?? ticket;
    if (typeof code !== "string") throw new TypeError("submit needs the game's ticket");
    const body = bytesOf(replay);
    const key = `queue:${code}`;
    this.memory.set(key, { player: this.#account?.id, ticket: code, replay: toBase64(body) });
    const request = { body, headers: { "X-Ticket": encodeURIComponent(code) }, signal };
    for (let failures = 0; ; failures++) {
      try {
        const receipt = await this.#send("POST", "v1/scores", request);
        this.memory.set(key, null);
        return receipt;
      } catch (error) {
        if (isFinal(error)) this.memory.set(key, null);
        if (!error.isPassing) throw error;
        const seconds = Math.max(error.retryAfter ?? 0, backOff(failures, LONGEST_QUEUE_WAIT_S));
        onRetry?.(error, seconds);
        await pause(seconds, error, signal);
      }
    }
  }

  get queued() {
    return this.memory
      .values("queue:")
      .filter(({ player }) => player === undefined || player === this.#account?.id)
      .map(({ ticket, replay }) => ({ ticket, replay: fromBase64(replay) }));
  }

  async resend(options) {
    if (!this.player && this.memory.values("queue:").length) await this.me();
    const send = async (game) => {
      try {
        return { ...game, receipt: await this.submit(game.replay, game.ticket, options) };
      } catch (error) {
        return { ...game, error };
      }
    };
    return Promise.all(this.queued.map(send));
  }

  async #enter(account, waitForCookie = true) {
    this.#storesAccount = true;
    this.#remember({ id: account.id, name: account.name, token: account.token });
    // Do not fail here: the response may hold the only copy of a recovery code. `me()` retries
    // later.
    const settingCookie = this.#cookie && this.me().catch(() => {});
    if (waitForCookie) await settingCookie;
    return account;
  }

  /** Deletes the stored token, but only once the cookie is seen to work in its place. */
  async #leaveTokenToCookie() {
    const byCookie = await this.#call("GET", ME, { token: null }).catch(() => null);
    if (byCookie && (this.#isRefused || byCookie.id === this.#account.id)) this.#remember(byCookie);
  }

  #update(player) {
    this.#remember({ ...this.#account, ...player });
  }

  #remember(account) {
    this.#account = account;
    this.#isRefused = false;
    if (this.#storesAccount) this.memory.set("player", account);
  }

  #get(path, query = {}) {
    const given = Object.entries(query).filter(([, value]) => (value ?? null) !== null);
    return this.#call("GET", given.length ? `${path}?${new URLSearchParams(given)}` : path);
  }

  /** A request marked `once` is not idempotent, so it is retried only after a 429. */
  async #call(method, path, { once = false, ...request } = {}) {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#send(method, path, request);
      } catch (error) {
        const seconds = error.retryAfter ?? backOff(failures, LONGEST_WAIT_S);
        const mayRetry = once ? error.status === 429 : error.isPassing;
        if (!mayRetry || failures >= this.#retries || seconds > LONGEST_WAIT_S) throw error;
        await pause(seconds, error);
      }
    }
  }

  async #send(method, path, { json, body, headers, signal, raw, token = this.token }) {
    // Safari has no AbortSignal.any before 17.4.
    const request = new AbortController();
    const abort = () => request.abort();
    const timer = setTimeout(abort, Math.min(this.#timeout * 1000, LONGEST_TIMER_MS));
    signal?.addEventListener("abort", abort);
    let response;
    let bytes;
    try {
      signal?.throwIfAborted();
      response = await fetch(new URL(path, this.url), {
        method,
        headers: {
          ...(json && { "Content-Type": "application/json" }),
          ...(token && { Authorization: `Bearer ${token}` }),
          ...headers,
        },
        body: json ? JSON.stringify(json) : body,
        credentials: this.#cookie ? "include" : "same-origin",
        // Following a redirect would drop the body.
        redirect: "error",
        signal: request.signal,
      });
      bytes = new Uint8Array(await response.arrayBuffer());
    } catch {
      signal?.throwIfAborted();
      throw unreachable(null, "the leaderboard does not answer");
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    if (response.ok && (raw || response.status === 204)) return bytes;
    return answerIn(response, parsed(new TextDecoder().decode(bytes)));
  }
}

/** Values in Web Storage. If that is missing, blocked or full, they are kept in memory. */
class Memory {
  #storage;
  #prefix;
  #unsaved = new Map();

  constructor(storage, prefix) {
    const given = typeof storage === "string" ? fileStorage(storage) : storage;
    this.#storage = given === undefined ? quietly(() => globalThis.localStorage) : given;
    this.#prefix = prefix;
    bindMembers(this, Memory);
  }

  keyOf(name) {
    return this.#prefix + name;
  }

  get(name) {
    const key = this.keyOf(name);
    return parsed(this.#unsaved.get(key) ?? quietly(() => this.#storage.getItem(key)));
  }

  /** Returns whether the storage took it. */
  set(name, value) {
    const key = this.keyOf(name);
    this.#unsaved.delete(key);
    try {
      if (value === null) this.#storage.removeItem(key);
      else this.#storage.setItem(key, JSON.stringify(value));
    } catch {
      this.#unsaved.set(key, JSON.stringify(value));
    }
    return !this.#unsaved.has(key);
  }

  values(start) {
    const saved = Array.from({ length: this.#storage?.length }, (_, at) => this.#storage.key(at));
    return [...new Set([...saved, ...this.#unsaved.keys()])]
      .filter((key) => key?.startsWith(this.keyOf(start)))
      .sort()
      .map((key) => this.get(key.slice(this.#prefix.length)))
      .filter((value) => value !== null);
  }
}

/** Web Storage in a JSON file, for Node. It holds a token, so only its owner may read it. */
function fileStorage(path) {
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs) throw new TypeError("storage can be a file's name only in Node 20.16 or later");
  const read = () =>
    fs.existsSync(path) ? parsed(fs.readFileSync(path, "utf8").trim() || "{}") : {};
  if (read()?.constructor !== Object) throw new TypeError(`${path} is not a JSON object`);
  function setItem(key, value) {
    const temporary = `${path}.${randomHex(4)}.tmp`;
    const text = JSON.stringify({ ...read(), [key]: value });
    fs.writeFileSync(temporary, text, { mode: 0o600, flush: true });
    fs.renameSync(temporary, path);
  }
  return {
    get length() {
      return Object.keys(read()).length;
    },
    key: (index) => Object.keys(read())[index],
    getItem: (key) => read()[key] ?? null,
    setItem,
    removeItem: (key) => setItem(key, undefined),
  };
}

/** Private fields cannot be read through a Proxy, such as Vue's `ref()` makes. */
function bindMembers(object, { prototype }) {
  for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (name === "constructor") continue;
    const bound = get
      ? { get: get.bind(object) }
      : { value: object[name].bind(object), writable: true };
    Object.defineProperty(object, name, { ...bound, configurable: true });
  }
}

/** `instanceof` would refuse the buffers of another realm, such as jsdom's or a frame's. */
function bytesOf(replay) {
  if (ArrayBuffer.isView(replay)) {
    return new Uint8Array(replay.buffer, replay.byteOffset, replay.byteLength);
  }
  if (replay?.[Symbol.toStringTag] === "ArrayBuffer") return new Uint8Array(replay);
  throw new TypeError("submit needs the replay's bytes");
}

/** A response that is not the leaderboard's JSON, such as a proxy's page, counts as unreachable. */
function answerIn({ ok, status, headers }, answer) {
  if (ok && answer) return answer;
  const wait = secondsIn(headers.get("Retry-After"));
  if (answer?.code && answer.message) throw new LeaderboardError(status, answer, wait);
  throw unreachable(status, `the answer, with status ${status}, is not a leaderboard's`, wait);
}

function unreachable(status, message, retryAfter) {
  return new LeaderboardError(status, { code: "unreachable", message }, retryAfter);
}

/** Whether a rejection is final. A 401 or `cross_site` can be fixed, so the game stays queued. */
function isFinal(error) {
  const isRefusal = error instanceof LeaderboardError && !error.isPassing;
  return isRefusal && error.status !== 401 && error.code !== "cross_site";
}

function secondsIn(retryAfter) {
  const isDate = !/^\d+$/.test(retryAfter);
  const seconds = isDate ? (Date.parse(retryAfter) - Date.now()) / 1000 : Number(retryAfter);
  return seconds > 0 ? seconds : null;
}

/** Jittered, so that clients do not all retry at once when the server comes back. */
function backOff(failures, longest) {
  return Math.min(FIRST_WAIT_S * 2 ** failures, longest) * (1 - Math.random() / 2);
}

/** Waits before a retry. Unless the server set Retry-After, going online ends the wait. */
function pause(seconds, { retryAfter }, signal) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const timer = setTimeout(end, Math.min(seconds * 1000, LONGEST_TIMER_MS));
    function end() {
      clearTimeout(timer);
      waiting.abort();
      resolve();
    }
    if (!retryAfter) globalThis.addEventListener?.("online", end, { signal: waiting.signal });
    signal?.addEventListener("abort", end, { signal: waiting.signal });
    if (signal?.aborted) end();
  });
}

function quietly(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const parsed = (text) => quietly(() => JSON.parse(text));
const segment = encodeURIComponent;
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function randomHex(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
