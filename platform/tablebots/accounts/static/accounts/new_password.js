// A new password can be looked at, so that a slip of the finger doesn't lock its owner out.

for (const button of document.querySelectorAll(".new-password button")) {
  const input = document.getElementById(button.getAttribute("aria-controls"));
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    button.textContent = shown ? button.dataset.hide : button.dataset.show;
  };
  button.addEventListener("click", () => show(input.type === "password"));
  // A browser remembers what was in a text field, and offers it to the next child.
  input.form.addEventListener("submit", () => show(false));
  addEventListener("pagehide", () => show(false));
}
