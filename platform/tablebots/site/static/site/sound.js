// Short sounds, made up on the spot, and the button that mutes them. The site remembers each person's mute.

import { call } from "./network.js";

// A note is [wave, first Hz, last Hz, seconds, loudness]. A sound's notes follow one another.
const tune = (seconds, ...pitches) => pitches.map((hz) => ["triangle", hz, hz, seconds, 0.16]);
const SOUNDS = {
  step: [["triangle", 190, 240, 0.05, 0.07]],
  shot: [["sawtooth", 1100, 220, 0.14, 0.05]],
  hit: [["square", 200, 60, 0.16, 0.08]],
  crash: [["triangle", 130, 40, 0.2, 0.3]],
  heal: [["sine", 520, 880, 0.14, 0.09]],
  flag: tune(0.08, 784, 1175),
  out: [["square", 440, 55, 0.45, 0.06]],
  cheer: tune(0.12, 523, 659, 784, 1047, 784, 1047),
};
const BEEP = [["square", 880, 880, 0.16, 0.2]];
const FADE_S = 0.01; // Without it, a note ends in a click.

const buttons = () => document.querySelectorAll("[data-mute]");
let audio;
let muted; // Once it is changed on this page, on which later parts may have been drawn before the site heard of that.
const isMuted = () => muted ?? buttons()[0]?.getAttribute("aria-pressed") !== "false";

function wake() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
}

function sound(notes, wait) {
  let at = audio.currentTime + wait;
  for (const [type, frequency, lastHz, seconds, gain] of notes) {
    const [tone, volume] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio, { gain })];
    tone.frequency.setValueAtTime(frequency, at).exponentialRampToValueAtTime(lastHz, at + seconds);
    volume.gain.setTargetAtTime(0, at + seconds, FADE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    at += seconds;
    tone.stop(at + 10 * FADE_S);
  }
}

// Only on a page with a mute button. A sound that the browser doesn't allow yet is dropped, rather than played late.
export function play(name, waitMs = 0) {
  if (isMuted()) return;
  wake();
  if (audio?.state === "running") sound(SOUNDS[name], waitMs / 1000);
}

// Phones allow sound only once a finger has lifted, so this gets ready before the first one is due.
function onGesture(action) {
  for (const event of ["pointerup", "keyup"]) document.addEventListener(event, action);
}

// The party game can't be played without its beep, so neither the mute nor an iPhone's silent switch stops it.
function wakeForBeeps() {
  // eslint-disable-next-line oldest/apis -- checked before use
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  wake();
}

export function prepareSound() {
  onGesture(wakeForBeeps);
}

export function beep() {
  wakeForBeeps();
  if (audio) sound(BEEP, 0);
}

function showMute() {
  for (const button of buttons()) button.setAttribute("aria-pressed", isMuted());
}

// One at a time, so that the last press is the one that is remembered.
let saving = Promise.resolve();

onGesture(() => isMuted() || wake());
document.addEventListener("htmx:load", showMute);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-mute]");
  if (!button) return;
  muted = !isMuted();
  showMute();
  play("flag");
  saving = saving.then(() => call("PATCH", button.dataset.mute, { muted }));
});
