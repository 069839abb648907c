// Draws the frames of a game on the board. Each frame is set at once, and animations only lead up to it,
// so that scrubbing can interrupt them at any moment.

const SQUARE = 100;
const DEGREES = { N: 0, E: 90, S: 180, W: 270 };
const BURST = "M0-26 7-11 23-16 14-2 26 9 10 10 7 26-3 13-18 21-13 5-27-3-11-9-12-24-3-13Z";
const PENNANT = "M-14-34 30-17-14 0Z";
const POLE = "M-14-34V30M-28 30H0";
// Shares of a turn's time. Moves come first and shots after, as in the rules.
export const MOVE = 0.42;
export const SHOT = 0.3;

const centre = (square) => square * SQUARE + SQUARE / 2;
const at = (x, y) => `translate(${centre(x)}px, ${centre(y)}px)`;
const between = (from, to, share) => from + (to - from) * share;

function draw(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

export function fillHearts(parent, life) {
  parent.querySelectorAll(".heart").forEach((heart, index) => heart.classList.toggle("lost", index >= life));
}

export class Board {
  constructor(svg) {
    this.svg = svg;
    this.robots = [...svg.querySelectorAll("[data-robot]")];
    this.flags = svg.querySelector("[data-flags]");
    this.beams = svg.querySelector("[data-beams]");
    this.sparks = svg.querySelector("[data-sparks]");
  }

  // The faces are drawings from kit/portraits.py, which hold nothing that anyone typed.
  dress({ faces }) {
    faces.forEach((face, seat) => (this.robots[seat].querySelector("[data-face]").innerHTML = face));
  }

  // A story's turn is acted out over `ms`. With 0, its shots and crashes are drawn as a still picture.
  show({ frames, flags }, turn, ms) {
    const [frame, before] = [frames[turn], ms && frames[turn - 1]];
    for (const animation of this.svg.getAnimations({ subtree: true })) animation.cancel();
    this.beams.replaceChildren();
    this.sparks.replaceChildren();
    this.flags.replaceChildren();
    this.ms = ms;
    const waiting = flags.filter(({ reached }) => reached === null || reached > turn);
    for (const flag of flags) this.#flag(flag, !waiting.includes(flag), flag.reached === turn);
    const words = [...frame, ...waiting].map(({ stands }) => stands);
    this.svg.setAttribute("aria-label", [this.svg.dataset.label, ...words].join(" "));
    frame.forEach((move, seat) => {
      const robot = this.robots[seat];
      robot.style.transform = at(move.x, move.y);
      robot.querySelector("[data-body]").style.transform = `rotate(${DEGREES[move.heading]}deg)`;
      robot.dataset.heading = move.heading;
      robot.style.opacity = move.life ? 1 : move.action ? 0.4 : 0;
      fillHearts(robot, move.life);
      if (before && move.action) this.#act(robot, move, before[seat]);
      if (move.crash) this.#burst(between(move.x, move.aim[0], 0.45), between(move.y, move.aim[1], 0.45), MOVE / 2);
      if (move.action === "attack") this.#beam(move, seat);
      const lost = (move.hurt ?? 0) + (move.crash ? 1 : 0);
      if (lost) this.#number(move, `−${lost}`, "harm", 24, move.hurt ? MOVE + SHOT / 2 : MOVE / 2);
      if (move.healed) this.#number(move, "+1", "heal", -24, 0);
    });
  }

  #run(element, keyframes, start, length) {
    if (this.ms)
      element.animate(keyframes, {
        delay: start * this.ms,
        duration: length * this.ms,
        easing: "ease-in-out",
        fill: "backwards",
      });
  }

  #act(robot, move, old) {
    const body = robot.querySelector("[data-body]");
    const whole = robot.querySelector("[data-whole]");
    const bump = move.crash ? [at(between(move.x, move.aim[0], 0.3), between(move.y, move.aim[1], 0.3))] : [];
    this.#run(robot, { transform: [at(old.x, old.y), ...bump, at(move.x, move.y)] }, 0, MOVE);
    const angle = DEGREES[move.heading];
    const turn = ((angle - DEGREES[old.heading] + 540) % 360) - 180;
    this.#run(body, { transform: [`rotate(${angle - turn}deg)`, `rotate(${angle}deg)`] }, 0, MOVE);
    if (move.action === "rest") this.#run(whole, { scale: [1, 1.14, 1] }, 0, MOVE);
    if (move.hurt) this.#run(whole, { rotate: ["0deg", "-16deg", "14deg", "-8deg", "0deg"] }, MOVE + SHOT / 2, SHOT);
    if (!move.life) this.#run(robot, { opacity: [1, 0.4] }, MOVE + SHOT, 0.2);
    for (const heart of [...robot.querySelectorAll(".heart")].slice(move.life, old.life)) {
      this.#run(heart, { fillOpacity: [1, 0] }, move.hurt ? MOVE + SHOT / 2 : MOVE / 2, 0.15);
    }
  }

  #flag({ x, y }, reached, justNow) {
    const transform = `translate(${centre(x)} ${centre(y)})`;
    const flag = draw(this.flags, "g", { class: reached ? "flag reached" : "flag", transform });
    const mat = draw(flag, "rect", { x: -48, y: -48, width: 96, height: 96, rx: 12 });
    for (const d of [POLE, PENNANT]) draw(flag, "path", { d });
    if (justNow) this.#run(mat, { transform: ["scale(0.4)", "scale(1.35)", "none"] }, MOVE, 0.4);
  }

  #beam(move, seat) {
    // A shot that leaves the board ends at the wall.
    const [x, y] = move.aim.map((square) => Math.min(Math.max(square, -0.5), 4.5));
    const line = { x1: centre(move.x), y1: centre(move.y), x2: centre(x), y2: centre(y) };
    const beam = draw(this.beams, "g", { class: `beam seat-${seat} ${move.shot ? "hit" : "miss"}` });
    for (const part of move.shot ? ["glow", "core"] : ["glow"]) {
      this.#run(
        draw(beam, "line", { ...line, class: part, pathLength: 1 }),
        { strokeDashoffset: [1, 0] },
        MOVE,
        SHOT / 2,
      );
    }
    this.#run(beam, { opacity: [0, 1] }, MOVE, 0.02);
    const near = 1 - 0.33 / move.shot?.distance;
    if (move.shot) this.#burst(between(move.x, x, near), between(move.y, y, near), MOVE + SHOT / 2);
  }

  #burst(x, y, start) {
    const spot = draw(this.sparks, "g", { transform: `translate(${centre(x)} ${centre(y)})` });
    this.#run(draw(spot, "path", { class: "burst", d: BURST }), { scale: [0, 1.4, 1] }, start, 0.25);
  }

  #number(move, words, kind, shift, start) {
    const text = draw(this.sparks, "text", { class: kind, x: centre(move.x) + shift, y: centre(move.y) - 22 });
    text.textContent = words;
    this.#run(text, { opacity: [0, 1], translate: ["0 22px", "0 0"] }, start, 0.25);
  }
}
