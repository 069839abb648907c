// Over HTTPS, the last score pad opens with no network. The worker keeps an empty page; this keeps the game to fill it.
import { keepWhileHere, recallWhileHere } from "../accounts/while_here.js";
import { addTap, listen, newMark } from "./outbox.js";
import { data } from "./page.js";
import { today } from "./today.js";

const PAD = "score-pad";
navigator.serviceWorker?.register(data.worker, { scope: "/" }).catch(() => {}); // A private window may refuse.
// Not `controller`: a page that was loading while the worker started has none, though the next page will.
let hasWorker = false;
navigator.serviceWorker?.ready.then(() => {
  hasWorker = true;
});

listen({
  learnt(url, game) {
    const pad = recallWhileHere(PAD);
    if (pad?.url === url && game.revision > pad.game.revision) keepWhileHere(PAD, { ...pad, game });
  },
  named(rename, game) {
    const pad = recallWhileHere(PAD);
    if (pad && rename(pad.url) !== pad.url) keepWhileHere(PAD, { ...rename(pad), game });
  },
});

export function keepPad(changes = {}) {
  const { url, page, game, rules, account } = data;
  const seal = document.querySelector("[name=seal]").value;
  if (navigator.serviceWorker && !game.without_box && !game.totals_only) {
    keepWhileHere(PAD, { url, page, game, rules, account, seal, ...changes });
  }
}

export function forgetPad() {
  if (recallWhileHere(PAD)?.url === data.url) keepWhileHere(PAD, null);
}

export const canRematchOffline = () => hasWorker && !data.game.without_box;

// The new game goes by a made-up id until the server has given it one.
export function rematchOffline(old) {
  const id = `unsent-${newMark()}`;
  const [url, page] = [data.url, data.page].map((address) => address.replace(old.id, id));
  addTap({ kind: "rematch", game: url, of: data.url, unsent: id, day: today() });
  const game = { ...old, id, status: "playing", finished: false, revision: 0, round: 1, rounds: [], changes: {} };
  keepPad({ url, page, game: { ...game, totals_only: false } });
  location.assign(data.pad);
}
