// On the table's phone: who has scanned the QR code, and bringing them back.
import { bringIntoView } from "../site/in_view.js";
import { freeSeat } from "./live.js";
import { byId, el, fill, namedFace, say, warn } from "./page.js";

let drawn = null;

export function showOwnPhones(game) {
  const shown = JSON.stringify([game.phones, game.seats]);
  if (!byId("own-phones") || shown === drawn) return;
  drawn = shown;
  function row(player) {
    const free = async () => confirm(say("reallyFree", player)) && warn((await freeSeat(player.id)).detail);
    const state = game.phones.includes(player.id)
      ? el("button.button.small", { onclick: free, "data-key": player.id }, say("freeSeat"))
      : el("span.hint", {}, say("playsHere"));
    return el("li.row.spread", {}, namedFace(player), state);
  }
  fill(byId("seats"), game.seats.map(row));
}

byId("to-own-phones")?.addEventListener("click", () => {
  byId("own-phones").open = true;
  bringIntoView(byId("own-phones"));
});
