// Copying the link to a game, and sending a photo as soon as it is chosen.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const box = button.previousElementSibling;
  box.select();
  // Over plain HTTP there is no clipboard API.
  const copied =
    (await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    )) || document.execCommand("copy");
  if (copied) button.textContent = button.dataset.copy;
});

document.addEventListener("change", ({ target }) => {
  const [photo] = target.files ?? [];
  if (!photo) return;
  const { sending, mostBytes, tooBig } = target.form.dataset;
  const fits = photo.size <= mostBytes;
  target.previousElementSibling.textContent = fits ? sending : tooBig;
  if (fits) target.form.submit();
});
