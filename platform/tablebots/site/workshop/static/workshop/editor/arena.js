// The Run button, and the board beside the cards. The site plays the game and words the result; this acts them out.
//
// A run's answer is `{ story, summary, leading, ending, good, can_fail }`: `leading` is said while the game
// plays, and `ending` once it has stopped. The `summary` of a `surprise` waits until then too, and a
// `lasting` lead stays if there is room.

import { bringIntoView } from "../../site/in_view.js";
import { call } from "../../site/network.js";
import { Playback, reasons } from "../playback.js";
import { draft, part, table, watch } from "./bench.js";
import { whyNot, wholeProgram } from "./text.js";
import { sameCards, setup } from "./tree.js";

// A short game is slow enough to follow card by card. A long one hurries, until its last few turns.
const PACE = { slowestMs: 650, fastestMs: 90, gameMs: 7000, slowTurns: 3, readingMs: 1000 };
const BUSY = { tries: 5, waitMs: 800 };
const bench = document.querySelector(".bench");

let act = null; // What is on the board: `{ tree, onEnd }`, where `tree` holds the cards that played it.
let asking = false;

export const game = new Playback(part("arena").querySelector(".board"), { turnMs, onChange });

function turnMs() {
  const hurried = Math.min(Math.max(PACE.gameMs / game.last, PACE.fastestMs), PACE.slowestMs);
  return game.playing && game.last - game.turn > PACE.slowTurns ? hurried : PACE.slowestMs;
}

function onChange() {
  const { turn, last, playing, frame } = game;
  bench.classList.toggle("running", playing);
  part("turn").textContent = turn;
  part("stepper").hidden = !last;
  // A screen reader can follow single steps, but not a running game.
  part("say").ariaLive = playing ? "off" : "polite";
  if (act?.tree) {
    table.light(frame[0].path ?? []);
    const unseen = Object.assign(document.createElement("span"), { className: "unseen" });
    unseen.textContent = frame.map(({ stands }) => stands).join(" ");
    part("say").replaceChildren(...reasons(frame[0], setup.words.remembers), ` ${frame[0].says} `, unseen);
  }
  if (turn === last && !playing && act?.onEnd) {
    const { onEnd } = act;
    act.onEnd = null;
    onEnd();
  }
}

// Fills the speech bubble. The first sentence stands out if there is a `mood`: "good", "bad" or "news".
export function speak(sentences, mood = "") {
  const line = (textContent) => Object.assign(document.createElement("p"), { textContent });
  part("bubble").replaceChildren(...sentences.filter(Boolean).map(line));
  Object.assign(part("bubble").parentElement, { className: `bubble ${mood}`, scrollTop: 0 });
  part("failing").hidden = true;
}

export function isCrowded() {
  const { scrollHeight, clientHeight } = part("bubble").parentElement;
  return scrollHeight > clientHeight;
}

// Plays a story on from a turn, and lights its path on `tree`, which must be on the table.
export function perform(story, { tree, from = 0, onEnd }) {
  act = null;
  game.load(story);
  game.stepTo(from);
  act = { tree, onEnd };
  game.play(from ? 0 : PACE.readingMs);
}

export function showStill(story) {
  act = null;
  game.load(story);
}

async function ask(question) {
  for (let tries = 1; ; tries++) {
    const answer = await call("POST", setup.urls.run, question);
    if (answer.body?.code !== "simulator-busy" || tries === BUSY.tries) return answer;
    await new Promise((resolve) => setTimeout(resolve, BUSY.waitMs));
  }
}

async function run(question, onResult) {
  bringIntoView(bench);
  const { program, fault } = await wholeProgram();
  if (!program) return fault && speak([fault], "bad");
  const { tree } = draft;
  const answer = await ask({ program, ...question });
  if (!answer.ok) return speak([whyNot(answer)], "bad");
  if (!sameCards(tree, draft.tree)) return;
  const result = answer.body;
  speak([!result.surprise && result.summary, result.leading], "news");
  const onEnd = () => {
    for (const leading of [result.lasting && result.leading, ""]) {
      speak([result.summary, leading, result.ending], result.good ? "good" : "bad");
      part("failing").hidden = !result.can_fail;
      if (!isCrowded()) break;
    }
    onResult?.(result);
  };
  perform(result.story, { tree, onEnd });
}

// `question()` gives what the site needs besides the cards. `onResult(answer)` follows each game that has been shown.
export function openArena({ question, onResult }) {
  async function start(failing) {
    if (asking || !part("run").offsetParent) return;
    part("run").ariaBusy = asking = true;
    await run({ ...question?.(), failing }, onResult);
    part("run").ariaBusy = asking = false;
  }
  part("run").addEventListener("click", () => (game.playing ? game.stepTo(game.last) : start(false)));
  part("failing").addEventListener("click", () => (part("run").focus(), start(true)));
  part("arena").addEventListener("click", () => game.last && game.toggle());
  for (const button of document.querySelectorAll("[data-step]"))
    button.addEventListener("click", () => game.stepTo(game.turn + Number(button.dataset.step)));
  // The board stays as it is while the cards are mended, but its path is no longer theirs.
  watch(() => {
    if (!act?.tree || sameCards(act.tree, draft.tree)) return;
    act = null;
    game.pause();
    part("failing").hidden = true;
  });
  showStill(setup.opening);
}
