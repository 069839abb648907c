// The page of a game, on the table's phone or a player's own.
// Taps show at once and go through the outbox; polling brings in what other phones did.
import { throwConfetti } from "../site/confetti.js";
import { poll, worthRepeating } from "../site/network.js";
import "./awake.js";
import { ceremony } from "./ceremony.js";
import * as live from "./live.js";
import { canRematchOffline, forgetPad, keepPad, rematchOffline } from "./offline.js";
import { refusals } from "./outbox.js";
import { showOwnPhones } from "./own_phones.js";
import { offLabel, pad } from "./pad.js";
import { byId, cue, data, el, fill, ignoreDoubleTap, say, warn } from "./page.js";
import { showRefusals } from "./refusals.js";
import { reveal } from "./reveal.js";
import { banner, chipsWon, roundStrip } from "./scoreboard.js";
import { hideSecret } from "./secret.js";
import { prepareSound } from "../site/sound.js";
import { justScored, standing } from "./standing.js";
import { actingHere, showTurn, showWhoHasGuessed } from "./turn.js";

const POLL_MS = data.game.me || data.game.phone_code ? 1000 : 2500; // Where the players wait for each other's phones.

let before = data.game;
let correcting = null; // The number of a round.
let revealing = null; // "trip", then "result".
let leaving = false;
let drawn = null;
let wasOver = before.finished;

// For a tap that puts other buttons under the finger.
const movingOn =
  (action) =>
  (...given) => {
    warn(null);
    ignoreDoubleTap();
    return action(...given);
  };

const turnActions = {
  arrive: movingOn((number, seconds) => (live.arrive(number, seconds), scrollTo(0, 0))),
  send: movingOn(live.sendDraft),
  replay: movingOn(async (number) => warn((await live.ask("POST", number, "replay")).detail)),
};

function correct(number) {
  correcting = number;
  ignoreDoubleTap();
  draw();
  scrollTo(0, 0);
}

function undoButton(number) {
  function undo() {
    correcting = null;
    movingOn(live.undo)(number);
  }
  return el("button.button.small", { "data-key": "undo", onclick: undo }, "↶ ", say("undo", { number }));
}

function endReveal() {
  [revealing, drawn] = [null, null];
  ignoreDoubleTap();
  scrollTo(0, 0);
}

async function showReveal(number) {
  revealing = "trip";
  scrollTo(0, 0);
  hideSecret();
  const onclick = () => (endReveal(), draw());
  const after = el("button.button.big.go", { onclick }, say(live.served().finished ? "result" : "next"));
  await reveal(standing(live.served()), number, { after, aloud: !data.game.me });
  revealing = "result";
}

function showPad(game) {
  const number = game.next;
  function change(round) {
    live.enter(round);
    if (live.current().next === number) showPad(game);
    else ignoreDoubleTap();
  }
  fill(byId("controls"), pad(game, number, live.draft(), change));
}

function showCorrection(game, number) {
  function change(round, part, scored) {
    if (scored && game.mode === "team") {
      correcting = null;
      ignoreDoubleTap();
    }
    live.correct(number, round, part);
  }
  const done = el("button.button.small.go", { onclick: () => correct(null) }, say("done"));
  fill(
    byId("controls"),
    pad(game, number, game.rounds[number], change),
    el("div.row.spread", {}, undoButton(number), done),
  );
}

function saving() {
  if (worthRepeating(live)) return ["offline", "warning"];
  if (live.trouble) return ["unsaved", "error"];
  if (live.ourTaps().length) return ["saving", "info"];
  const refused = refusals().filter(({ game }) => game === data.url);
  if (refused.length) return [refused.some(live.mayUse) ? "choose" : "unsaved", "warning"];
  return ["saved", "success"];
}

function showSaving() {
  const [word, look] = saving();
  if (byId("saved").textContent !== say(word)) byId("saved").textContent = say(word);
  byId("saved").className = `badge ${look}`;
  byId("saved").hidden = false;
  if (byId("again")) byId("again").querySelector("button").disabled = isStranded() && !canRematchOffline();
}

// A page that can't load would strand the players.
const isStranded = () => Boolean(live.trouble || live.ourTaps().length);

function sameAgain(event) {
  if (!data.isStored && !isStranded()) return;
  event.preventDefault();
  rematchOffline(live.served());
}

function leaveFor(address) {
  if (!leaving) location.replace(address);
  leaving = true;
}

const show = (id, isShown) => byId(id)?.toggleAttribute("hidden", !isShown);

function draw() {
  const [served, game] = [live.served(), live.current()];
  const scored = justScored(before, served);
  const isGone = live.trouble === "gone";
  before = served;
  if (game.me && (isGone || game.rematch)) return leaveFor(isGone ? data.page : `../${game.rematch}/`);
  if (isGone) forgetPad();
  // The others have played on, on their own phones.
  if (revealing === "result" && (scored || game.turn?.arrived)) endReveal();
  if (scored && !revealing && !correcting) showReveal(scored);
  if (!game.rounds[correcting]) correcting = null;
  showSaving();
  showRefusals({ ...live, game, offLabel, use: movingOn(live.use), drop: movingOn(live.drop) });
  showOwnPhones(game);
  showWhoHasGuessed(game);
  show("abandoned", served.status === "abandoned");
  show("first-steps", game.next === 1 && !game.turn?.arrived && saving()[0] === "saved");
  if (!revealing) drawTable(game, isGone);
}

function drawTable(game, isGone) {
  // Redrawing under a finger would lose its tap, so the table changes only when what it shows does.
  const { next, rounds, totals, seats, changes } = game;
  const step = game.turn && [game.turn.arrived, actingHere(game), game.turn.arrived && game.phones];
  const shown = JSON.stringify([next, step, rounds, totals, seats, correcting, changes[next]?.start, isGone]);
  if (shown === drawn) return;
  drawn = shown;
  hideSecret();

  const number = correcting ?? next;
  const over = next === null;
  const turn = !correcting && !isGone && game.turn;
  fill(byId("banner"), number ? banner(game, number, { correcting, speed: turn?.speed }) : ceremony(game));
  if (!turn) {
    cue(null);
    fill(byId("track"));
  }
  if (isGone) fill(byId("controls"), el("p.prompt", {}, say("gone")));
  else if (correcting) showCorrection(game, correcting);
  else if (over) fill(byId("controls"));
  else if (turn) showTurn(game, turnActions);
  else if (game.without_box) fill(byId("controls"), el("p.prompt.pending", { role: "status" }, say("waiting")));
  else showPad(game);

  const last = over ? game.round_count : next - 1;
  const keepsScore = !isGone && !game.me;
  fill(
    byId("scores"),
    !(game.mode === "team" && !number) && chipsWon(game),
    !game.totals_only && roundStrip(game, number, keepsScore && correct),
    keepsScore && !correcting && rounds[last] && el("div.row.centred", {}, undoButton(last)),
  );
  show("again", number === null && !isGone);
  for (const id of ["abandon", "second-screen", "own-phones"]) show(id, !over);
  if (over && !wasOver) throwConfetti();
  wasOver = over;
}

byId("again")?.addEventListener("submit", sameAgain);
if (data.game.without_box) prepareSound();
keepPad();
live.begin(draw);
poll(live.refresh, POLL_MS);
