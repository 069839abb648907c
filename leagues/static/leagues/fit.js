// A projector can't be scrolled, so its [data-fit] box gets the largest type in which all of it fits, with names whole.
// Where that would be too small for the back row, the style sheets make room by `data-squeeze`.

// Each step adds to the last: no ornaments, then words broken, then names cut to a line.
const SQUEEZES = ["", "plain", "plain broken", "plain broken cut"];
const ROOMY_OF_HEIGHT = 1 / 36; // Ornaments stay only beside type of this size: 20 px at 1280×720.
const SMALLEST_OF_HEIGHT = 1 / 48; // 16 px at 1024×768.
const SMALLEST_PX = 16;
const LARGEST_OF_HEIGHT = 1 / 16;
const NO_REAL_WORD = /\S{17}/; // Such a name may break anywhere, or it would shrink everyone's.

const resizing = new ResizeObserver(() => fit());
let watched;

export function fit() {
  const box = document.querySelector("[data-fit]");
  if (box !== watched) {
    resizing.disconnect();
    resizing.observe(box, { box: "border-box" });
    watched = box;
  }
  box.removeAttribute("data-squeeze");
  box.style.fontSize = "";
  box.style.removeProperty("--columns");
  if (getComputedStyle(box).overflowX === "visible") return; // A phone, which scrolls.

  const names = [...box.querySelectorAll("bdi")];
  for (const name of names) name.toggleAttribute("data-breakable", NO_REAL_WORD.test(name.textContent));
  const mostColumns = Number(box.querySelector("[data-most-columns]")?.dataset.mostColumns ?? 1);

  function lay({ size, columns }) {
    box.style.fontSize = `${size}px`;
    box.style.setProperty("--columns", columns);
  }
  function fits(layout) {
    lay(layout);
    const whole = box.dataset.squeeze.includes("cut") || names.every((name) => name.scrollWidth <= name.clientWidth);
    return whole && box.firstElementChild.offsetHeight <= box.clientHeight;
  }
  // By halving, from a size that is known to fit.
  function grown({ size, columns }) {
    let tooLarge = Math.floor(innerHeight * LARGEST_OF_HEIGHT) + 1;
    while (tooLarge - size > 1) {
      const middle = Math.floor((size + tooLarge) / 2);
      if (fits({ size: middle, columns })) size = middle;
      else tooLarge = middle;
    }
    return { size, columns };
  }

  for (const squeeze of SQUEEZES) {
    box.dataset.squeeze = squeeze;
    const smallest = Math.max(Math.ceil(innerHeight * (squeeze ? SMALLEST_OF_HEIGHT : ROOMY_OF_HEIGHT)), SMALLEST_PX);
    let best;
    for (let columns = 1; columns <= mostColumns; columns++) {
      const layout = { size: best ? best.size + 1 : smallest, columns };
      if (!fits(layout)) continue;
      if (squeeze.includes("broken")) return; // Larger type would only break or cut more.
      best = grown(layout);
    }
    if (best) return lay(best);
  }
}
