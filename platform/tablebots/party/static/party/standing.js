// How a game stands: the server's rounds with this phone's waiting taps on top, scored by the server's tables.
import { TEAM, isPick, roundsOf, withParts } from "./merge.js";
import { data } from "./page.js";

const { rules } = data;
export const chipsFor = (off) => rules.chipsByOff[off] ?? 0;

export function standing(game, taps = []) {
  const rounds = roundsOf(game);
  let turn = game.turn;
  for (const tap of taps) {
    const { kind, number, round } = tap;
    if (kind === "beeps") {
      if (number === game.round) turn &&= { ...turn, arrived: true };
    } else if (kind === "undo") {
      delete rounds[number];
      turn = null; // Only the server knows the next target, and how far off a pick is.
    } else if (!round || Object.values(round.guesses).some(isPick)) turn = null;
    else rounds[number] = rounds[number] && tap.parts ? withParts(rounds[number], round, tap.parts) : round;
  }
  const numbers = rules.robots.map((_, index) => index + 1);
  const next = game.totals_only ? null : (numbers.find((number) => !rounds[number]) ?? null);
  return { ...game, rounds, turn, numbers, next, totals: totals(game, rounds) };
}

export const robotOf = (game, number) => game.seats[rules.robots[number - 1]];

export function guessersOf(game, number) {
  return game.mode === "team" ? [{ id: TEAM }] : game.seats.filter((player) => player !== robotOf(game, number));
}

export function totals(game, rounds) {
  if (game.totals_only) {
    if (game.mode === "team") return { [TEAM]: game.chips };
    return Object.fromEntries(game.seats.map((player) => [player.id, game.scores[player.name]]));
  }
  const sums = game.mode === "team" ? { [TEAM]: 0 } : Object.fromEntries(game.seats.map(({ id }) => [id, 0]));
  for (const [number, round] of Object.entries(rounds)) {
    for (const [id, { off }] of Object.entries(round.guesses)) {
      sums[id] += chipsFor(off);
      if (id !== TEAM && off === 0) sums[robotOf(game, number).id] += rules.robotChips;
    }
  }
  return sums;
}

// The round that was scored between two states of a game, if the robot can travel it.
export function justScored(before, after) {
  const scored = (game) => game.rounds.some((round) => round.number === before.round && round.target);
  return scored(after) && !scored(before) ? before.round : null;
}
