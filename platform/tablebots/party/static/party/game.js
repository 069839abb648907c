// The page of a game. Taps show at once and go through the outbox; polling brings in what other phones did.
import { throwConfetti } from "../site/confetti.js";
import { call, poll, worthRepeating } from "../site/network.js";
import { ceremony } from "./ceremony.js";
import { addTap, sendTaps, waitingTaps } from "./outbox.js";
import { pad } from "./pad.js";
import { byId, data, el, fill, ignoreDoubleTap, say, warn } from "./page.js";
import { reveal } from "./reveal.js";
import { banner, chipsWon, roundStrip } from "./scoreboard.js";
import { hideSecret } from "./secret.js";
import { prepareSound } from "./sound.js";
import { guessersOf, justScored, standing, toRequest } from "./standing.js";
import { draftFor, keepDraft } from "./storage.js";
import { showTurn } from "./turn.js";

const POLL_MS = 2500;
const myTaps = () => waitingTaps().filter((tap) => tap.game === data.url);

let served = data.game;
let reachable = true;
let correcting = null; // The number of a round.
let revealing = false;
let drawn = null;
let wasOver = served.finished;

function receive(game) {
  if (game.revision < served.revision) return;
  const scored = justScored(served, game);
  served = game;
  if (scored && !revealing && !correcting) showReveal(scored);
  draw();
}

const flush = () => sendTaps((tap, game) => tap.game === data.url && receive(game));

async function sync() {
  reachable = !(await flush());
  draw();
}

async function refresh() {
  const holdUp = await flush();
  const answer = holdUp ?? (await call("GET", data.url));
  reachable = !holdUp && !worthRepeating(answer);
  if (answer.ok) receive(answer.body);
  draw();
  return answer;
}

function tap(kind, number, body, round) {
  addTap({ game: data.url, kind, number, body, round });
  warn(null);
  if (!correcting) ignoreDoubleTap();
  draw();
  sync();
}

async function replay(number) {
  ignoreDoubleTap();
  await sync();
  const answer = await call("POST", `${data.url}rounds/${number}/replay/`);
  if (answer.ok) receive(answer.body);
  else warn(answer.detail);
}

function correct(number) {
  correcting = number;
  ignoreDoubleTap();
  draw();
  scrollTo(0, 0);
}

function undoButton(number) {
  function undo() {
    correcting = null;
    tap("undo", number);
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
    standing(served),
    number,
    el("button.button.big.go", { onclick: carryOn }, say(served.finished ? "result" : "next")),
  );
}

function showPad(game) {
  const number = game.next;
  function change(round) {
    const complete = guessersOf(game, number).every(({ id }) => round.guesses[id]?.off !== undefined);
    keepDraft(number, complete ? null : round);
    if (complete) tap("score", number, { ...toRequest(round), only_if_new: true }, round);
    else showPad(game);
  }
  fill(byId("controls"), pad(game, number, draftFor(number) ?? { speed: null, guesses: {} }, change));
}

function showCorrection(game, number) {
  function change(round, scored) {
    if (scored && game.mode === "team") correcting = null;
    tap("score", number, toRequest(round), round);
  }
  const done = el("button.button.small.go", { onclick: () => correct(null) }, say("done"));
  fill(
    byId("controls"),
    pad(game, number, game.rounds[number], change),
    el("div.row.spread", {}, undoButton(number), done),
  );
}

function showSaving(waiting) {
  const [word, look] = !reachable ? ["offline", "warning"] : waiting ? ["saving", "info"] : ["saved", "success"];
  if (byId("saved").textContent !== say(word)) byId("saved").textContent = say(word);
  byId("saved").className = `badge ${look}`;
  // Leaving for a page that can't load would strand the players.
  byId("again").querySelector("button").disabled = waiting || !reachable;
}

function draw() {
  const taps = myTaps();
  const game = standing(served, taps);
  showSaving(taps.length > 0);
  if (!game.rounds[correcting]) correcting = null;

  // Redrawing under a finger would lose its tap, so the page changes only when what it shows does.
  const shown = JSON.stringify([game.next, game.turn, game.totals, game.seats, correcting, game.rounds[correcting]]);
  if (revealing || shown === drawn) return;
  drawn = shown;
  hideSecret();

  const number = correcting ?? game.next;
  const over = game.next === null;
  const turn = !correcting && game.turn;
  fill(byId("banner"), number ? banner(game, number, { correcting, speed: turn?.speed }) : ceremony(game));
  if (!turn) fill(byId("track"));
  if (correcting) showCorrection(game, correcting);
  else if (over) fill(byId("controls"));
  else if (turn) showTurn(game, { tap, replay });
  else if (game.without_box) fill(byId("controls"), el("p.prompt.pending", { role: "status" }, say("waiting")));
  else showPad(game);

  const last = over ? game.round_count : game.next - 1;
  fill(
    byId("scores"),
    !(game.mode === "team" && !number) && chipsWon(game),
    !game.totals_only && roundStrip(game, number, correct),
    !correcting && game.rounds[last] && el("div.row.centred", {}, undoButton(last)),
  );
  byId("again").hidden = number !== null;
  byId("abandon").hidden = over;
  byId("second-screen")?.toggleAttribute("hidden", over);
  if (served.status !== "abandoned") byId("abandoned")?.remove();
  if (over && !wasOver) throwConfetti();
  wasOver = over;
}

if (served.without_box) prepareSound();
draw();
poll(refresh, POLL_MS);
