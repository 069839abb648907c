// Lays the tree out on the table, with the tray's own cards. Lengths are pixels at a zoom of 1.

import { fill } from "../../site/words.js";
import { lacksNumbers, setup, spots, takesNumbers } from "./tree.js";

const { words } = setup;
const [BESIDE_CAPTION, LETTER] = [43, 8];

// Of the widest card of a kind: no line can break a word.
function widthFor(isQuestion) {
  const cards = Object.values(setup.cards).filter(({ branches }) => branches.length > 0 === isQuestion);
  const lengths = cards.flatMap(({ caption }) => caption.split(/[ -]/)).map((word) => word.length + isQuestion);
  return Math.max(isQuestion ? 132 : 104, BESIDE_CAPTION + LETTER * Math.max(...lengths));
}

const sizes = { action: widthFor(false), question: widthFor(true), height: 42, cardGap: 8, rowGap: 25 };
const RIM = 6;
const SETTLING_PASSES = 3;
// At the least, a card can still be read and tapped; a larger tree scrolls.
const ZOOM = { least: 0.8, most: 1.6 };

const widthOf = ({ node }) => (node.kids.length ? sizes.question : sizes.action);
const middleOf = (spot) => spot.x + widthOf(spot) / 2;
const spanOf = (row) => row.reduce((sum, spot) => sum + widthOf(spot) + sizes.cardGap, -sizes.cardGap);
const topOf = (spot) => spot.row * (sizes.height + sizes.rowGap);

// Moves a row's cards towards the wanted middles, in order, apart, and within the width.
function settle(row, wanted, width) {
  const packed = [0];
  for (const spot of row) packed.push(packed.at(-1) + widthOf(spot) + sizes.cardGap);
  const room = width - spanOf(row);
  const slack = row.map((spot, index) => wanted(spot) - widthOf(spot) / 2 - packed[index]);
  row.forEach((spot, index) => {
    const shift = (Math.max(...slack.slice(0, index + 1)) + Math.min(...slack.slice(index))) / 2;
    spot.x = packed[index] + Math.min(Math.max(shift, 0), room);
  });
}

function layOut(all) {
  const rows = [];
  for (const spot of all) (rows[spot.row] ??= []).push(spot);
  const width = Math.max(...rows.map(spanOf));
  const belowParent = (spot) =>
    middleOf(spot.parent) + ({ yes: -1, no: 1, then: 0 }[spot.branch] * (widthOf(spot) + sizes.cardGap)) / 2;
  const aboveKids = (spot) => {
    const kids = rows[spot.row + 1]?.filter((kid) => kid.parent === spot) ?? [];
    return kids.length ? (middleOf(kids[0]) + middleOf(kids.at(-1))) / 2 : middleOf(spot);
  };
  settle(rows[0], () => width / 2, width);
  for (let pass = 0; pass < SETTLING_PASSES; pass++) {
    for (const row of rows.slice(1)) settle(row, belowParent, width);
    for (const row of [...rows].reverse()) settle(row, aboveKids, width);
  }
  return { width: width + 2 * RIM, height: topOf(rows.at(-1)[0]) + sizes.height + 2 * RIM };
}

const inTray = (card) => document.querySelector(`.tray [data-lay="${card}"]`);

// Makes a button look like the node's card.
export function dress(button, node) {
  button.classList.toggle("card-face", Boolean(node.card));
  button.dataset.suit = node.card ? inTray(node.card).dataset.suit : "";
  if (!node.card) return button.replaceChildren("?");
  button.replaceChildren(...inTray(node.card).cloneNode(true).children);
  if (takesNumbers(node)) {
    const number = document.querySelector(`.tray [data-numbers="${node.numbers.join(" ")}"]`);
    button.lastChild.append(Object.assign(document.createElement("b"), { textContent: number?.textContent ?? "_" }));
  }
  const asked = button.querySelector("b") ?? button.lastChild;
  if (node.kids.length === 2) asked.textContent = fill(words.question, { card: asked.textContent });
}

export function nameOf(node) {
  return node.card ? [setup.cards[node.card].caption, ...node.numbers].join(" ") : words.gap;
}

