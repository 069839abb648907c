// A session can end while its tablet sleeps, or by a teacher's "Sign everyone out". Only the site knows.

import { call, retryIfLost } from "../site/network.js";
import { fetchAfresh } from "./tablet.js";

const { account } = document.querySelector("script[data-account]").dataset;

// A form that is half filled in stays, so that it can be sent and kept.
let hasUnsentWork = false;
for (const event of ["input", "drop", "paste"]) addEventListener(event, () => (hasUnsentWork = true));
// The camera hides the page, and its photo arrives only after the page is back.
addEventListener("click", ({ target }) => (hasUnsentWork ||= target.matches('[type="file"]')));

async function check() {
  if (document.hidden || hasUnsentWork) return retryIfLost(check, null);
  const answer = await call("GET", account);
  if (answer.trouble === "loggedOut" && !hasUnsentWork) fetchAfresh();
  retryIfLost(check, answer);
}

document.addEventListener("visibilitychange", check);
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  hasUnsentWork = false; // It was sent, or left.
  check();
});
