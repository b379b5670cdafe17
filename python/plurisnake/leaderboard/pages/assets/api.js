// The leaderboard's routes, and what this browser remembers of its player.

/** This file lies two folders below the leaderboard's first page, whatever its prefix. */
const ROOT = new URL("../../", import.meta.url);
const TIME_LIMIT_MS = 30_000;

export const address = (path) => new URL(path, ROOT);
export const storageKey = (name) => `plurisnake:${ROOT.pathname}:${name}`;

// Storage may be barred or full. What is remembered then lasts as long as the page.
const unsaved = new Map();

export function recall(name) {
  try {
    return unsaved.has(name) ? unsaved.get(name) : JSON.parse(localStorage.getItem(storageKey(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** Calls a route as the remembered player. A failure has a `message`, and a `code` and `status` if the server answered. */
export async function call(method, path, body, token = recall("player")?.token) {
  const response = await fetch(address(path), {
    method,
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  }).catch(() => {
    throw new Error("the server does not answer");
  });
  const { status } = response;
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.message ?? `the server answered with status ${status}`), { code: answer.code, status });
}
