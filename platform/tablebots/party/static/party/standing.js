// How a game stands: the server's rounds with this phone's waiting taps on top, scored by the server's tables.
import { data } from "./page.js";

const { rules } = data;
export const TEAM = "team"; // In place of a player's id, for the joint guess.
export const chipsFor = (off) => rules.chipsByOff[off] ?? 0;

// A round here is `{ speed, guesses: { id: { off, side, pick } } }`, and without the box `board`, `target`, `seconds`.
function fromServer(game, round) {
  const guessOf = ({ name }) => ({ off: round.guesses[name], side: round.sides[name], pick: round.picks[name] });
  const guessers = game.seats.filter((player) => player.name !== round.robot);
  const guesses =
    game.mode === "team"
      ? { [TEAM]: { off: round.off, side: round.side, pick: round.pick } }
      : Object.fromEntries(guessers.map((player) => [player.id, guessOf(player)]));
  return { speed: round.speed, guesses, board: round.board, target: round.target, seconds: round.seconds };
}

export function toRequest({ speed, guesses }) {
  const sideOf = (guess) => (guess.off > 0 && guess.side) || null;
  const each = (value) => Object.fromEntries(Object.entries(guesses).map(([id, guess]) => [id, value(guess)]));
  if (TEAM in guesses) return { speed, off: guesses[TEAM].off, side: sideOf(guesses[TEAM]) };
  return { speed, guesses: each((guess) => guess.off), sides: each(sideOf) };
}

export function standing(game, taps = []) {
  const rounds = Object.fromEntries(game.rounds.map((round) => [round.number, fromServer(game, round)]));
  let turn = game.turn;
  for (const tap of taps) {
    if (tap.kind === "score") rounds[tap.number] = tap.round;
    if (tap.kind === "undo") delete rounds[tap.number];
    if (tap.kind === "beeps" && tap.number === game.round) turn &&= { ...turn, arrived: true };
    // Only the server knows the target, and the next one.
    if (tap.kind === "picks" || tap.kind === "undo") turn = null;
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
