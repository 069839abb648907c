// The home page's fight. Where motion is turned down, it is a still picture of a hit until someone plays it.

import { calm, Playback } from "./playback.js";

const TURN_MS = 700;
const ENCORE_MS = 1500;
const box = document.querySelector("[data-showpiece]");
const button = box.querySelector("button");
const story = JSON.parse(box.querySelector("script").textContent);

const game = new Playback(box.querySelector(".board"), {
  turnMs: () => TURN_MS,
  onChange: () => button.setAttribute("aria-pressed", !game.playing),
  onEnd: () => (game.stepTo(0), game.play(ENCORE_MS)),
});

game.load(story);
button.addEventListener("click", () => game.toggle());
if (calm.matches) game.stepTo(story.frames.findIndex((frame) => frame.some((move) => move.hurt)));
else game.play();
