// JSON requests to the server that runs the engine.

const MOST_RETRIES = 4;
const LONGEST_WAIT_S = 10;
const TIME_LIMIT_MS = 120_000;

/** Posts JSON and gives the answer. Throws an Error whose message can be shown to the player. */
export async function post(url, body = {}, headers = {}) {
  for (let retries = 0; ; retries++) {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    }).catch(() => {
      throw new Error("the server does not answer");
    });
    if (response.ok) return response.json();
    if (response.status !== 429 || retries === MOST_RETRIES) throw await failure(response);
    const seconds = Math.min(Number(response.headers.get("Retry-After")) || 1, LONGEST_WAIT_S);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

async function failure(response) {
  const { message } = await response.json().catch(() => ({}));
  return new Error(message ?? `the server answered with status ${response.status}`);
}
