// The button that times a trip. Nothing may move or count between the beeps: it would be a clock for the guessers.
import { cue, el, say } from "./page.js";
import { beep } from "../site/sound.js";

// Quicker than this is a bouncing finger; slower, and the phone was put down.
const SHORTEST_TRIP_MS = 250,
  LONGEST_TRIP_MS = 120_000;

// `arrive` gets the seconds, or null.
export function beepButton(arrive) {
  let left = null;
  function press(event) {
    const trip = left === null ? null : event.timeStamp - left;
    if (trip !== null && trip < SHORTEST_TRIP_MS) return;
    beep();
    if (trip !== null) return arrive(trip > LONGEST_TRIP_MS ? null : trip / 1000);
    left = event.timeStamp;
    cue(say("travelHint"));
    event.currentTarget.classList.add("travelling");
  }

  // A pointer beeps on the way down. A click that no pointer made comes from the keyboard or a screen reader.
  let pointed = false;
  const events = {
    onpointerdown: (event) => ((pointed = true), press(event)),
    onkeydown: () => (pointed = false),
    onclick: (event) => (pointed ? (pointed = false) : press(event)),
  };
  return el("button.button.beep", { ...events, "data-key": "beep" }, say("beep"));
}
