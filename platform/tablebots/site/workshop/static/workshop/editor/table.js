// Lays the tree out on the table, with the deck's own drawings. Lengths are millimetres of a printed card.

import { lacksNumbers, setup, spots } from "./tree.js";

const { sizes, words } = setup;
const RIM = 4;
const SETTLING_PASSES = 3;
// Pixels per millimetre. At the least, an action card is still a fingertip wide; a wider tree scrolls.
const ZOOM = { least: 1.35, most: 2.5 };

const widthOf = ({ node }) => setup.cards[node.card]?.width ?? sizes.gapWidth;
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

function drawing(node) {
  if (!node.card) return "?";
  const card = document.querySelector(`[data-lay="${node.card}"] svg`).cloneNode(true);
  if (node.numbers.length) {
    const number = card.appendChild(
      document.querySelector(`[data-numbers="${node.numbers.join(" ")}"] svg`).cloneNode(true),
    );
    const { x, y, width, height } = number.viewBox.baseVal;
    for (const [name, value] of Object.entries({ x: sizes.numberAt[0] + x, y: sizes.numberAt[1] + y, width, height }))
      number.setAttribute(name, value);
  }
  card.ariaHidden = true;
  return card;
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
    new ResizeObserver(() => this.size && this.#zoom()).observe(box);
  }

  draw(tree, selected) {
    const hadFocus = this.box.contains(document.activeElement);
    const all = spots(tree);
    this.size = layOut(all);
    const old = this.buttons;
    this.buttons = new Map(
      all.map((spot) => [spot.node.id, this.#lay(spot, old.get(spot.node.id), spot.node.id === selected)]),
    );
    for (const [id, button] of old) if (!this.buttons.has(id)) button.remove();
    this.arrows.setAttribute("viewBox", `${-RIM} ${-RIM} ${this.size.width} ${this.size.height}`);
    this.arrows.replaceChildren(...all.slice(1).map((spot) => this.#arrow(spot)));
    this.#zoom();
    const chosen = all.find((spot) => spot.node.id === selected);
    this.#reveal(chosen);
    if (hadFocus) this.focus(selected);
  }

  focus(id) {
    this.buttons.get(id).focus({ preventScroll: true });
  }

  #zoom() {
    const { width, height } = this.size;
    this.scale = Math.min(
      Math.max(Math.min((this.box.offsetWidth - 16) / width, (this.box.offsetHeight - 16) / height), ZOOM.least),
      ZOOM.most,
    );
    this.cloth.style.setProperty("--mm", `${this.scale}px`);
    Object.assign(this.cloth.style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
  }

  // Scrolls the table, and never the page, to a card that is out of view.
  #reveal(spot) {
    const scrolled = (now, start, length, room) =>
      start >= now && start + length <= now + room ? now : start + (length - room) / 2;
    const [left, top] = [spot.x, topOf(spot)].map((mm) => mm * this.scale);
    const [width, height] = [widthOf(spot), sizes.height].map((mm) => (mm + 2 * RIM) * this.scale);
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
    if (button.dataset.face !== nameOf(node)) button.replaceChildren(drawing(node));
    Object.assign(button.dataset, { id: node.id, face: nameOf(node) });
    button.ariaLabel = [nameOf(node), parent ? `${words[branch]} ${nameOf(parent.node)}` : words.top, node.doubt]
      .filter(Boolean)
      .join(", ");
    button.ariaPressed = selected;
    button.tabIndex = selected ? 0 : -1;
    button.classList.toggle("gap", !node.card);
    button.classList.toggle("doubted", Boolean(node.doubt) || (lacksNumbers(node) && !selected));
    const box = { left: spot.x + RIM, top: topOf(spot) + RIM, width: widthOf(spot), height: sizes.height };
    for (const [side, mm] of Object.entries(box)) button.style[side] = `calc(${mm} * var(--mm))`;
    return button;
  }

  #arrow(spot) {
    const [x0, y0] = [spot.parent.x + sizes.branchX[spot.branch], topOf(spot) - sizes.rowGap];
    const [x1, y1] = [Math.min(Math.max(x0, spot.x + 12), spot.x + widthOf(spot) - 8), topOf(spot) - 1.5];
    const arrow = document.createElementNS(this.arrows.namespaceURI, "path");
    arrow.setAttribute("d", `M${x0} ${y0}C${x0} ${y0 + 7} ${x1} ${y1 - 9} ${x1} ${y1}m-2 -2.4l2 2.4 2 -2.4`);
    arrow.setAttribute("class", spot.branch);
    return arrow;
  }
}
