// Taps wait here, in order, until the server has answered them. Each ends up in its game, or as a refusal that stays
// until a player has dealt with it. Sending one twice does no harm.
import { call, worthRepeating } from "../site/network.js";
import { partsOf, plan, withParts } from "./merge.js";
import { keep, recall } from "./storage.js";

export const waitingTaps = () => recall("taps") ?? [];
export const refusals = () => recall("refusals") ?? [];
export const newMark = () => Math.random().toString(36).slice(2);
const keepList = (name, list) => keep(name, list.length ? list : null);
const sameRound = (one) => (other) => one.game === other.game && one.number === other.number;

// A tap is as merge.js has it, with the `game`'s address in the API and its `page`.
export const addTap = (tap) => keepList("taps", [...waitingTaps(), { ...tap, id: newMark() }]);

// A refusal is a tap with a `reason`, and perhaps the server's `detail`. It takes in its round's earlier refusal.
export function refuse(tap) {
  const earlier = refusals().find(sameRound(tap));
  const refusal = { ...tap, id: newMark() };
  if (earlier?.round && tap.round && earlier.reason === tap.reason && earlier.start === tap.start) {
    refusal.round = withParts(earlier.round, tap.round, tap.parts);
    refusal.parts = [...new Set([...earlier.parts, ...tap.parts])];
    dismiss(earlier);
  }
  keepList("refusals", [...refusals(), refusal]);
}

export const dismiss = ({ id }) =>
  keepList(
    "refusals",
    refusals().filter((other) => other.id !== id),
  );

// A listener may have `learnt(url, game)`, and `named(rename, game)` for a game that was started with no network.
const listeners = [];
export const listen = (listener) => listeners.push(listener);

// The latest that this page has heard of each game, by address.
const games = new Map();
export const latest = (url) => games.get(url);
export function learn(url, game) {
  if (!(latest(url)?.revision > game.revision)) games.set(url, game);
  for (const listener of listeners) listener.learnt?.(url, game);
  return latest(url);
}

let sending = null;

// Resolves to the answer that held them up, if one did. `settled()` hears of each tap that has left the outbox.
export function sendTaps(settled) {
  async function send() {
    for (let tap; (tap = waitingTaps()[0]); ) {
      const holdUp = await (tap.kind === "rematch" ? startRematch : deliver)(tap);
      if (holdUp) return holdUp;
      settled();
    }
  }
  return (sending ??= send().finally(() => (sending = null)));
}

async function startRematch(tap) {
  // It has been played, so neither a removed player nor a wrong clock may stop it.
  const start = (day) => call("POST", `${tap.of}rematch/`, { played_on: day, bring_back: true });
  let answer = await start(tap.day);
  if (answer.trouble === "refused") answer = await start();
  if (holdsUp(answer)) return answer;
  const game = answer.ok && answer.body;
  const rename = (value) => (game ? JSON.parse(JSON.stringify(value).replaceAll(tap.unsent, game.id)) : value);
  // If it was refused, its taps find no game, and are refused in their turn.
  keepList("taps", rename(waitingTaps().filter(({ id }) => id !== tap.id)));
  if (!game) return;
  for (const listener of listeners) listener.named?.(rename, game);
  learn(rename(tap.game), game);
}

async function deliver(tap) {
  // Another tab's tap may rest on more than this page knows.
  let game = latest(tap.game)?.revision >= tap.seen ? latest(tap.game) : null;
  for (;;) {
    if (!game) {
      const answer = await call("GET", tap.game);
      if (!answer.ok) return failed(tap, answer);
      game = answer.body;
      learn(tap.game, game);
    }
    const { request, refused, clashing = [] } = plan(tap, game);
    if (refused) return giveUp(tap, { reason: "changed" });
    if (request) {
      const query = `?seen=${game.revision}&by=${tap.by ?? ""}`;
      const answer = await call(
        request.method,
        `${tap.game}rounds/${tap.number}/${request.path}${query}`,
        request.body,
      );
      game = answer.ok ? learn(tap.game, answer.body) : null;
      if (answer.body?.code === "round-changed") continue;
      if (!answer.ok) return failed(tap, answer);
    }
    if (!isWaiting(tap)) return;
    if (clashing.length) refuse({ ...tap, parts: clashing, reason: "changed" });
    // If another phone had undone the round too, what follows this undo rests on that one.
    const rebased = (later) =>
      tap.kind === "undo" && !request && sameRound(tap)(later) ? { ...later, seen: game.revision } : later;
    return keepList(
      "taps",
      waitingTaps()
        .filter(({ id }) => id !== tap.id)
        .map(rebased),
    );
  }
}

// Another tab may have dealt with it meanwhile.
const isWaiting = (tap) => waitingTaps().some(({ id }) => id === tap.id);

const holdsUp = (answer) => worthRepeating(answer) || answer.trouble === "loggedOut";

function failed(tap, answer) {
  if (holdsUp(answer)) return answer;
  giveUp(tap, answer.trouble === "gone" ? { reason: "gone" } : { reason: "refused", detail: answer.detail });
}

// The round's later taps build on this one, so they go too, and the refusal holds where they led.
function giveUp(tap, why) {
  if (!isWaiting(tap)) return;
  const chain = waitingTaps().filter(tap.kind === "beeps" ? ({ id }) => id === tap.id : sameRound(tap));
  const last = chain.filter(({ kind }) => kind !== "beeps").pop(); // A time is never scored.
  if (last) refuse({ ...last, parts: last.round && partsOf(last.round), ...why });
  keepList(
    "taps",
    waitingTaps().filter(({ id }) => !chain.some((gone) => gone.id === id)),
  );
}
