// What a script keeps only until its person leaves. Whichever page loads next erases it.

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
const PREFIX = "while-here/";
const turnNow = () => `${PREFIX}${cookie("person")}/${cookie("visitor") === "here"}/`;
const turn = turnNow();

// Browsers may refuse storage altogether.
export function attempt(action) {
  try {
    return action();
  } catch {}
}

export const recallWhileHere = (name) => attempt(() => JSON.parse(localStorage.getItem(turn + name)));

export function keepWhileHere(name, value) {
  if (turnNow() === turn) attempt(() => localStorage.setItem(turn + name, JSON.stringify(value)));
}

export function whenGone(leave) {
  const check = () => turnNow() !== turn && leave();
  for (const event of ["focus", "storage", "pageshow"]) addEventListener(event, check);
  document.addEventListener("visibilitychange", check);
}

attempt(() => {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX) && !key.startsWith(turn)) localStorage.removeItem(key);
  }
});
