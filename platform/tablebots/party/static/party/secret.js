// The target is fetched while the button is held and forgotten on release. It is never stored, sent with a page, or
// lit on the track, which others may be watching.
import { ask } from "./live.js";
import { art, byId, el, say, warn } from "./page.js";

let holding = null;

export function hideSecret() {
  holding?.looked?.();
  holding = null;
  document.querySelector(".secret")?.remove();
}
for (const event of ["blur", "pagehide", "pointerup", "pointercancel", "keyup"]) addEventListener(event, hideSecret);
document.addEventListener("visibilitychange", hideSecret);

// `looked` is called when a target that was showing goes again.
export function lookButton(number, looked) {
  async function look() {
    if (holding) return;
    const hold = (holding = {});
    const answer = await ask("POST", number, "peek");
    warn(answer.detail);
    if (holding !== hold || !answer.ok) return;
    hold.looked = looked;
    byId("banner").append(el("p.secret", {}, art(answer.body.target), say(answer.body.target)));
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
