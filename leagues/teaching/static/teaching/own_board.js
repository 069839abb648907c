// The board on which a mission is written. Take a piece, then tap squares. All that it knows is in the form's fields.

import { listed } from "../site/words.js";

const form = document.querySelector("[data-mission-form]");
const all = (selector) => [...form.querySelectorAll(selector)];
const squares = all("[data-square]");
const advice = form.querySelector("[data-advice]");
const SIDE = Math.sqrt(squares.length);
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The flags, or one robot. An empty seat's fields are disabled, so the form doesn't send them.
class Piece {
  constructor(button) {
    this.button = button;
    this.isFlag = button.dataset.take === "flags";
    this.fields = form.querySelector(`[data-piece="${button.dataset.take}"]`);
    this.store = this.fields.querySelector("[type=hidden]");
    this.picture = button.querySelector("svg");
  }

  get inPlay() {
    return !this.fields.disabled;
  }

  get squares() {
    return this.store.value.split(" ").filter(Boolean);
  }

  toggle(square) {
    const others = this.squares.filter((each) => each !== square);
    this.store.value = (this.squares.includes(square) ? others : [...others, square]).join(" ");
  }

  draw(isHeld) {
    this.button.hidden = !this.inPlay;
    this.button.setAttribute("aria-pressed", isHeld);
    this.fields.hidden = !isHeld || this.isFlag;
    this.picture.dataset.facing = [...this.fields.querySelectorAll("[type=checkbox]:checked")].map((way) => way.value);
    const typed = this.fields.querySelector("[data-typed]");
    if (typed) typed.hidden = this.fields.querySelector("[name$=bot]").value !== "typed";
  }
}

const pieces = all("[data-take]").map((button) => new Piece(button));
const emptySeat = () => pieces.find((piece) => !piece.inPlay);
let held = pieces.find((piece) => piece.fields.querySelector("[role=alert]")) ?? pieces[0];
let cursor = squares[0]; // The board's one stop for the Tab key.

function draw() {
  for (const piece of pieces) piece.draw(piece === held);
  for (const square of squares) {
    const here = pieces.filter((piece) => piece.inPlay && piece.squares.includes(square.dataset.square));
    const names = here.map((piece) => piece.button.textContent.replace(piece.picture.textContent, "").trim());
    square.replaceChildren(...here.map((piece) => piece.picture.cloneNode(true)));
    square.dataset.count = here.filter((piece) => !piece.isFlag).length;
    square.setAttribute("aria-label", listed([square.dataset.name, ...names]));
    square.setAttribute("aria-pressed", here.includes(held));
    square.tabIndex = square === cursor ? 0 : -1;
  }
  const said = advice.dataset[held.isFlag ? "flags" : held.squares.length ? "placed" : "anywhere"];
  if (advice.textContent !== said) advice.textContent = said;
  form.querySelector("[data-add]").hidden = !emptySeat();
}

function hold(piece) {
  held = piece;
  draw();
  piece.button.focus();
}

const PRESSES = {
  take: (button) => hold(pieces.find((piece) => piece.button === button)),
  square(button) {
    cursor = button;
    held.toggle(button.dataset.square);
  },
  clear() {
    held.store.value = "";
  },
  add() {
    const seat = emptySeat();
    seat.fields.disabled = false;
    hold(seat);
  },
  remove() {
    held.fields.disabled = true;
    held.store.value = "";
    hold(pieces[0]);
  },
  offer(button) {
    for (const card of all("[name=cards]")) card.checked = button.dataset.offer === "all";
  },
};

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const name = button && Object.keys(PRESSES).find((each) => each in button.dataset);
  if (!name) return;
  PRESSES[name](button);
  draw();
});

form.querySelector("[data-plan]").addEventListener("keydown", (event) => {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  const from = event.target.dataset.square.split(",").map(Number);
  const [x, y] = from.map((at, axis) => Math.min(Math.max(at + STEPS[event.key][axis], 0), SIDE - 1));
  cursor = squares[y * SIDE + x];
  draw();
  cursor.focus();
});

form.addEventListener("change", draw);
addEventListener("pageshow", draw); // After Back, the browser fills the fields in again.
draw();
