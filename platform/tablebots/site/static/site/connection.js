// The banner that says when a page is out of touch, and the clock for trying again. Pages use it through network.js.

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15000;
const PATIENCE_MS = 10000;
const MOST_PATIENCE_MS = 40000;
const WORST_FIRST = ["loggedOut", "gone", "refused", "unsent", "unreachable", "broken"];

const banner = document.getElementById("connection");
const part = (name) => banner.querySelector(`[data-${name}]`);
export const page = banner.dataset;

// By source (a task or an element), so that one part that works can't hide another that doesn't.
const troubles = new Map();
let tries = 0;
let timer = null;

export const inTrouble = (source) => troubles.has(source);

// A site that is only slow gets longer at each try.
export const patience = () => Math.min(PATIENCE_MS * (tries + 1), MOST_PATIENCE_MS);

// With no `again`, only a reload helps. With `byHand`, it waits for the button.
export function report(source, { trouble, detail = page[trouble], again, byHand = false }) {
  troubles.set(source, { trouble, detail, again, byHand });
  update();
}

export function clear(source) {
  troubles.delete(source);
  update();
}

function retry({ pressed = false } = {}) {
  clearTimeout(timer);
  timer = null;
  if (document.hidden) return;
  for (const entry of [...troubles.values()]) {
    if (!entry.again || entry.trying || (entry.byHand && !pressed)) continue;
    entry.trying = true;
    entry.again();
  }
  update();
}

function update() {
  for (const source of troubles.keys()) if (source.isConnected === false) troubles.delete(source);
  const all = [...troubles.values()];
  const automatic = all.filter(({ again, byHand }) => again && !byHand);
  if (!automatic.length) {
    clearTimeout(timer);
    [timer, tries] = [null, 0];
  } else if (!timer && automatic.some(({ trying }) => !trying)) {
    // Spread out, so that a class's tablets don't all return in the same instant.
    timer = setTimeout(retry, Math.min(FIRST_WAIT_MS * 2 ** tries++, LONGEST_WAIT_MS) * (1 - Math.random() / 4));
  }
  draw(all.sort((one, other) => WORST_FIRST.indexOf(one.trouble) - WORST_FIRST.indexOf(other.trouble))[0]);
}

function draw(worst) {
  banner.firstElementChild.hidden = !worst;
  if (!worst) return;
  // Setting the same words again would make a screen reader repeat them.
  if (part("words").textContent !== worst.detail) part("words").textContent = worst.detail;
  part("kept").hidden = worst.trouble === "gone";
  part("retry").hidden = !worst.again;
  part("retry").setAttribute("aria-disabled", Boolean(worst.trying));
  part("reload").hidden = Boolean(worst.again);
}

part("retry").addEventListener("click", () => retry({ pressed: true }));
part("reload").addEventListener("click", () => location.reload());
for (const event of ["online", "pageshow"]) addEventListener(event, () => retry());
document.addEventListener("visibilitychange", () => retry());
document.addEventListener("htmx:afterSettle", update); // A swap may have taken away a part that was in trouble.
