// Every request that a page makes goes through here: a script's with `call`, `send` and `poll`, and htmx's by itself.
//
// An answer is `{ ok, status, body, url, trouble, detail }`. Unless it is ok, `detail` has words for the player, and
// `trouble` is "unreachable", "broken", "busy", "loggedOut", "gone" or "refused".

import { clear, inTrouble, page, patience, report } from "./connection.js";

const MARK = "Tablebots-Player";
// What comes back is put on this page, so it must be in the page's language, which need not be the browser's.
const IN_OUR_LANGUAGE = { "Accept-Language": document.documentElement.lang };

// Whether the same request may well succeed later.
export const worthRepeating = ({ trouble }) => ["unreachable", "broken", "busy"].includes(trouble);

function troubleWith(request, body) {
  const { status } = request;
  const player = request.getResponseHeader(MARK);
  if (status >= 500) return "broken";
  if (status === 413) return "refused"; // This comes before the mark, or from a proxy.
  if (!player) return "unreachable";
  if (status === 429) return "busy";
  // Data that anyone may have is good whoever is logged in. A piece of a page is not.
  if (status < 400 && body) return null;
  const atLogin = new URL(request.responseURL).pathname === page.login;
  if (status === 401 || atLogin || (page.player && player !== page.player)) return "loggedOut";
  // The page's CSRF token dates from an earlier login.
  if (body?.code === "permission-denied" && body.detail.startsWith("CSRF")) return "loggedOut";
  if (status === 404) return "gone";
  return status < 400 ? null : "refused";
}

const parsePage = (request) => new DOMParser().parseFromString(request.responseText, "text/html");

function parseData(request) {
  try {
    return request.getResponseHeader("Content-Type")?.includes("json") ? JSON.parse(request.responseText) : null;
  } catch {
    return null;
  }
}

function answerTo(request) {
  const body = parseData(request);
  const trouble = troubleWith(request, body);
  const answer = { ok: !trouble, status: request.status, body, url: request.responseURL, trouble };
  if (!trouble) return answer;
  const said = body?.detail ?? parsePage(request).querySelector("[data-refusal]")?.textContent;
  const ours = worthRepeating(answer) ? page.unsent : page[trouble];
  return { ...answer, detail: (trouble !== "loggedOut" && said) || ours };
}

// It gives up after a silence, so a long upload may go on for as long as it moves. Only XMLHttpRequest tells that.
function transmit(method, url, body, { headers, onProgress, patienceMs = patience() } = {}) {
  const request = new XMLHttpRequest();
  let timer;
  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), patienceMs);
  }
  request.open(method, url);
  const [token, seal] = ["csrfmiddlewaretoken", "seal"].map((name) => document.querySelector(`[name=${name}]`)?.value);
  const own = { "X-Requested-With": "XMLHttpRequest", "X-CSRFToken": token ?? "", "X-Seal": seal ?? "" };
  for (const header of Object.entries({ ...own, ...IN_OUR_LANGUAGE, ...headers })) {
    request.setRequestHeader(...header);
  }
  request.onprogress = wait;
  request.upload.onprogress = ({ loaded, total }) => {
    wait();
    onProgress?.(loaded / total);
  };
  return new Promise((resolve) => {
    request.onloadend = () => {
      clearTimeout(timer);
      resolve(request);
    };
    wait();
    request.send(body);
  });
}

// A lost request may not be one to repeat, so this finds out when the site is back.
async function probe() {
  watch(answerTo(await transmit("GET", page.probe)));
}

function watch(answer) {
  if (["unreachable", "broken"].includes(answer.trouble)) report(probe, { trouble: answer.trouble, again: probe });
  else clear(probe);
  return answer;
}

// Sends JSON, once. It never throws.
export async function call(method, url, data, options = {}) {
  const headers = { "Content-Type": "application/json", ...options.headers };
  return watch(answerTo(await transmit(method, url, JSON.stringify(data), { ...options, headers })));
}

// Posts a FormData, once. The answer also has the `page` that came back.
export async function send(url, fields, options) {
  const request = await transmit("POST", url, fields, options);
  // The session has ended, and the site keeps the form while its sender logs in. This page has no more to do.
  const login = request.getResponseHeader("HX-Redirect");
  if (login) return new Promise(() => location.assign(login));
  return { ...watch(answerTo(request)), page: parsePage(request) };
}

// Runs `task` again when the site may be back, if that is what its answer calls for. The task then calls this again.
export function retryIfLost(task, answer, source = task) {
  if (!answer || !worthRepeating(answer)) return clear(source);
  report(source, { trouble: answer.trouble === "unreachable" ? "unreachable" : "broken", again: task });
}

// What a page fetches for itself is tried until it comes, or until it never will. Then the banner says why.
function follow(source, answer, again) {
  if (!answer || answer.ok || worthRepeating(answer)) retryIfLost(again, answer, source);
  else report(source, answer.trouble === "gone" ? { trouble: "gone" } : answer);
}

// Runs `task` now and then while the page shows, and at once when it shows again. The task resolves to its last
// answer, or to nothing if it had nothing to ask.
export function poll(task, milliseconds) {
  let running = false;
  async function run() {
    running = true;
    try {
      follow(task, await task(), run);
    } finally {
      running = false;
    }
  }
  const tick = () => running || document.hidden || inTrouble(task) || run();
  setInterval(tick, milliseconds);
  for (const event of ["online", "pageshow"]) addEventListener(event, tick);
  document.addEventListener("visibilitychange", tick);
  tick();
}

// htmx

const repeaters = new WeakMap();

document.addEventListener("htmx:confirm", (event) => {
  const { elt: source, issueRequest, triggeringEvent } = event.detail;
  repeaters.set(source, () => issueRequest(true));
  const isPoll = !triggeringEvent && /\bevery\b/.test(source.getAttribute("hx-trigger"));
  if (isPoll && (document.hidden || inTrouble(source) || source.matches(".htmx-request"))) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.timeout = patience();
  Object.assign(detail.headers, IN_OUR_LANGUAGE);
});

for (const name of ["htmx:beforeOnLoad", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    const { elt: source, xhr: request, requestConfig } = event.detail;
    const isWrite = requestConfig.verb !== "get";
    if (request.getResponseHeader("HX-Redirect") || (isWrite && request.getResponseHeader("HX-Refresh"))) return;
    const answer = answerTo(request);
    const again = repeaters.get(source);
    if (!answer.ok) event.preventDefault(); // Nothing is swapped in.
    // The player's own change is not sent again behind their back.
    if (isWrite && requestConfig.triggeringEvent && worthRepeating(answer)) {
      report(source, { trouble: "unsent", detail: answer.detail, again, byHand: true });
    } else follow(source, answer, again);
  });
}