export class Table {
  constructor(box) {
    this.box = box;
    this.cloth = box.querySelector(".cloth");
    this.arrows = box.querySelector(".arrows");
    this.buttons = new Map();
    this.all = [];
    new ResizeObserver(() => this.size && this.#zoom()).observe(box);
  }

  draw(tree, selected) {
    const hadFocus = this.box.contains(document.activeElement);
    const all = (this.all = spots(tree));
    this.size = layOut(all);
    const old = this.buttons;
    this.buttons = new Map(
      all.map((spot) => [spot.node.id, this.#lay(spot, old.get(spot.node.id), spot.node.id === selected)]),
    );
    for (const [id, button] of old) if (!this.buttons.has(id)) button.remove();
    this.arrows.setAttribute("viewBox", `${-RIM} ${-RIM} ${this.size.width} ${this.size.height}`);
    this.arrows.replaceChildren(...all.slice(1).map((spot) => this.#arrow(spot)));
    this.#zoom();
    this.light([]);
    this.#reveal(all.find((spot) => spot.node.id === selected) ?? all[0]);
    if (hadFocus) this.focus(selected);
  }

  // Cards to look at and not to change, until the next `draw`.
  exhibit(tree) {
    this.draw(tree);
    for (const button of this.buttons.values()) button.disabled = true;
  }

  // Lights up the cards at these places, and the arrows between them.
  light(path) {
    this.cloth.classList.toggle("lighting", path.length > 0);
    this.all.forEach(({ node }, place) => {
      for (const part of [this.buttons.get(node.id), this.arrows.children[place - 1]])
        part?.classList.toggle("lit", path.includes(place));
    });
    if (path.length) this.#reveal(this.all[path[path.length - 1]]);
  }

  focus(id) {
    this.buttons.get(id)?.focus({ preventScroll: true });
  }

  #zoom() {
    const { width, height } = this.size;
    this.scale = Math.min(
      Math.max(Math.min((this.box.offsetWidth - 4) / width, (this.box.offsetHeight - 6) / height), ZOOM.least),
      ZOOM.most,
    );
    this.cloth.style.setProperty("--unit", `${this.scale}px`);
    Object.assign(this.cloth.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
  }

  // Scrolls the table, and never the page, to a card that is out of view.
  #reveal(spot) {
    const scrolled = (now, start, length, room) =>
      start >= now && start + length <= now + room ? now : start + (length - room) / 2;
    const [left, top] = [spot.x, topOf(spot)].map((length) => length * this.scale);
    const [width, height] = [widthOf(spot), sizes.height].map((length) => (length + 2 * RIM) * this.scale);
    this.box.scrollTo(
      scrolled(this.box.scrollLeft, left, width, this.box.clientWidth),
      scrolled(this.box.scrollTop, top, height, this.box.clientHeight),
    );
  }

  #lay(spot, existing, selected) {
    const { node, parent, branch } = spot;
    const button =
      existing ??
      this.cloth.appendChild(Object.assign(document.createElement("button"), { type: "button", className: "spot" }));
    if (button.dataset.face !== nameOf(node)) dress(button, node);
    Object.assign(button.dataset, { id: node.id, face: nameOf(node) });
    const where = fill(words.places[branch], { card: nameOf(node), above: parent && nameOf(parent.node) });
    button.ariaLabel = node.doubt ? `${where}. ${node.doubt}` : where;
    button.ariaPressed = selected;
    button.tabIndex = selected ? 0 : -1;
    button.classList.toggle("gap", !node.card);
    button.classList.toggle("doubted", Boolean(node.doubt) || (lacksNumbers(node) && !selected));
    const box = { left: spot.x + RIM, top: topOf(spot) + RIM, width: widthOf(spot), height: sizes.height };
    for (const [side, length] of Object.entries(box)) button.style[side] = `calc(${length} * var(--unit))`;
    return button;
  }

  #arrow(spot) {
    const add = (parent, tag, attributes) => {
      const shape = parent.appendChild(document.createElementNS(this.arrows.namespaceURI, tag));
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
      return shape;
    };
    const x0 = middleOf(spot.parent) + { yes: -0.3, no: 0.3, then: 0 }[spot.branch] * sizes.question;
    const [x1, y1] = [Math.min(Math.max(x0, spot.x + 24), spot.x + widthOf(spot) - 24), topOf(spot)];
    const y0 = y1 - sizes.rowGap;
    const arrow = add(this.arrows, "g", { class: spot.branch });
    add(arrow, "path", { d: `M${x0} ${y0}v13C${x0} ${y1 - 2} ${x1} ${y0 + 13} ${x1} ${y1}` });
    add(arrow, "rect", { x: x0 - 19, y: y0 + 5, width: 38, height: 15, rx: 7.5 });
    add(arrow, "text", { x: x0, y: y0 + 16.5 }).textContent = words.branches[spot.branch];
    return arrow;
  }
}
