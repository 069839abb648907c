// Whose things a script keeps in localStorage. A key holds `:${keeper}:`, and tablet.js hands a visitor's over or erases them.

import { call } from "../site/network.js";
import "./tablet.js";

const person = document.querySelector('meta[name="person"]');
const QUIET_MS = 60_000;
let toldAt = -Infinity;

export const keeper = person.content || "visitor";

// Call it after keeping something, so that the site knows that a visitor is at work.
export async function noteMaking() {
  if (person.content || Date.now() - toldAt < QUIET_MS) return;
  toldAt = Date.now();
  if (!(await call("POST", person.dataset.visiting, {})).ok) toldAt = -Infinity;
}
