// The screen stays on while a game is showing. Only HTTPS allows that, and a low battery may still say no.
const { wakeLock } = navigator; // eslint-disable-line oldest/apis -- checked before use
let lock = null;

function hold() {
  if (lock || document.hidden || !wakeLock) return;
  const forget = () => (lock = null);
  lock = wakeLock.request("screen").then((held) => held.addEventListener("release", forget), forget);
}

// A browser lets go whenever the page is hidden, and Safari may want a touch first.
for (const event of ["visibilitychange", "pointerup"]) document.addEventListener(event, hold);
hold();
