// Whose turn it is, the rounds so far, and the chips.
import { listed } from "../site/words.js";
import { TEAM } from "./merge.js";
import { offLabel } from "./pad.js";
import { art, el, face, namedFace, say } from "./page.js";
import { chipsFor, guessersOf, robotOf } from "./standing.js";

export const chipCount = (chips) =>
  el("span.chips", { role: "img", "aria-label": say("chips", { chips }) }, art("chip"), String(chips));

export function banner(game, number, { speed, correcting } = {}) {
  const robot = robotOf(game, number);
  const round = say(correcting ? "correcting" : "round", { number, count: game.round_count });
  return playerBanner(
    robot,
    round,
    robot.id && robot.id === game.me ? say("youAreRobot") : say("isRobot", robot),
    speed,
  );
}

export function playerBanner(robot, above, heading, speed) {
  return el(
    `div.banner.${robot.colour}`,
    {},
    el("span.pilot", {}, face(robot), art("robot")),
    el("div.whose", {}, el("p", {}, above), el("h1", {}, heading)),
    speed && el("span.speed", {}, art(speed), say(speed)),
  );
}

export function chipsWon(game) {
  if (game.mode === "team") return el("p.team-chips", {}, chipCount(game.totals[TEAM]));
  const pile = (player) => el("li", {}, namedFace(player), chipCount(game.totals[player.id]));
  const order = (a, b) => (game.next === null ? game.totals[b.id] - game.totals[a.id] : 0);
  return el("ul.piles.plain", {}, [...game.seats].sort(order).map(pile));
}

// With `correct`, each scored round is a button.
export function roundStrip(game, current, correct) {
  function pip(number) {
    const round = game.rounds[number];
    const shown = !round ? "" : game.mode === "team" ? String(chipsFor(round.guesses[TEAM].off)) : "✓";
    const inside = [face(robotOf(game, number)), el("b", {}, shown)];
    const title = round && listed(Object.values(round.guesses).map(({ off }) => offLabel(off)));
    const attributes = { title, "aria-current": number === current ? "step" : null, "data-key": `round-${number}` };
    if (!round || !correct) {
      const label = say("openRound", { number });
      return el(round ? "span.pip.scored" : "span.pip", { ...attributes, role: "img", "aria-label": label }, inside);
    }
    const label = [say("scoredRound", { number }), game.mode === "team" && say("chips", { chips: shown })]
      .filter(Boolean)
      .join(". ");
    return el("button.pip.scored", { ...attributes, "aria-label": label, onclick: () => correct(number) }, inside);
  }
  const hint = correct && Object.keys(game.rounds).length > 0 && el("p.hint", {}, say("rounds"));
  return el("div.stack.tight", {}, el("div.pips", {}, game.numbers.map(pip)), hint);
}

export function whoHasGuessed(game) {
  const { guessed } = game.turn;
  function state(player) {
    const [mark, word] = guessed.includes(player.id) ? ["✓", "hasGuessed"] : ["…", "isThinking"];
    return el("li", {}, namedFace(player), el("b", { role: "img", "aria-label": say(word, player) }, mark));
  }
  return el("ul.piles.plain", {}, guessersOf(game, game.next).map(state));
}
