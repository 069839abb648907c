// Checking a register.

// The names shown must be those of the choices shown. The choices below a changed one start again.
const pasted = document.querySelector("#pasted");
pasted?.addEventListener("change", ({ target }) => {
  const choices = [...pasted.querySelectorAll("select")];
  for (const later of choices.slice(choices.indexOf(target) + 1)) later.disabled = true;
  pasted.submit();
});

// Whoever mends a name wants it.
const roster = document.querySelector("#roster");
roster?.addEventListener("input", ({ target }) => {
  if (target.name === "name") target.previousElementSibling.checked = Boolean(target.value.trim());
});

// A second click would be told that everyone is in the class already.
roster?.addEventListener("submit", ({ submitter }) => {
  if (submitter) submitter.disabled = true;
});
addEventListener("pageshow", () => {
  for (const control of document.querySelectorAll("#roster :disabled, #pasted :disabled")) control.disabled = false;
  pasted?.reset();
});
