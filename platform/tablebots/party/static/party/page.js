// What the server put in the page, and small ways to build more of it. Names only ever become text nodes.

import { showFault } from "../site/in_view.js";

export const data = JSON.parse(document.getElementById("party-data").textContent);
export const byId = (id) => document.getElementById(id);
export const say = (word, values = {}) => data.words[word].replace(/\{(\w+)\}/g, (_, key) => values[key]);

// `el("button.big", { onclick, "aria-pressed": true }, ...children)`. Null and false children are left out.
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat().filter((child) => child != null && child !== false);

// Replace what is in a box. The keyboard stays on the control with the same `data-key`.
export function fill(box, ...children) {
  const focused = box.contains(document.activeElement) && document.activeElement.dataset.key;
  box.replaceChildren(...present(children));
  [...box.querySelectorAll("[data-key]")].find((node) => node.dataset.key === focused)?.focus({ preventScroll: true });
}

export function art(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "art");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `${data.sprite}#${name}`);
  svg.append(use);
  return svg;
}

export const face = (player) => el(`span.face.${player.colour}`, {}, art(player.picture));
export const namedFace = (player) => el("span.named-face", {}, face(player), el("bdi", {}, player.name));

export function seconds(time) {
  return time.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

// What the table should do now.
export function cue(words) {
  if (byId("cue").textContent !== (words ?? "")) byId("cue").textContent = words;
}

export const warn = (message) => showFault(byId("trouble"), message);

// The finger of a double tap lands on whatever replaced the first button, so the page is deaf for a moment.
// Half a second is the usual system setting for a double click.
const DOUBLE_TAP_MS = 500;
let waking;
export function ignoreDoubleTap() {
  const table = document.querySelector(".table");
  table.setAttribute("aria-disabled", "true");
  document.body.classList.add("deaf");
  clearTimeout(waking);
  waking = setTimeout(() => {
    table.removeAttribute("aria-disabled");
    document.body.classList.remove("deaf");
  }, DOUBLE_TAP_MS);
}
// Styles stop a pointer; this stops the keyboard too.
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest(".deaf")) return;
    event.stopPropagation();
    event.preventDefault();
  },
  true,
);
