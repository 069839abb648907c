// What test_projector.py measures: the faults that the back row would see.

window.projectorFaults = async (smallestPx) => {
  // The page fits itself in the frame after a change of size.
  for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
  const SLACK = 1;
  const faults = [];
  const box = document.querySelector("[data-fit]");
  const page = document.documentElement;
  const shown = (selector) => [...box.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const called = (part) => `“${part.textContent.trim().replace(/\s+/g, " ") || part.getAttribute("class")}”`;
  const within = (a, b) =>
    a.left > b.left - SLACK && a.right < b.right + SLACK && a.top > b.top - SLACK && a.bottom < b.bottom + SLACK;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  // Where the letters are, even if they are cut off, without the room above and below a line.
  function lines(name) {
    const range = document.createRange();
    range.selectNodeContents(name);
    return [...range.getClientRects()].map(
      ({ x, y, width, height }) => new DOMRect(x + SLACK, y + height / 4, width - 2 * SLACK, height / 2),
    );
  }

  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  for (const part of shown("li, tr, p, h2, h3, .controls")) {
    if (!within(part.getBoundingClientRect(), box.getBoundingClientRect())) faults.push(`${called(part)} overflows`);
  }

  const names = shown(":is(li, th) bdi");
  const marks = shown(".note, .wins, .games-won, .place, .moved, .crown, .result, .portrait, .token, .life, .seeding");
  for (const name of names) {
    const size = Number.parseFloat(getComputedStyle(name).fontSize);
    const smallest = Math.max(innerHeight / 768, 1) * smallestPx[name.closest("small, .hint") ? "player" : "bot"];
    if (size < smallest) faults.push(`${called(name)} is ${size} px`);
    const own = lines(name);
    if (!own.every((line) => within(line, name.getBoundingClientRect()))) faults.push(`${called(name)} is cut`);
    for (const other of [...marks, ...names].filter((part) => part !== name)) {
      const taken = other.matches("bdi") ? lines(other) : [other.getBoundingClientRect()];
      if (own.some((line) => taken.some((part) => meet(line, part)))) {
        faults.push(`${called(other)} covers ${called(name)}`);
      }
    }
  }
  return { names: names.length, faults };
};
