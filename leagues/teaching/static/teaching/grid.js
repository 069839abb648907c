// The grid is replaced when the class moves on. Whoever was on a cell with the keyboard stays on it.

let address;

document.addEventListener("htmx:beforeSwap", () => {
  address = document.activeElement.closest("#progress a, #stuck-now a")?.getAttribute("href");
});

document.addEventListener("htmx:afterSwap", () => {
  if (!address) return;
  document.querySelector(`#progress a[href="${CSS.escape(address)}"]`)?.focus({ preventScroll: true });
});
