// Practice alone: the phone is the robot, at a steady pace of its own or at a player's usual one.
import { throwConfetti } from "../site/confetti.js";
import "./awake.js";
import { ceremony } from "./ceremony.js";
import { TEAM } from "./merge.js";
import { art, byId, cue, data, el, face, fill, ignoreDoubleTap, say, seconds } from "./page.js";
import { reveal } from "./reveal.js";
import { banner, chipsWon, playerBanner, roundStrip } from "./scoreboard.js";
import { beep, prepareSound } from "../site/sound.js";
import { totals } from "./standing.js";
import { track, travel } from "./track.js";

const GET_READY_MS = 900; // Between the tap and the first beep.
const { fronts } = data.boards;
const numbers = data.rules.robots.map((_, index) => index + 1);
const robots = [{ name: say("tick"), colour: "teal", picture: "robot", paces: data.steady }, ...data.players];

const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const timeTo = ({ distance }, pace) => (pace * distance) / data.paceTrack;

function button(look, then, ...label) {
  const onclick = () => (ignoreDoubleTap(), then());
  return el(`button.button.${look}`, { onclick }, label);
}

function clear() {
  cue(null);
  for (const part of ["banner", "track", "controls", "scores"]) fill(byId(part));
  scrollTo(0, 0);
}

function choose() {
  clear();
  const tile = (robot) => el("button.tile", { onclick: () => meet(robot) }, face(robot), el("bdi", {}, robot.name));
  fill(
    byId("banner"),
    el(
      "section.panel.stack",
      {},
      el("h1", {}, say("whichRobot")),
      el("div.tiles", {}, robots.map(tile)),
      el("p.hint", {}, say("robotsHint")),
    ),
  );
}

// Nobody can judge a pace that they have never seen.
function meet(robot) {
  const board = anyOf(fronts);
  const goal = board.stops[board.stops.length / 2 - 1];
  async function show(speed) {
    fill(byId("banner"), playerBanner(robot, say("practice"), say("isRobot", robot), speed));
    fill(byId("track"), track(null, board.index));
    if (speed) {
      await travel(
        { board: board.index, target: goal.object, seconds: timeTo(goal, robot.paces[speed]) },
        { aloud: true },
      );
    }
    cue(say("watchSpeeds"));
    const speeds = ["slow", "normal", "fast"].filter((known) => robot.paces[known]);
    fill(
      byId("controls"),
      el(
        "div.speeds",
        {},
        speeds.map((each) => button("small", () => show(each), art(each), say(each))),
      ),
      button("big.go", () => play(robot, {}), say("start")),
    );
  }
  show(null);
}

function play(robot, rounds) {
  const next = numbers.find((number) => !rounds[number]) ?? null;
  const game = { mode: "team", seats: [robot], rounds, numbers, next, round_count: numbers.length };
  game.totals = totals(game, rounds);
  clear();
  if (!next) {
    fill(byId("banner"), ceremony(game));
    fill(byId("controls"), button("big.go", choose, say("again")));
    return throwConfetti();
  }
  const board = anyOf(fronts);
  const [goal, speed] = [anyOf(board.stops), anyOf(Object.keys(robot.paces))];
  const time = timeTo(goal, robot.paces[speed]);

  async function listen() {
    cue(say("watchHint"));
    fill(byId("track"), track(game, board.index));
    fill(byId("controls"));
    for (const wait of [GET_READY_MS, 1000 * time]) {
      await pause(wait);
      beep();
    }
    cue(say("yourGuess"));
    fill(byId("track"), track(game, board.index, {}, guess));
    fill(byId("controls"), el("div.row.centred", {}, button("small.quiet", listen, say("listenAgain"))));
  }

  function guess(pick) {
    const guessed = board.stops.find(({ object }) => object === pick);
    const off = Math.abs(board.stops.indexOf(guessed) - board.stops.indexOf(goal));
    const round = { speed, board: board.index, target: goal.object, seconds: time, guesses: { [TEAM]: { off, pick } } };
    const played = { ...rounds, [next]: round };
    const times = { seconds: seconds(time), guessed: seconds(timeTo(guessed, robot.paces[speed])) };
    ignoreDoubleTap();
    reveal({ ...game, rounds: played, totals: totals(game, played) }, next, {
      aloud: true,
      lesson: say(off ? "yourGuessTakes" : "tripTook", times),
      after: button("big.go", () => play(robot, played), say(next < numbers.length ? "next" : "result")),
    });
  }

  fill(byId("banner"), banner(game, next, { speed }));
  cue(say("readyToListen"));
  fill(byId("track"), track(game, board.index));
  fill(byId("controls"), button("big.go", listen, art("robot"), say("go")));
  fill(byId("scores"), chipsWon(game), roundStrip(game, next));
}

prepareSound();
choose();
