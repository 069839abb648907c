// The reveal answers to a presenter's clicker, and plays the final's games one after another.

import { fit } from "../leagues/fit.js";
import "../leagues/full_screen.js";
import { throwConfetti } from "../site/confetti.js";

const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "previous", PageUp: "previous" };
const PAUSE_AFTER_A_GAME_MS = 2500;
let speed = "2";

// In the capture phase, because the replay wants the arrows too.
document.addEventListener(
  "keydown",
  (event) => {
    if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) document.getElementById(KEYS[event.key])?.click();
  },
  { capture: true },
);

document.addEventListener("replay-ended", ({ target: replay }) => {
  setTimeout(
    () => replay.isConnected && !replay.matches(".playing") && document.getElementById("next").click(),
    PAUSE_AFTER_A_GAME_MS,
  );
});

document.addEventListener("animationstart", ({ target }) => target.matches(".cup-podium .rank-1") && throwConfetti());

function keepSpeed() {
  const choice = document.querySelector("[data-speed]");
  if (choice) choice.value = speed;
}
keepSpeed();
fit();
document.addEventListener("htmx:afterSwap", fit);
document.addEventListener("htmx:afterSwap", keepSpeed);
document.addEventListener("htmx:beforeSwap", () => (speed = document.querySelector("[data-speed]")?.value ?? speed));
