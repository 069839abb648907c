// Taps that did not get into their game. Each stays on the page until a player has chosen what stands.
import { bringIntoView } from "../site/in_view.js";
import { SPEED, agree, isPick, partsOf } from "./merge.js";
import { dismiss, refusals } from "./outbox.js";
import { art, byId, data, el, fill, namedFace, say } from "./page.js";

const HEADINGS = { changed: "changedElsewhere", unfinished: "notFinished", refused: "notSaved", gone: "notSaved" };
const button = (word, onclick, look = "") => el(`button.button.small${look}`, { onclick }, say(word));
let drawn = null;

function heading({ number, reason, detail }, word = HEADINGS[reason]) {
  return el("p", { role: "alert" }, say(word, { number }), " ", reason === "gone" ? say("gone") : detail);
}

// Away from its game's page, there is nothing to compare it with.
function reminder(refusal, table) {
  function forget() {
    dismiss(refusal);
    showRefusals(table);
  }
  const open =
    refusal.reason !== "gone" && refusal.page && el("a.button.small", { href: refusal.page }, say("openGame"));
  return [heading(refusal, "notSaved"), el("div.row", {}, open, button(open ? "forget" : "ok", forget))];
}

function choice(refusal, { game, offLabel, isOldDeal, mayUse, use, drop }) {
  const [mine, theirs] = [refusal.round, game.rounds[refusal.number]];
  const differs = (part) => !theirs || !agree(mine, theirs, part);
  const parts = mine ? refusal.parts.filter(differs) : theirs ? partsOf(theirs) : [];

  function line(round, part) {
    if (part === SPEED) return el("p", {}, round.speed ? [art(round.speed), say(round.speed)] : "–");
    const [guess, player] = [round.guesses[part], game.seats.find(({ id }) => id === part)];
    const picked = isPick(guess) || (guess.pick && mine && isPick(mine.guesses[part]));
    const side = !picked && guess.off > 0 && guess.side && el("small", {}, say(guess.side));
    const score = picked ? [art(guess.pick), say(guess.pick)] : offLabel(guess.off);
    return el("p.row", {}, player && namedFace(player), el("b", {}, score), side);
  }

  function column(title, round, action) {
    const lines = round ? parts.map((part) => line(round, part)) : el("p", {}, el("b", {}, say("noScore")));
    return el("div", { role: "group", "aria-label": say(title) }, el("p.hint", {}, say(title)), lines, action);
  }

  if (!mayUse(refusal)) {
    const word = mine && isOldDeal(refusal) ? "startedAgain" : refusal.reason === "changed" ? "notSaved" : undefined;
    const ok = button("ok", () => drop(refusal));
    return [heading(refusal, word), el("div.rival-scores", {}, column("thisPhone", mine, ok))];
  }
  const [take, leave] = [button("useThis", () => use(refusal)), button("keepThis", () => drop(refusal))];
  return [
    heading(refusal),
    el("div.rival-scores", {}, column("thisPhone", mine, take), column("inTheGame", theirs, leave)),
  ];
}

// On a game's page, `table` has the `game` as it stands, and the functions of live.js.
export function showRefusals(table) {
  const all = refusals();
  const isHere = (refusal) => table && refusal.game === data.url;
  const cards = all.map((refusal) =>
    el("section.refusal.stack.tight", {}, isHere(refusal) ? choice(refusal, table) : reminder(refusal, table)),
  );
  // Redrawing would lose a tap, and make a screen reader say it all again.
  const shown = cards.map((card, index) => all[index].id + card.textContent).join();
  if (shown === drawn) return;
  const isNews = cards.length > byId("refusals").children.length;
  drawn = shown;
  fill(byId("refusals"), cards);
  if (isNews) bringIntoView(cards[cards.length - 1]);
}
