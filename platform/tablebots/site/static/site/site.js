// Small behaviours that any page can ask for with an attribute.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.length > 1 ? history.back() : location.assign("/");
  if (event.target.closest("[data-print]")) print();
});

// A tree that is wider than its box starts with its top card in view.
function centreTrees(root) {
  for (const box of root.querySelectorAll(".tree")) {
    const top = box.querySelector('[data-card="0"]')?.getBoundingClientRect();
    if (top) box.scrollLeft += top.x + top.width / 2 - box.getBoundingClientRect().x - box.clientWidth / 2;
  }
}
centreTrees(document);
document.addEventListener("htmx:load", (event) => centreTrees(event.target));
