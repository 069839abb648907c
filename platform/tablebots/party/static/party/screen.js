// A second screen: it follows a game, and is never sent a target before the guesses are in.
import { throwConfetti } from "../site/confetti.js";
import { call, poll } from "../site/network.js";
import "./awake.js";
import { ceremony } from "./ceremony.js";
import { byId, cue, data, fill, say } from "./page.js";
import { reveal } from "./reveal.js";
import { banner, chipsWon, roundStrip, whoHasGuessed } from "./scoreboard.js";
import { justScored, standing } from "./standing.js";
import { track } from "./track.js";

const POLL_MS = 1000,
  LINGER_MS = 3000;
let served = data.game;

function draw() {
  const game = standing(served);
  const { turn } = game;
  const isAbandoned = game.status === "abandoned";
  fill(byId("banner"), turn ? banner(game, game.next, turn) : ceremony(game));
  fill(byId("track"), turn && track(game, turn.board));
  cue(turn && !isAbandoned ? say(turn.arrived ? "whereGuess" : "watchHint") : null);
  fill(byId("controls"), turn?.arrived && game.phones.length > 0 && whoHasGuessed(game));
  byId("abandoned").hidden = !isAbandoned;
  fill(byId("scores"), chipsWon(game), roundStrip(game, game.next));
}

async function receive(game) {
  // It never resolves, or the next poll would start the page's loading again.
  if (game.rematch) return new Promise(() => location.replace(`../${game.rematch}/`));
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
  document.querySelector(".table").classList.toggle("behind", !answer.ok);
  if (answer.ok) await receive(answer.body);
  return answer;
}, POLL_MS);
