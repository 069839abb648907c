// Any party page sends the taps that a game left behind while the network was down.
import { poll } from "../site/network.js";
import "./offline.js";
import { refusals, sendTaps } from "./outbox.js";
import { showRefusals } from "./refusals.js";

const RETRY_MS = 5000;
const onlyShowsResults = !document.querySelector("main input:not([type=hidden])");

showRefusals();
poll(async () => {
  let changed = false;
  const holdUp = await sendTaps(() => (changed = true));
  showRefusals();
  if (!holdUp && changed && onlyShowsResults && !refusals().length) location.reload();
  return holdUp;
}, RETRY_MS);
