// A download leaves the page in place, and with it a password that the next person could send again.
document.addEventListener("submit", ({ target: form }) => {
  if (form.matches("[data-forget]")) setTimeout(() => form.reset());
});
