// The end of a game: the verdict or the winners.
import { TEAM } from "./merge.js";
import { art, data, el, face, say } from "./page.js";

const EMBLEMS = ["robot", "star", "crown", "rocket"]; // For the verdicts, lowest first.

export const ceremony = (game) => el("section.panel.ceremony", {}, (game.mode === "team" ? verdict : winners)(game));

function verdict(game) {
  const { verdicts, outOf } = data.rules;
  const chips = game.totals[TEAM];
  const level = verdicts.filter((step) => chips >= step.from).length - 1;
  const rung = (step, index) => el(index <= level ? "li.reached" : "li", {}, art(EMBLEMS[index]), `${step.from}+`);
  return [
    el("p.emblem", {}, art(EMBLEMS[level])),
    el("h1", {}, verdicts[level].label),
    el("p.figure", {}, outOf.replace("{chips}", chips)),
    el("p.cheering", {}, game.seats.map(face)),
    el("ol.rungs.plain", { "aria-hidden": true }, verdicts.map(rung)),
  ];
}

function winners(game) {
  const most = Math.max(...Object.values(game.totals));
  const best = game.seats.filter((player) => game.totals[player.id] === most);
  const names = new Intl.ListFormat(document.documentElement.lang).format(best.map((player) => player.name));
  return [
    el(
      "p.cheering.crowned",
      {},
      best.map((player) => el("span", {}, art("crown"), face(player))),
    ),
    el("h1", {}, say(best.length > 1 ? "shareWin" : "wins", { names })),
  ];
}
