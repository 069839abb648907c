// For winners, of a party game or a tournament.

const PIECES = 50;
const COLOURS = ["tomato", "sunshine", "leaf", "sky", "violet", "teal"];

export function throwConfetti() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let index = 0; index < PIECES; index++) {
    const piece = Object.assign(document.createElement("i"), { className: "confetti" });
    piece.style.background = `var(--${COLOURS[index % COLOURS.length]})`;
    piece.style.left = `${96 * Math.random()}%`;
    document.body.append(piece);
    const fall = { transform: ["none", `translateY(110vh) rotate(${900 * Math.random() - 450}deg)`] };
    const timing = { duration: 1800 + 1500 * Math.random(), delay: 900 * Math.random(), easing: "ease-in" };
    piece.animate(fall, timing).onfinish = () => piece.remove();
  }
}
