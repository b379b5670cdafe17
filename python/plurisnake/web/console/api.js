// Calls the moderation API. The key is stored for this tab only, and never in a cookie.

const API_URL = new URL("../../../v1/operator/", import.meta.url);
const STORAGE_KEY = `plurisnake moderator ${API_URL.pathname}`;

export class ApiError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const hasKey = () => sessionStorage.getItem(STORAGE_KEY) !== null;
export const saveKey = (key) => sessionStorage.setItem(STORAGE_KEY, key);
export const forgetKey = () => sessionStorage.removeItem(STORAGE_KEY);

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);
export const post = (path, form) => call(path, { method: "POST", body: JSON.stringify(form) });

async function call(path, options) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(STORAGE_KEY)}` };
  const answer = await fetch(new URL(path, API_URL), { ...options, headers }).catch(() => null);
  const body = await answer?.json().catch(() => null);
  if (answer?.ok && body) return body;
  throw new ApiError(body ?? { code: "unreachable", message: "the server did not respond" });
}
