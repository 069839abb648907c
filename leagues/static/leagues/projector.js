// The projector view: rows slide to their new places.

import "./full_screen.js";
import { fit } from "./fit.js";

const ladder = document.querySelector("#live-ladder");
const rows = () => [...ladder.querySelectorAll("li")];
let before = new Map();
let lastSeen;

fit();

ladder.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.serverResponse === lastSeen) event.detail.shouldSwap = false;
  lastSeen = event.detail.serverResponse;
  before = new Map(rows().map((row) => [row.id, row.getBoundingClientRect()]));
});

ladder.addEventListener("htmx:afterSwap", () => {
  fit();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const row of rows()) {
    const was = before.get(row.id);
    const now = row.getBoundingClientRect();
    const from = was ? { translate: `${was.x - now.x}px ${was.y - now.y}px` } : { opacity: 0, scale: 1.2 };
    row.animate([from, {}], { duration: 700, easing: "ease-out" });
  }
});

document.querySelector("[data-invite]")?.addEventListener("click", ({ currentTarget: button }) => {
  const invitation = document.querySelector("#invitation");
  invitation.hidden = !invitation.hidden;
  button.setAttribute("aria-expanded", !invitation.hidden);
});
