// The score pad: one tap for a team, or one for each guesser. It also corrects a round.
import { SPEED, TEAM } from "./merge.js";
import { art, data, el, namedFace, say } from "./page.js";
import { chipsFor, guessersOf } from "./standing.js";

const MISS = data.rules.chipsByOff.length; // The pad doesn't ask how wide a miss was.
const OFFS = [...Array(MISS + 1).keys()];
let detailsOpen = false;

export const offLabel = (off) => (off === 0 ? say("exact") : off >= MISS ? say("miss") : say("off", { off }));

// `change(round, part, scored)` gets the round after each tap, the part that was tapped,
// and whether that tap gave a score rather than a detail.
export function pad(game, number, round, change) {
  const guessers = guessersOf(game, number);
  const withGuess = (id, part) => ({
    ...round,
    guesses: { ...round.guesses, [id]: { ...round.guesses[id], ...part } },
  });

  function offButton(id, off) {
    const chips = Array.from({ length: chipsFor(off) }, () => art("chip"));
    const chosen = Math.min(round.guesses[id]?.off, MISS) === off;
    const onclick = () => change(chosen ? round : withGuess(id, { off }), id, true);
    return el(
      `button.button.off.worth-${chips.length}${off === 0 ? ".exact" : ""}`,
      { "aria-pressed": chosen, "data-key": `${id}-${off}`, onclick },
      el("span", {}, chips.length ? chips : art("miss")),
      offLabel(off),
    );
  }

  function offRow(player) {
    const buttons = OFFS.map((off) => offButton(player.id, off));
    if (player.id === TEAM) return el("div.team-offs", {}, buttons);
    return el("div.guesser", { role: "group", "aria-label": player.name }, namedFace(player), buttons);
  }

  function toggle(key, pressed, changed, part, ...label) {
    return el(
      "button.button.small",
      { "aria-pressed": pressed, "data-key": key, onclick: () => change(changed, part, false) },
      label,
    );
  }

  function speedButton(speed) {
    const pressed = round.speed === speed;
    return toggle(speed, pressed, { ...round, speed: pressed ? null : speed }, SPEED, art(speed), say(speed));
  }

  function sideRow(player) {
    const name = player.name ?? say("theGuess");
    const buttons = ["short", "past"].map((side) => {
      const pressed = round.guesses[player.id]?.side === side;
      return toggle(
        `${player.id}-${side}`,
        pressed,
        withGuess(player.id, { side: pressed ? null : side }),
        player.id,
        say(side),
      );
    });
    return el(
      "div.detail",
      { role: "group", "aria-label": `${name}: ${say("short")}, ${say("past")}` },
      el("bdi", {}, name),
      buttons,
    );
  }

  const speedIsFree = !game.normal_speed_only && !game.without_box;
  const details = el(
    "details",
    {
      open: detailsOpen ? "" : null,
      ontoggle: (event) => event.target.isConnected && (detailsOpen = event.target.open),
    },
    el("summary", { "data-key": "details" }, say("details")),
    el(
      "div.stack.tight",
      {},
      !game.rounds[number] && el("p.hint", {}, say("detailsHint")),
      speedIsFree &&
        el("div.speeds", { role: "group", "aria-label": say("speed") }, ["slow", "normal", "fast"].map(speedButton)),
      guessers.map(sideRow),
    ),
  );
  return [el("div.stack.tight", {}, guessers.map(offRow)), details];
}
