// A round without the box: look, beep, beep, guess.
import { draft, keepDraft } from "./live.js";
import { TEAM } from "./merge.js";
import { art, byId, el, fill, ignoreDoubleTap, namedFace, say } from "./page.js";
import { lookButton } from "./secret.js";
import { beep } from "./sound.js";
import { guessersOf, robotOf } from "./standing.js";
import { track } from "./track.js";

// Quicker than this is a bouncing finger; slower, and the phone was put down.
const SHORTEST_TRIP_MS = 250,
  LONGEST_TRIP_MS = 120_000;

// `actions` has `arrive(number, seconds)`, `send(kind)` and `replay(number)`.
export function showTurn(game, actions) {
  const replay = el("button.button.small.quiet", { onclick: () => actions.replay(game.next) }, say("replay"));
  (game.turn.arrived ? showGuessing : showTravelling)(game, actions, replay);
}

function showTravelling(game, actions, replay) {
  const number = game.next;
  const hint = el("p.prompt", { role: "status" }, say("lookHint", { name: robotOf(game, number).name }));
  const arrive = (seconds) => actions.arrive(number, seconds);
  let left = null;

  // Nothing may move or count between the beeps: it would be a clock for the guessers.
  function press(event) {
    const trip = left === null ? null : event.timeStamp - left;
    if (trip !== null && trip < SHORTEST_TRIP_MS) return;
    beep();
    if (trip !== null) return arrive(trip > LONGEST_TRIP_MS ? null : trip / 1000);
    left = event.timeStamp;
    hint.textContent = say("travelHint");
    event.currentTarget.classList.add("travelling");
  }

  // A pointer beeps on the way down. A click that no pointer made comes from the keyboard or a screen reader.
  let pointed = false;
  const events = {
    onpointerdown: (event) => ((pointed = true), press(event)),
    onkeydown: () => (pointed = false),
    onclick: (event) => (pointed ? (pointed = false) : press(event)),
  };
  const skip = el("button.button.small.quiet", { onclick: () => arrive(null) }, say("skipBeeps"));
  fill(byId("track"), track(game, game.turn.board));
  fill(
    byId("controls"),
    el(
      "div.robot-buttons",
      {},
      lookButton(number),
      el("button.button.beep", { ...events, "data-key": "beep" }, say("beep")),
    ),
    hint,
    el("div.row.centred", {}, skip, replay),
  );
}

function showGuessing(game, actions, replay, chosen = null) {
  const number = game.next;
  const picks = Object.fromEntries(Object.entries(draft().guesses).map(([id, guess]) => [id, guess.pick]));
  const guessers = guessersOf(game, number);
  const missing = guessers.find(({ id }) => !picks[id]);
  const current = chosen ?? missing ?? guessers.at(-1);
  const again = (player) => showGuessing(game, actions, replay, player);

  function pick(object) {
    keepDraft({ speed: null, guesses: { ...draft().guesses, [current.id]: { pick: object } } });
    const more = guessers.some(({ id }) => id !== current.id && !picks[id]);
    if (more) ignoreDoubleTap();
    again(more ? null : current);
  }

  const go = () => actions.send("score");

  const chooser = (player) =>
    el(
      "button.button.small",
      { "aria-pressed": player === current, "data-key": player.id, onclick: () => again(player) },
      namedFace(player),
      picks[player.id] && art(picks[player.id]),
    );
  fill(byId("track"), track(game, game.turn.board, picks, pick));
  fill(
    byId("controls"),
    current.id !== TEAM && el("div.row.centred", {}, guessers.map(chooser)),
    missing
      ? el("p.prompt", { role: "status" }, say(current.id === TEAM ? "teamGuess" : "playerGuess", current))
      : el("button.button.big.go", { onclick: go }, art("robot"), say("go")),
    el("div.row.centred", {}, replay),
  );
}
