// A board on the screen: its objects, the guesses on them, and the robot that travels it.
import { TEAM } from "./merge.js";
import { art, byId, cue, data, el, face, fill, say } from "./page.js";
import { beep } from "../site/sound.js";

const UNTIMED_TRIP_S = 2.5;
const PAUSE_MS = 600;
const SKIPPABLE_FROM_S = 5;

function position([x, y]) {
  return { left: `${(100 * x) / data.boards.width}%`, top: `${(100 * y) / data.boards.height}%` };
}

function placed(node, point) {
  Object.assign(node.style, position(point));
  return node;
}

// `picks` maps a guesser's id to an object. With `pick`, the objects are buttons.
export function track(game, index, picks = {}, pick = null) {
  const board = data.boards.fronts[index];
  const marker = (id) =>
    id === TEAM ? el("span.face.yellow", {}, art("target")) : face(game.seats.find((p) => p.id === id));

  function stop({ object, at }) {
    const here = Object.keys(picks).filter((id) => picks[id] === object);
    const attributes = { "aria-label": say(object), "data-key": object };
    const inside = [art(object), el("span.markers", {}, here.map(marker))];
    const node = pick
      ? el("button.stop", { ...attributes, "aria-pressed": here.length > 0, onclick: () => pick(object) }, inside)
      : el("span.stop", { ...attributes, role: "img" }, inside);
    return placed(node, at);
  }

  const robot = placed(el("span.traveller", {}, art("robot")), board.line[0]);
  return el(
    "div.track",
    { role: "group", "aria-label": say("track") },
    art(`board-${index}`),
    board.stops.map(stop),
    robot,
  );
}

export function spotlight(object, look = "lit") {
  for (const stop of byId("track").querySelectorAll(".stop")) stop.classList.toggle(look, stop.dataset.key === object);
}

// Send the robot along the page's track, for as long as the player took. Resolves when it is at the target.
export async function travel(round, { aloud = false } = {}) {
  const { line, stops } = data.boards.fronts[round.board];
  const goal = stops.find((stop) => stop.object === round.target);
  const frames = [];
  for (let index = 0, gone = 0; index < line.length && gone < goal.distance; index++) {
    frames.push({ ...position(line[index]), offset: gone / goal.distance });
    const [[x0, y0], [x1, y1]] = [line[index], line[index + 1] ?? line[index]];
    gone += Math.hypot(x1 - x0, y1 - y0);
  }
  const robot = byId("track").querySelector(".traveller");
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const seconds = round.seconds ?? (isStill ? 0 : UNTIMED_TRIP_S);
  // A pause first, so that this beep is not taken for the player's own.
  const timing = { duration: 1000 * seconds, delay: round.seconds ? PAUSE_MS : 0 };
  const trip = robot.animate(isStill ? [] : [...frames, position(goal.at)], timing);
  const sound = () => aloud && round.seconds && beep();
  const leaving = setTimeout(sound, timing.delay);
  const skip = el("button.button.small.quiet", { onclick: () => trip.finish() }, say("skip"));
  cue(round.seconds ? say("trueLength") : null);
  fill(byId("controls"), seconds >= SKIPPABLE_FROM_S && el("div.row.centred", {}, skip));
  await trip.finished;
  clearTimeout(leaving);
  sound();
  placed(robot, goal.at).classList.add("arrived");
  if (robot.isConnected) spotlight(round.target);
}
