// Any party page sends the taps that a game left behind while the network was down.
import { repeat } from "./network.js";
import { sendTaps } from "./outbox.js";

const RETRY_MS = 5000;
const onlyShowsResults = !document.querySelector("main input:not([type=hidden])");

repeat(async () => {
  let changed = false;
  const sent = await sendTaps(() => (changed = true));
  if (sent && changed && onlyShowsResults && document.getElementById("trouble").hidden) location.reload();
}, RETRY_MS);
