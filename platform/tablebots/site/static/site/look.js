// Redraws the robot, and each option on it, as its player picks. The parts are those of kit/portraits.py.

const { choices, ears, ink } = JSON.parse(document.getElementById("look-kit").textContent);
const form = document.querySelector(".look-form");
const preview = form.querySelector("[data-preview] svg");
const parts = Object.keys(choices);

function draw(svg, other = {}) {
  const picked = { ...Object.fromEntries(new FormData(form)), ...other };
  const [body, trim, aerial, ...rest] = parts.map((part) => choices[part][picked[part]]);
  svg.innerHTML = [aerial, ears, ...rest].join("").replace(/\{(\w+)\}/g, (_, paint) => ({ body, trim, ink })[paint]);
}

function redraw() {
  draw(preview);
  for (const option of form.querySelectorAll("[type=radio]"))
    draw(option.nextElementSibling, { [option.name]: option.value });
}

form.addEventListener("change", redraw);
form.querySelector("[data-surprise]").addEventListener("click", () => {
  for (const part of parts) form.elements[part].value = Math.floor(Math.random() * choices[part].length);
  redraw();
});
addEventListener("pageshow", redraw); // Back may have filled the form in.
