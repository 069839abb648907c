// A second screen: it follows a game, and is never sent a target before the guesses are in.
import { throwConfetti } from "../site/confetti.js";
import { ceremony } from "./ceremony.js";
import { call, repeat } from "./network.js";
import { byId, data, el, fill, say, warn } from "./page.js";
import { reveal } from "./reveal.js";
import { banner, chipsWon, roundStrip } from "./scoreboard.js";
import { justScored, standing } from "./standing.js";
import { track } from "./track.js";

const POLL_MS = 1000,
  LINGER_MS = 3000;
let served = data.game;

function draw() {
  const game = standing(served);
  const { turn } = game;
  fill(byId("banner"), turn ? banner(game, game.next, turn) : ceremony(game));
  fill(byId("track"), turn && track(game, turn.board));
  fill(byId("controls"), turn && el("p.prompt", {}, say(turn.arrived ? "whereGuess" : "watchHint")));
  fill(byId("scores"), chipsWon(game), roundStrip(game, game.next));
}

async function poll() {
  const answer = await call("GET", data.url);
  warn(answer?.status === 404 ? say("gone") : null);
  if (!answer?.ok || answer.body.revision <= served.revision) return;
  const scored = justScored(served, answer.body);
  served = answer.body;
  if (scored) {
    await reveal(standing(served), scored);
    await new Promise((resume) => setTimeout(resume, LINGER_MS));
    if (served.finished) throwConfetti();
  }
  draw();
}

draw();
repeat(poll, POLL_MS);
