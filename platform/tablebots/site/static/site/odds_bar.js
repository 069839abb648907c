// Changes a bar that `{% odds_bar … live=True %}` drew.

import { fill } from "./words.js";

const percent = new Intl.NumberFormat(document.documentElement.lang, {
  style: "percent",
  minimumFractionDigits: 1,
});

// With no chances, the bar fades and says nothing: it keeps its shape until the new odds come.
export function showOdds(bar, chances) {
  bar.setAttribute("aria-hidden", !chances);
  if (!chances) return;
  let start = 0;
  for (const part of bar.querySelectorAll("rect")) {
    const share = chances[part.classList[0]];
    part.setAttribute("x", `${100 * start}%`);
    part.setAttribute("width", `${100 * share}%`);
    start += share;
  }
  const figures = Object.entries(chances).map(([kind, chance]) => [kind, percent.format(chance)]);
  bar.querySelector("title").textContent = fill(bar.dataset.wording, Object.fromEntries(figures));
}
