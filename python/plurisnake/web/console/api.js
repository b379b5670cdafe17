// Calls the moderation API. The key is stored for this tab only, and never in a cookie.

const API_URL = new URL("../../../v1/operator/", import.meta.url);
const STORAGE_KEY = `plurisnake moderator ${API_URL.pathname}`;

export class ApiError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

let key = withStorage((storage) => storage.getItem(STORAGE_KEY));

export const hasKey = () => key !== null;

export function saveKey(given) {
  key = given;
  withStorage((storage) => storage.setItem(STORAGE_KEY, key));
}

export function forgetKey() {
  key = null;
  withStorage((storage) => storage.removeItem(STORAGE_KEY));
}

/** With site data blocked, the key lasts until the page is reloaded. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);
export const post = (path, form) => call(path, { method: "POST", body: JSON.stringify(form) });

async function call(path, options) {
  const headers = { Authorization: `Bearer ${key}` };
  const answer = await fetch(new URL(path, API_URL), { ...options, headers }).catch(() => null);
  const body = await answer?.json().catch(() => null);
  if (answer?.ok && body) return body;
  throw new ApiError(body ?? { code: "unreachable", message: "the server did not respond" });
}
