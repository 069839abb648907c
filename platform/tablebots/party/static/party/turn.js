// A round without the box: look, beep, beep, guess. The table's phone plays for everyone who has no phone of their own.
import { beepButton } from "./beeper.js";
import { draft, keepDraft, current as now } from "./live.js";
import { TEAM } from "./merge.js";
import { art, byId, cue, el, fill, ignoreDoubleTap, namedFace, say } from "./page.js";
import { whoHasGuessed } from "./scoreboard.js";
import { lookButton } from "./secret.js";
import { guessersOf, robotOf } from "./standing.js";
import { track } from "./track.js";

function playsHere(game, { id }) {
  return game.me ? id === game.me : game.mode === "team" || !game.phones.includes(id);
}

// Those who have yet to guess on this phone, or before the second beep, the robot player if they are on it.
export function actingHere(game) {
  const { arrived, guessed } = game.turn;
  const acting = arrived ? guessersOf(game, game.next) : [robotOf(game, game.next)];
  return acting.filter((player) => playsHere(game, player) && !guessed.includes(player.id));
}

// `actions` has `arrive(number, seconds)`, `send(kind)` and `replay(number)`.
export function showTurn(game, actions) {
  const steers = !game.me || game.me === robotOf(game, game.next).id;
  const quiet = (word, onclick) => steers && el("button.button.small.quiet", { onclick }, say(word));
  const replay = quiet("replay", () => actions.replay(game.next));
  if (game.turn.arrived) return showGuessing(game, actions, replay);

  const arrive = (seconds) => actions.arrive(game.next, seconds);
  const [robot] = actingHere(game);
  const [before, after] = game.me ? ["youLook", "youBeep"] : ["passToLook", "middleToBeep"];
  const beeper = beepButton(arrive);
  const looked = () => beeper.matches(".travelling") || cue(say(after));
  cue(robot ? say(before, robot) : say("watchHint"));
  fill(byId("track"), track(game, game.turn.board));
  fill(
    byId("controls"),
    robot && el("div.robot-buttons", {}, lookButton(game.next, looked), beeper),
    el(
      "div.row.centred",
      {},
      quiet("skipBeeps", () => arrive(null)),
      replay,
    ),
  );
}

function showGuessing(game, actions, replay, { chosen, tapped } = {}) {
  const here = actingHere(game);
  const pickOf = ({ id }) => draft().guesses[id]?.pick;
  const picks = Object.fromEntries(here.filter(pickOf).map((player) => [player.id, pickOf(player)]));
  const missing = here.find((player) => !pickOf(player));
  // A phone that goes from hand to hand shows nobody's guess.
  const isPassed = here.length > 1;
  const current = isPassed ? (chosen ?? missing) : here[0];
  const isShared = game.phones.length + game.turn.guessed.length > 0;
  const again = (how) => showGuessing(now(), actions, replay, how);
  const keep = (given) =>
    keepDraft({ speed: null, guesses: Object.fromEntries(Object.entries(given).map(([id, pick]) => [id, { pick }])) });

  function pick(object) {
    keep({ ...picks, [current.id]: object });
    if (isPassed) ignoreDoubleTap();
    again({ tapped: isPassed && object });
  }

  function go() {
    keep(picks); // Without those who have moved to a phone of their own since.
    actions.send(isShared ? "secret" : "score");
  }

  const chooser = (player) =>
    el(
      "button.button.small",
      { "aria-pressed": player === current, "data-key": player.id, onclick: () => again({ chosen: player }) },
      namedFace(player),
      picks[player.id] && "✓",
    );

  if (!here.length) cue(say("waitForGuesses"));
  else if (!current) cue(say("middleToWatch"));
  else cue(say(current.id === TEAM ? "teamGuess" : game.me ? "yourGuess" : "passToGuess", current));
  const shown = game.pick ? { [game.me]: game.pick } : isPassed ? {} : picks;
  fill(byId("track"), track(game, game.turn.board, shown, current && pick));
  if (tapped) byId("track").querySelector(`[data-key="${tapped}"]`).classList.add("tapped");
  const isReady = here.length > 0 && !missing && !chosen;
  fill(
    byId("controls"),
    isReady && el("button.button.big.go", { onclick: go }, art("robot"), say(isShared ? "lockIn" : "go")),
    isPassed && el("div.row.centred", {}, here.map(chooser)),
    isShared && el("div", { id: "guessed" }),
    el("div.row.centred", {}, replay),
  );
  showWhoHasGuessed(game);
}

// By itself, so that another's guess doesn't redraw the track under a finger.
export function showWhoHasGuessed(game) {
  if (game.turn) byId("guessed")?.replaceChildren(whoHasGuessed(game));
}
