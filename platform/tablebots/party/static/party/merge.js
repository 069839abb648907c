// What to do with a tap, given the game as the server has it now. It touches neither the page nor the network.
//
// A round is `{ speed, guesses: { id: { off, side, pick } } }`. Its parts are the ids and SPEED.
// A tap is `{ kind, number, round, parts, seen, by }`: the round as this phone showed it afterwards, the parts that
// the tap gave, the revision that the player was looking at, and the mark that the server keeps with those parts.

export const TEAM = "team"; // In place of a player's id, for the joint guess.
export const SPEED = "speed";
export const START = "start"; // Stamped like a part, by an undo or a replay.

export function roundsOf(game) {
  function read(round) {
    const guessOf = ({ name }) => ({ off: round.guesses[name], side: round.sides[name], pick: round.picks[name] });
    const guessers = game.seats.filter((player) => player.name !== round.robot);
    const guesses =
      game.mode === "team"
        ? { [TEAM]: { off: round.off, side: round.side, pick: round.pick } }
        : Object.fromEntries(guessers.map((player) => [player.id, guessOf(player)]));
    const { speed, board, target, seconds, usual } = round;
    return { speed, guesses, board, target, seconds, usual };
  }
  return Object.fromEntries(game.rounds.map((round) => [round.number, read(round)]));
}

// Only the server can tell how far off a picked object is.
export const isPick = (guess) => guess.off === undefined;
const sideOf = (guess) => (guess.off > 0 && guess.side) || null;

export const guessesIn = (round) =>
  Object.keys(round.guesses).filter((id) => round.guesses[id].off !== undefined || round.guesses[id].pick);
export const partsOf = (round) => [...guessesIn(round), ...(round.speed ? [SPEED] : [])];

export function agree(mine, theirs, part) {
  if (part === SPEED) return mine.speed === theirs.speed;
  const [my, their] = [mine.guesses[part], theirs.guesses[part] ?? {}];
  if (isPick(my)) return my.pick === their.pick;
  return my.off === their.off && (my.side === undefined || sideOf(my) === sideOf(their));
}

export function withParts(round, source, parts) {
  const guesses = { ...round.guesses };
  for (const part of parts) if (part !== SPEED) guesses[part] = source.guesses[part];
  return { ...round, guesses, speed: (parts.includes(SPEED) ? source : round).speed };
}

export function changedElsewhere(game, { number, seen, by }, part) {
  const last = game.changes[number]?.[part];
  return last?.revision > seen && last.by !== by;
}

function bodyOf({ speed, guesses }) {
  const joint = guesses[TEAM];
  if (joint) return isPick(joint) ? { pick: joint.pick } : { speed, off: joint.off, side: sideOf(joint) };
  const each = (picked, value) =>
    Object.fromEntries(
      Object.entries(guesses).flatMap(([id, guess]) => (isPick(guess) === picked ? [[id, value(guess)]] : [])),
    );
  return {
    speed,
    guesses: each(false, (guess) => guess.off),
    sides: each(false, sideOf),
    picks: each(true, (guess) => guess.pick),
  };
}

const put = (path, body) => ({ method: "PUT", path, body });

// Gives the `request` to send, if any, and what can't go in unasked: the `clashing` parts, or all of it, `refused`.
export function plan(tap, game) {
  const theirs = roundsOf(game)[tap.number];
  const changed = (part) => changedElsewhere(game, tap, part);

  // A tap that 0.1.0 left waiting holds its request.
  if (tap.body) return { request: put(tap.kind === "beeps" ? "beeps/" : "", tap.body) };
  if (tap.kind === "beeps") {
    const inTime = game.round === tap.number && !game.turn.arrived && !changed(START);
    return inTime ? { request: put("beeps/", { seconds: tap.seconds }) } : {};
  }
  if (tap.kind === "undo") {
    if (!theirs) return {};
    const touched = [START, SPEED, ...guessesIn(theirs)].some(changed);
    return touched ? { refused: true } : { request: { method: "DELETE", path: "" } };
  }
  if (changed(START)) return { refused: true };
  if (!theirs) {
    if (tap.kind === "secret") return { request: put("guesses/", { picks: bodyOf(tap.round).picks }) };
    return tap.parts.some(changed) ? { refused: true } : { request: put("", bodyOf(tap.round)) };
  }
  const differing = tap.parts.filter((part) => !agree(tap.round, theirs, part));
  const free = differing.filter((part) => !changed(part));
  return {
    clashing: differing.filter(changed),
    request: free.length ? put("", bodyOf(withParts(theirs, tap.round, free))) : null,
  };
}
