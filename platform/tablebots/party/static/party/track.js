// A board on the screen: its objects, the guesses on them, and the robot that travels it.
import { TEAM } from "./merge.js";
import { art, data, el, face, say } from "./page.js";

// The robot travels as long as the player did, within what is fun to watch.
const SHORTEST_TRIP_S = 1,
  USUAL_TRIP_S = 2.5,
  LONGEST_TRIP_S = 6;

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

export function spotlight(box, object) {
  for (const stop of box.querySelectorAll(".stop")) stop.classList.toggle("lit", stop.dataset.key === object);
}

// Send the robot along the track in `box` to the round's target. Resolves when it is there.
export async function travel(box, round) {
  const { line, stops } = data.boards.fronts[round.board];
  const goal = stops.find((stop) => stop.object === round.target);
  const frames = [];
  for (let index = 0, gone = 0; index < line.length && gone < goal.distance; index++) {
    frames.push({ ...position(line[index]), offset: gone / goal.distance });
    const [[x0, y0], [x1, y1]] = [line[index], line[index + 1] ?? line[index]];
    gone += Math.hypot(x1 - x0, y1 - y0);
  }
  const robot = box.querySelector(".traveller");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const seconds = Math.min(Math.max(round.seconds ?? USUAL_TRIP_S, SHORTEST_TRIP_S), LONGEST_TRIP_S);
    await robot.animate([...frames, position(goal.at)], 1000 * seconds).finished;
  }
  placed(robot, goal.at).classList.add("arrived");
  if (robot.isConnected) spotlight(box, round.target);
}
