// The moderators' routes. The key is kept for this tab alone, and is never put in a cookie.

const ROUTES = new URL("../../../v1/operator/", import.meta.url);
const SLOT = `plurisnake moderator ${ROUTES.pathname}`;

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const hasKey = () => sessionStorage.getItem(SLOT) !== null;
export const keepKey = (key) => sessionStorage.setItem(SLOT, key);
export const forgetKey = () => sessionStorage.removeItem(SLOT);

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);
export const post = (path, form) => call(path, { method: "POST", body: JSON.stringify(form) });

async function call(path, options) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(SLOT)}` };
  const answer = await fetch(new URL(path, ROUTES), { ...options, headers }).catch(() => null);
  const body = await answer?.json().catch(() => null);
  if (answer?.ok && body) return body;
  throw new Refusal(body ?? { code: "unreachable", message: "the server did not answer" });
}
