// Seating the players: tap them in clockwise order, or type new names.
import { byId, data, el, face, fill, say } from "./page.js";

const form = byId("setup");
const players = [...data.players];
const seated = [];
const typedTotals = new Map();
const keyOf = (name) => name.normalize("NFKC").toLowerCase().replace(new RegExp(data.apostrophes, "g"), "'");

// The look that the server will give a new player.
function leastUsed(choices, field) {
  const uses = (choice) => players.filter((player) => player[field] === choice).length;
  return choices.reduce((best, choice) => (uses(choice) < uses(best) ? choice : best));
}

function seat(name) {
  let player =
    players.find((known) => known.name === name) ?? players.find((known) => keyOf(known.name) === keyOf(name));
  if (!player) {
    player = { name, colour: leastUsed(data.colours, "colour"), picture: leastUsed(data.pictures, "picture") };
    players.push(player);
  }
  if (!seated.includes(player)) seated.push(player);
}

function addTyped() {
  const names = byId("new-name")
    .value.split(/[,;，、]/)
    .map((name) => name.trim().replace(/\s+/g, " "));
  byId("new-name").value = "";
  names.filter(Boolean).forEach(seat);
  draw();
}

function tile(player, index) {
  const place = seated.indexOf(player);
  function toggle() {
    place < 0 ? seated.push(player) : seated.splice(place, 1);
    draw();
  }
  return el(
    "button.tile",
    { "aria-pressed": place >= 0, "data-key": `player-${index}`, onclick: toggle },
    face(player),
    el("bdi", {}, player.name),
    place >= 0 && el("b.seat-number", {}, String(place + 1)),
  );
}

// For a past game: the team's total, or one for each player.
const totalsOwners = () => (form.elements.mode.value === "team" ? [null] : seated);

function totalInput(player) {
  const oninput = (event) => typedTotals.set(player, event.target.value);
  const input = el("input", {
    type: "number",
    name: "totals",
    min: 0,
    required: "",
    value: typedTotals.get(player),
    oninput,
  });
  return el("label.typed-total", {}, player ? say("playerTotal", player) : say("teamTotal"), input);
}

function draw() {
  const chosen = seated.map(({ name }) => el("input", { type: "hidden", name: "players", value: name }));
  fill(byId("players"), players.map(tile), chosen);
  form.elements.fixed_robot.disabled = form.elements.mode.value !== "team";
  if (byId("totals")) fill(byId("totals"), totalsOwners().map(totalInput));
}

byId("add-name").addEventListener("click", () => {
  addTyped();
  byId("new-name").focus();
});
byId("new-name").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  addTyped();
});
form.addEventListener("change", (event) => event.target.name === "mode" && draw());
form.addEventListener("submit", addTyped);

data.seated.forEach(seat);
totalsOwners().forEach((owner, index) => typedTotals.set(owner, data.totals?.[index]));
draw();
