// Taps wait here, in order, until the server has answered them. Sending one twice does no harm.
import { call, worthRepeating } from "../site/network.js";
import { say, warn } from "./page.js";
import { keep, recall } from "./storage.js";

const REQUESTS = { score: ["PUT", ""], picks: ["PUT", ""], beeps: ["PUT", "beeps/"], undo: ["DELETE", ""] };

export const waitingTaps = () => recall("taps") ?? [];

// A tap is `{ game: its URL, kind, number, body }`.
export function addTap(tap) {
  keep("taps", [...waitingTaps(), { ...tap, id: `${Date.now()}-${Math.random()}` }]);
}

let sending = null;

// Resolves to the answer that held them up, if one did. `answered(tap, game)` hears of each one that the server took.
export function sendTaps(answered = () => {}) {
  return (sending ??= send(answered).finally(() => (sending = null)));
}

async function send(answered) {
  for (let tap; (tap = waitingTaps()[0]); ) {
    const [method, path] = REQUESTS[tap.kind];
    const answer = await call(method, `${tap.game}rounds/${tap.number}/${path}`, tap.body);
    if (worthRepeating(answer) || answer.trouble === "loggedOut") return answer;
    // An undo or correction that follows a refused tap would hit another phone's score, so it goes too.
    const settled = (other) =>
      other.id === tap.id || (!answer.ok && other.game === tap.game && other.number === tap.number);
    keep(
      "taps",
      waitingTaps().filter((other) => !settled(other)),
    );
    if (answer.ok) answered(tap, answer.body);
    else warn(answer.trouble === "gone" ? say("gone") : answer.detail);
  }
}
