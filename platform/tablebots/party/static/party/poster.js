// A finished game as a picture to save or send. It is drawn here, and goes nowhere unless a player sends it.
import { byId, data } from "./page.js";

const SIDE = 1080;
const MIDDLE = SIDE / 2;
const TEXT_WIDTH = 900;
const SYMBOL_SIDE = 24;
const PLAYERS = { top: 585, height: 315, mostAcross: 6 };
// The light theme's, so that the picture is the same by day and by night.
const [INK, MUTED, PAPER, TABLE] = ["#20233a", "#595c73", "#fffdf7", "#ffc233"];

const { poster } = data;
const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
const pen = canvas.getContext("2d");
let file;

function outlined(path, colour, width) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: INK, lineWidth: width, lineJoin: "round" });
  pen.fill(path);
  pen.stroke(path);
}

// The page holds the pictures that it needs, so drawing asks nothing of the network.
function symbol(name, x, y, size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / SYMBOL_SIDE, size / SYMBOL_SIDE);
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  const drawing = new DOMParser().parseFromString(`<g>${poster.art[name]}</g>`, "image/svg+xml");
  for (const shape of drawing.querySelectorAll("path")) {
    const [outline, fill, stroke, width] = ["d", "fill", "stroke", "stroke-width"].map((a) => shape.getAttribute(a));
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    if (fill) pen.fill(new Path2D(outline));
    if (stroke) pen.stroke(new Path2D(outline));
  }
  pen.restore();
}

// Words that are too wide shrink to half their size at most, and are then cut short.
function write(words, y, size, { x = MIDDLE, width = TEXT_WIDTH, colour = INK } = {}) {
  const setSize = (pixels) => (pen.font = `bold ${pixels}px ${getComputedStyle(document.body).fontFamily}`);
  setSize(size);
  setSize(Math.floor(size * Math.max(0.5, Math.min(1, width / pen.measureText(words).width))));
  let shown = words;
  for (const letters = [...words]; pen.measureText(shown).width > width + 1 && letters.pop(); ) {
    shown = `${letters.join("")}…`;
  }
  Object.assign(pen, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
  pen.fillText(shown, x, y);
}

function tintOf(player) {
  const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className: player.colour }));
  const tint = getComputedStyle(probe).getPropertyValue("--tint").trim();
  probe.remove();
  return tint;
}

function drawPlayer(player, x, y, { radius, width, withNames }) {
  const disc = new Path2D();
  disc.arc(x, y, radius, 0, 2 * Math.PI);
  outlined(disc, tintOf(player), 6);
  symbol(player.picture, x, y, 1.6 * radius);
  if (player.won) symbol("crown", x, y - radius - 18, 70);
  if (withNames) write(player.name, y + radius + 30, 38, { x, width: width - 12 });
  if ("chips" in player) write(String(player.chips), y + radius + (withNames ? 90 : 50), 64, { x });
}

function drawPlayers(withNames) {
  const rows = Math.ceil(poster.players.length / PLAYERS.mostAcross);
  const across = Math.ceil(poster.players.length / rows);
  const look = { radius: rows > 1 ? 48 : 64, width: Math.min(260, 930 / across), withNames };
  for (let row = 0; row < rows; row++) {
    const own = poster.players.slice(row * across, (row + 1) * across);
    const y = PLAYERS.top + (PLAYERS.height * (row + 0.4)) / rows;
    for (const [index, player] of own.entries()) {
      drawPlayer(player, MIDDLE + (index - (own.length - 1) / 2) * look.width, y, look);
    }
  }
}

function draw() {
  const withNames = byId("with-names").checked;
  const { title, foot } = withNames ? poster.named : poster.nameless;
  pen.fillStyle = TABLE;
  pen.fillRect(0, 0, SIDE, SIDE);
  outlined(new Path2D("M90 40H990Q1040 40 1040 90V990Q1040 1040 990 1040H90Q40 1040 40 990V90Q40 40 90 40Z"), PAPER, 8);
  write(poster.heading, 105, 44, { colour: MUTED });
  symbol(poster.emblem, MIDDLE, 265, 230);
  write(title, 440, 96);
  write(poster.score, 535, 56, { colour: MUTED });
  drawPlayers(withNames);
  for (const [index, line] of foot.entries()) write(line, 945 + 48 * index, 36, { colour: MUTED });
  canvas.toBlob((blob) => show(blob, [title, poster.score, ...foot].join(" · ")));
}

function show(blob, description) {
  file = new File([blob], poster.file, { type: blob.type });
  URL.revokeObjectURL(byId("poster").src);
  const address = URL.createObjectURL(file);
  Object.assign(byId("poster"), { src: address, alt: description, hidden: false });
  Object.assign(byId("save"), { href: address, download: poster.file, hidden: false });
  // eslint-disable-next-line oldest/apis -- optional
  byId("send").hidden = !navigator.canShare?.({ files: [file] }); // Only over HTTPS.
}

byId("with-names").addEventListener("change", draw);
// eslint-disable-next-line oldest/apis -- the button is hidden without it
byId("send").addEventListener("click", () => navigator.share({ files: [file] }).catch(() => {})); // They closed the sheet.
draw();
