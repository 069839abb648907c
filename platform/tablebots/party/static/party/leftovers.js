// Any party page sends the taps that a game left behind while the network was down.
import { poll } from "../site/network.js";
import { sendTaps } from "./outbox.js";

const RETRY_MS = 5000;
const onlyShowsResults = !document.querySelector("main input:not([type=hidden])");

poll(async () => {
  let changed = false;
  const holdUp = await sendTaps(() => (changed = true));
  if (!holdUp && changed && onlyShowsResults && document.getElementById("trouble").hidden) location.reload();
  return holdUp;
}, RETRY_MS);
