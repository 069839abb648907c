// The page of a game. Taps show at once and go through the outbox; polling brings in what other phones did.
import { throwConfetti } from "../site/confetti.js";
import { poll, worthRepeating } from "../site/network.js";
import { ceremony } from "./ceremony.js";
import * as live from "./live.js";
import { refusals } from "./outbox.js";
import { offLabel, pad } from "./pad.js";
import { byId, data, el, fill, ignoreDoubleTap, say, warn } from "./page.js";
import { showRefusals } from "./refusals.js";
import { reveal } from "./reveal.js";
import { banner, chipsWon, roundStrip } from "./scoreboard.js";
import { hideSecret } from "./secret.js";
import { prepareSound } from "./sound.js";
import { justScored, standing } from "./standing.js";
import { showTurn } from "./turn.js";

const POLL_MS = 2500;

let before = data.game;
let correcting = null; // The number of a round.
let revealing = false;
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
  arrive: movingOn(live.arrive),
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

function showReveal(number) {
  function carryOn() {
    revealing = false;
    drawn = null;
    ignoreDoubleTap();
    draw();
    scrollTo(0, 0);
  }
  revealing = true;
  hideSecret();
  reveal(
    standing(live.served()),
    number,
    el("button.button.big.go", { onclick: carryOn }, say(live.served().finished ? "result" : "next")),
  );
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
  // Leaving for a page that can't load would strand the players.
  byId("again").querySelector("button").disabled = Boolean(live.trouble || live.ourTaps().length);
}

function draw() {
  const [served, game] = [live.served(), live.current()];
  const scored = justScored(before, served);
  before = served;
  if (scored && !revealing && !correcting) showReveal(scored);
  showSaving();
  showRefusals({ ...live, game, offLabel, use: movingOn(live.use), drop: movingOn(live.drop) });
  if (!game.rounds[correcting]) correcting = null;

  // Redrawing under a finger would lose its tap, so the page changes only when what it shows does.
  const isGone = live.trouble === "gone";
  const starts = served.changes[game.next]?.start;
  const shown = JSON.stringify([
    game.next,
    game.turn,
    game.rounds,
    game.totals,
    game.seats,
    correcting,
    starts,
    isGone,
  ]);
  byId("abandoned").hidden = served.status !== "abandoned";
  if (revealing || shown === drawn) return;
  drawn = shown;
  hideSecret();

  const number = correcting ?? game.next;
  const over = game.next === null;
  const turn = !correcting && game.turn;
  fill(byId("banner"), number ? banner(game, number, { correcting, speed: turn?.speed }) : ceremony(game));
  if (!turn) fill(byId("track"));
  if (isGone) fill(byId("controls"), el("p.prompt", {}, say("gone")));
  else if (correcting) showCorrection(game, correcting);
  else if (over) fill(byId("controls"));
  else if (turn) showTurn(game, turnActions);
  else if (game.without_box) fill(byId("controls"), el("p.prompt.pending", { role: "status" }, say("waiting")));
  else showPad(game);

  const last = over ? game.round_count : game.next - 1;
  fill(
    byId("scores"),
    !(game.mode === "team" && !number) && chipsWon(game),
    !game.totals_only && roundStrip(game, number, !isGone && correct),
    !correcting && !isGone && game.rounds[last] && el("div.row.centred", {}, undoButton(last)),
  );
  byId("again").hidden = number !== null;
  byId("abandon").hidden = over;
  byId("second-screen")?.toggleAttribute("hidden", over);
  if (over && !wasOver) throwConfetti();
  wasOver = over;
}

if (data.game.without_box) prepareSound();
live.begin(draw);
poll(live.refresh, POLL_MS);
