// Each player shows their speeds on a trip that everyone knows, and everyone watches it again.
import { call } from "../site/network.js";
import "./awake.js";
import { beepButton } from "./beeper.js";
import { art, byId, cue, data, el, fill, ignoreDoubleTap, namedFace, say, seconds, warn } from "./page.js";
import { playerBanner } from "./scoreboard.js";
import { prepareSound } from "../site/sound.js";
import { spotlight, track, travel } from "./track.js";

const { board, players, speeds } = data;
const { stops } = data.boards.fronts[board];
const target = stops[stops.length / 2 - 1].object;
const trips = players.flatMap((player) => speeds.map((speed) => ({ player, speed })));

function button(word, look, then) {
  const onclick = () => (ignoreDoubleTap(), then());
  return el(`button.button.${look}`, { onclick }, say(word));
}

function showTrip(index) {
  const trip = trips[index];
  if (!trip) return showAll();
  const { player, speed } = trip;

  async function arrive(time) {
    ignoreDoubleTap();
    if (time === null) return showTrip(index);
    trip.seconds = time;
    call("PUT", player.url, { speed, board, target, seconds: time }).then(({ detail }) => warn(detail));
    await travel({ board, target, seconds: time }, { aloud: true });
    cue(say("tripTook", { seconds: seconds(time) }));
    const [again, next] = [index, index + 1].map((which) => () => showTrip(which));
    fill(byId("controls"), el("div.row.centred", {}, button("again", "big", again), button("onward", "big.go", next)));
  }

  const nextPlayer = (players.indexOf(player) + 1) * speeds.length;
  fill(byId("banner"), playerBanner(player, say("warmUp"), say("isRobot", player), speed));
  cue(say("showYourSpeed", { name: player.name, thing: say(`the ${target}`) }));
  fill(byId("track"), track(null, board));
  spotlight(target);
  const skip = button("skipPlayer", "small.quiet", () => showTrip(nextPlayer));
  fill(byId("controls"), beepButton(arrive), el("div.row.centred", {}, skip));
}

function showAll() {
  function row(player) {
    const time = (trip) =>
      el(
        "span",
        {},
        art(trip.speed),
        el("span.unseen", {}, say(trip.speed)),
        say("time", { seconds: seconds(trip.seconds) }),
      );
    const timed = trips.filter((trip) => trip.player === player && trip.seconds);
    return timed.length > 0 && el("li.row.spread", {}, namedFace(player), el("span.row.times", {}, timed.map(time)));
  }
  cue(null);
  fill(byId("track"));
  fill(
    byId("banner"),
    el("section.panel.stack", {}, el("h1", {}, say("warmedUp")), el("ul.plain.stack.tight", {}, players.map(row))),
  );
  fill(byId("controls"), el("a.button.big.go", { href: data.page }, say("toTheGame")));
}

prepareSound();
showTrip(0);
