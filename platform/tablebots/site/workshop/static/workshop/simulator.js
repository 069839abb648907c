// Sending a photo as soon as it is chosen.

document.addEventListener("change", ({ target }) => {
  const [photo] = target.files ?? [];
  if (!photo) return;
  const { sending, mostBytes, tooBig } = target.form.dataset;
  const fits = photo.size <= mostBytes;
  target.previousElementSibling.textContent = fits ? sending : tooBig;
  if (fits) target.form.submit();
});
