// A game has the players' date, which only their device knows. A form with `data-dated` sends it along as `today`.

export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

for (const form of document.querySelectorAll("form[data-dated]")) {
  const said = form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "today" }));
  form.addEventListener("submit", () => (said.value = today())); // The page may have been open since yesterday.
  const day = form.elements.played_on;
  if (!day) continue;
  if (form.dataset.dated === "new") day.value = today();
  day.addEventListener("input", () => (day.max = today())); // A date that is stored already stops no other change.
}
