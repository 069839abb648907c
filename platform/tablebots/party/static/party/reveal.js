// After the guesses, the robot travels the track to show the truth.
import { TEAM } from "./merge.js";
import { offLabel } from "./pad.js";
import { art, byId, cue, el, fill, namedFace, say, seconds } from "./page.js";
import { banner, chipCount, chipsWon, roundStrip } from "./scoreboard.js";
import { chipsFor, robotOf, totals } from "./standing.js";
import { spotlight, track, travel } from "./track.js";

function lessonOf(round, robot) {
  if (!round.seconds) return null;
  const given = { seconds: seconds(round.seconds), name: robot.name, thing: round.usual && say(`the ${round.usual}`) };
  return say(round.usual ? `${round.speed}Usual` : "tripTook", given);
}

// Resolves once the robot is there, and the result and `after` are shown.
export async function reveal(game, number, { after, lesson, aloud } = {}) {
  const round = game.rounds[number];
  const picks = Object.fromEntries(Object.entries(round.guesses).map(([id, guess]) => [id, guess.pick]));
  const { [number]: _hidden, ...earlier } = game.rounds;
  const scores = (shown) => fill(byId("scores"), chipsWon(shown), roundStrip(shown, number));

  fill(byId("banner"), banner(game, number, { speed: round.speed }));
  fill(byId("track"), track(game, round.board, picks));
  scores({ ...game, rounds: earlier, totals: totals(game, earlier) });
  await travel(round, { aloud });

  const earned = ([id, { off }]) =>
    el(
      "li",
      {},
      id !== TEAM && namedFace(game.seats.find((p) => p.id === id)),
      offLabel(off),
      chipCount(`+${chipsFor(off)}`),
    );
  const truth = el(
    "p.truth",
    { role: "status" },
    art(round.target),
    say("itWas", { thing: say(`the ${round.target}`) }),
  );
  const robot = robotOf(game, number);
  cue(lesson ?? lessonOf(round, robot));
  if (round.usual !== round.target) spotlight(round.usual, "usual");
  const bonus = totals(game, { [number]: round })[robot.id];
  const robotEarned = bonus > 0 && el("li", {}, namedFace(robot), art("robot"), chipCount(`+${bonus}`));
  fill(
    byId("controls"),
    truth,
    after,
    el("ul.piles.earned.plain", {}, Object.entries(round.guesses).map(earned), robotEarned),
  );
  scores(game);
}
