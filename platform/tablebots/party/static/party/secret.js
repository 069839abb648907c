// The target is fetched while the button is held and forgotten on release. It is never stored or sent with a page.
import { ask } from "./live.js";
import { art, byId, el, say, warn } from "./page.js";
import { spotlight } from "./track.js";

let holding = null;

export function hideSecret() {
  if (!holding) return;
  holding = null;
  document.querySelector(".secret")?.remove();
  spotlight(byId("track"), null);
}
for (const event of ["blur", "pagehide", "pointerup", "pointercancel", "keyup"]) addEventListener(event, hideSecret);
document.addEventListener("visibilitychange", hideSecret);

export function lookButton(number) {
  async function look() {
    if (holding) return;
    const hold = (holding = {});
    const answer = await ask("POST", number, "peek");
    warn(answer.detail);
    if (holding !== hold || !answer.ok) return;
    byId("banner").append(el("p.secret", {}, art(answer.body.target), say(answer.body.target)));
    spotlight(byId("track"), answer.body.target);
  }
  const events = {
    onpointerdown: (event) => event.button === 0 && look(),
    onkeydown: (event) => [" ", "Enter"].includes(event.key) && look(),
    onpointerleave: hideSecret,
    onblur: hideSecret,
    oncontextmenu: (event) => event.preventDefault(),
  };
  return el("button.button.look", { ...events, "data-key": "look" }, art("eye"), say("look"));
}
