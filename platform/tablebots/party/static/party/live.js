// This phone's side of the game in play: what it shows, what a tap does, and keeping up with the other phones.
import { call } from "../site/network.js";
import { START, agree, changedElsewhere, guessesIn, partsOf, roundsOf, withParts } from "./merge.js";
import { addTap, dismiss, latest, learn, listen, newMark, refusals, refuse, sendTaps, waitingTaps } from "./outbox.js";
import { data } from "./page.js";
import { guessersOf, standing } from "./standing.js";
import { keep, recall } from "./storage.js";

const draftKey = () => `draft/${data.url}`;
const isOurs = (tap) => tap.game === data.url;
let onChange = () => {};

export const served = () => latest(data.url);
export const ourTaps = () => waitingTaps().filter(isOurs);
export const current = () => standing(served(), ourTaps());
export let trouble = null; // That of the last request, as network.js names it.

export function begin(listener) {
  onChange = listener;
  learn(data.url, data.game);
  changed();
}

listen({
  named(rename) {
    const half = recall(draftKey());
    keep(draftKey(), null);
    Object.assign(data, rename({ url: data.url, page: data.page }));
    keep(draftKey(), rename(half));
  },
});

function changed() {
  checkDraft();
  for (const refusal of refusals().filter(isOurs)) if (isMoot(refusal)) dismiss(refusal);
  onChange();
}

// The network

function heard(answer) {
  trouble = answer?.trouble ?? null;
  if (answer?.ok) learn(data.url, answer.body);
  changed();
  return answer;
}

export const refresh = async () => heard((await sendTaps(changed)) ?? (await call("GET", data.url)));

async function flush() {
  const holdUp = await sendTaps(changed);
  if (holdUp || trouble !== "gone") heard(holdUp);
}

// For what only the server can do, and is of no use later: a look, or a new target.
export async function ask(method, number, step) {
  const { revision } = served();
  await flush();
  const answer = await call(method, `${data.url}rounds/${number}/${step}/?seen=${revision}`);
  if (answer.body?.revision) heard(answer);
  else if (!answer.ok) refresh();
  return answer;
}

export async function freeSeat(player) {
  const answer = await call("DELETE", `${data.url}phones/${player}/`);
  return answer.ok ? heard(answer) : answer;
}

// Taps

const startOf = (number) => served().changes[number]?.[START]?.revision;

// A waiting tap hides what has come in under it, so the round's next tap has seen no more than that one had.
function footing(number) {
  const { seen, by } = ourTaps().find((tap) => tap.number === number && tap.by) ?? {
    seen: served().revision,
    by: newMark(),
  };
  return { game: data.url, page: data.page, number, seen, by, start: startOf(number) };
}

function tap(fields) {
  addTap(fields);
  changed();
  flush();
}

export const arrive = (number, seconds) => tap({ ...footing(number), kind: "beeps", seconds });
export const correct = (number, round, part) => tap({ ...footing(number), kind: "score", round, parts: [part] });

export function undo(number) {
  keep(draftKey(), null);
  tap({ ...footing(number), kind: "undo" });
}

// The round that is being tapped in. It is good only for that round, and only until it is started again.

export const draft = () => recall(draftKey())?.round ?? { speed: null, guesses: {} };

export function keepDraft(round) {
  keep(draftKey(), { ...(recall(draftKey()) ?? footing(current().next)), round, parts: partsOf(round) });
}

// `kind` is "score", or "secret" for some of the guesses, which the server keeps until it has them all.
export function sendDraft(kind) {
  const fields = recall(draftKey());
  keep(draftKey(), null);
  if (fields) tap({ ...fields, kind });
}

export function enter(round) {
  const game = current();
  keepDraft(round);
  if (guessesIn(round).length === guessersOf(game, game.next).length) sendDraft("score");
}

function checkDraft() {
  const half = recall(draftKey());
  if (!half || (half.number === current().next && !changedElsewhere(served(), half, START))) return;
  keep(draftKey(), null);
  if (guessesIn(half.round).length) refuse({ ...half, kind: "score", reason: "unfinished" });
}

// Refusals

function isMoot({ number, round, parts, reason, start }) {
  const theirs = roundsOf(served())[number];
  if (reason === "gone" || !round) return reason !== "gone" && !theirs;
  return theirs && !isOldDeal({ number, start }) && parts.every((part) => agree(round, theirs, part));
}

// Without the box, a guess means nothing against another target.
export const isOldDeal = ({ number, start }) => served().without_box && startOf(number) !== start;

// Whether the players could still put this in the game, in place of what is there.
export function mayUse(refusal) {
  const game = current();
  const { number, round } = refusal;
  if (refusal.reason === "gone" || game.me) return false;
  if (!round) return Boolean(game.rounds[number]);
  if (isOldDeal(refusal)) return false;
  const isWhole = guessesIn(round).length === guessersOf(game, number).length;
  return Boolean(game.rounds[number]) || (isWhole && number === game.next && !game.without_box);
}

export function use(refusal) {
  const { number, round } = refusal;
  const theirs = current().rounds[number];
  dismiss(refusal);
  if (!round) return undo(number);
  const parts = theirs ? refusal.parts : partsOf(round);
  tap({ ...footing(number), kind: "score", round: theirs ? withParts(theirs, round, parts) : round, parts });
}

export function drop(refusal) {
  dismiss(refusal);
  changed();
}
