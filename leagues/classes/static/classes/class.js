// The organiser's pages.

// The names shown must be those of the column shown.
document.querySelector("#take")?.addEventListener("change", (event) => event.target.form.requestSubmit());

// A second click would be told that everyone is in the class already.
const roster = document.querySelector("#roster");
roster?.addEventListener("submit", (event) => event.submitter && (event.submitter.disabled = true));
addEventListener("pageshow", () => roster?.querySelector(":disabled")?.removeAttribute("disabled"));
