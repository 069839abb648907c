// Fills the empty pad with the game that offline.js kept, if it is still the same person's turn at this device.
import { recallWhileHere, whenGone } from "../accounts/while_here.js";
import { byId, data } from "./page.js";

const pad = recallWhileHere("score-pad");
const isForAnotherGame = location.pathname.includes("/games/") && location.pathname !== pad?.page;

if (pad && !isForAnotherGame) {
  Object.assign(data, pad, { isStored: true });
  document.querySelector("[name=seal]").value = pad.seal;
  byId("connection").dataset.player = pad.account ?? "";
  whenGone(() => {
    document.body.replaceChildren();
    location.replace(data.pad);
  });
  import("./game.js");
} else {
  byId("no-pad").hidden = false;
  byId("last-pad").hidden = !pad;
}
