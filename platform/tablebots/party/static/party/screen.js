// A second screen: it follows a game, and is never sent a target before the guesses are in.
import { throwConfetti } from "../site/confetti.js";
import { call, poll } from "../site/network.js";
import { ceremony } from "./ceremony.js";
import { byId, data, el, fill, say } from "./page.js";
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

async function receive(game) {
  if (game.revision <= served.revision) return;
  const scored = justScored(served, game);
  served = game;
  if (scored) {
    await reveal(standing(served), scored);
    await new Promise((resume) => setTimeout(resume, LINGER_MS));
    if (served.finished) throwConfetti();
  }
  draw();
}

draw();
poll(async () => {
  const answer = await call("GET", data.url);
  if (answer.ok) await receive(answer.body);
  return answer;
}, POLL_MS);
