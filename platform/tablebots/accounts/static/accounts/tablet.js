// A shared tablet shows nothing of the last person: not on Back, and not in another tab. The cookies are set in tablets.py.

import { attempt, cookie } from "./while_here.js";

const drawnFor = document.querySelector('meta[name="person"]').content;
const turn = cookie("person"); // It changes whenever anyone comes or goes.
const KEY = "tablebots-person";

function dropCookie(name) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=; max-age=0; path=/`;
}

// Not reload(), which would send a form again.
export function fetchAfresh(hash = "") {
  document.documentElement.hidden = true;
  document.title = "";
  document.body.replaceChildren();
  const query = hash ? `?${Date.now()}` : location.search; // A new fragment alone fetches nothing.
  location.replace(location.pathname + query + hash);
}

// If the session has merely ended, the open page stays, so that what was typed can still be sent.
function check() {
  const now = cookie("person");
  if (drawnFor && now && now !== drawnFor && !now.startsWith("ended.")) fetchAfresh();
}
for (const event of ["focus", "storage"]) addEventListener(event, check);
document.addEventListener("visibilitychange", check);

// On plain HTTP, WebKit keeps even a no-store page for Back, and may paint it before it tells us.
addEventListener("pagehide", (event) => (document.documentElement.hidden = event.persisted));
addEventListener("pageshow", (event) => {
  if (event.persisted && cookie("person") !== turn) return fetchAfresh();
  document.documentElement.hidden = false;
  check();
});

// Even where Back fetches the page again, the browser fills in what the last person had typed there.
const earlierTurn = history.state?.turn;
history.replaceState({ ...history.state, turn }, "");
const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (isBack && earlierTurn !== undefined && earlierTurn !== turn) fetchAfresh();

// Other tabs hear of this write.
attempt(() => localStorage.setItem(KEY, drawnFor));

// What scripts keep for a tab goes when its person does. A visitor's stays, to follow them through the login page.
attempt(() => {
  if (![null, "", drawnFor].includes(sessionStorage.getItem(KEY))) sessionStorage.clear();
  sessionStorage.setItem(KEY, drawnFor);
});

// What they keep for longer has the account's id in its key.
if (cookie("gone")) {
  attempt(() => {
    for (const key of Object.keys(localStorage)) if (key.includes(cookie("gone"))) localStorage.removeItem(key);
  });
  dropCookie("gone");
}

// A visitor's keys hold ":visitor:" in its place. They go to whoever the site has handed the visitor's things to, or else away.
const heir = cookie("visitor");
if (heir && heir !== "here") {
  attempt(() => {
    for (const key of Object.keys(localStorage).filter((key) => key.includes(":visitor:"))) {
      const [value, theirs] = [localStorage.getItem(key), key.replace(":visitor:", `:${heir}:`)];
      localStorage.removeItem(key);
      if (heir === "gone") continue;
      if (localStorage.getItem(theirs) !== null) localStorage.setItem(`${theirs}:before`, localStorage.getItem(theirs));
      localStorage.setItem(theirs, value);
    }
  });
  dropCookie("visitor");
}

// A slip's link differs from the slip page's address only in its fragment, and an error page there can't read it.
addEventListener("hashchange", () => {
  if (document.querySelector("[data-refusal]") && location.hash && !document.querySelector(":target")) {
    fetchAfresh(location.hash);
  }
});

// If the session has ended, the form is kept, and these words remind its sender what it was.
function label({ target: form, submitter }) {
  if (!form.querySelector('[name="seal"]')) return;
  for (const old of form.querySelectorAll('[name="seal_label"]')) old.remove();
  for (const element of [document.querySelector("h1"), submitter]) {
    const value = element?.textContent.replace(/\s+/g, " ").trim();
    if (value)
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "seal_label", value }));
  }
}
document.addEventListener("submit", label, { capture: true });
