import { data } from "./page.js";

const PATIENCE_MS = 8000;

// Resolves to the API's `{ ok, status, body }`, or to null if it couldn't be reached and the request is worth repeating.
export async function call(method, url, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": data.csrf ?? "" },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: giveUp.signal,
    });
    if (response.status >= 500 || response.status === 429) return null;
    return { ok: response.ok, status: response.status, body: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export const loggedOut = (answer) => answer?.status === 401 || answer?.status === 403;

// Run `task` now and then while the page shows, and at once when the screen is unlocked or the network returns.
export function repeat(task, milliseconds) {
  let running = false;
  async function run() {
    if (running || document.hidden) return;
    running = true;
    await task().finally(() => (running = false));
  }
  setInterval(run, milliseconds);
  for (const event of ["online", "pageshow"]) addEventListener(event, run);
  document.addEventListener("visibilitychange", run);
  run();
}
