// Small behaviours that any page can ask for with an attribute.

// A double tap sends a form once. The wait ends by itself, because a download or a lost request leaves the page in place.
const RESUBMIT_MS = 3000;
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const sender = event.submitter ?? event.target;
  if (event.timeStamp - sentAt.get(sender) < RESUBMIT_MS) return event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (!event.defaultPrevented) sentAt.set(sender, event.timeStamp);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.length > 1 ? history.back() : location.assign("/");
  if (event.target.closest("[data-print]")) print();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const link = button.previousElementSibling;
  getSelection().selectAllChildren(link);
  // Over plain HTTP there is no clipboard API.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(link.textContent).then(
        () => true,
        () => false,
      )
    : document.execCommand("copy");
  if (copied) button.textContent = button.dataset.copy;
});

// A tree shrinks only while its cards stay legible. Past that it scrolls, starting with its top card in view.
const SMALLEST_TREE_SCALE = 0.5;

function fitTrees(root) {
  for (const box of root.querySelectorAll(".tree:has(> svg)")) {
    const drawing = box.querySelector("svg");
    drawing.style.minWidth = `${drawing.getAttribute("width") * SMALLEST_TREE_SCALE}px`;
    for (const place of box.dataset.doubts?.match(/\d+/g) ?? []) {
      box.querySelector(`[data-card="${place}"]`)?.classList.add("doubtful");
    }
    const top = box.querySelector('[data-card="0"]')?.getBoundingClientRect();
    if (top) box.scrollLeft += top.x + top.width / 2 - box.getBoundingClientRect().x - box.clientWidth / 2;
  }
}
fitTrees(document);
document.addEventListener("htmx:load", (event) => fitTrees(event.target));

// The language of a page for the whole room is in its address alone, so each way on from it takes that along.
function passLanguageOn() {
  const language = new URLSearchParams(location.search).get("language");
  if (!language) return;
  for (const way of document.querySelectorAll(".whole-screen :is(a[href], form[action])")) {
    const attribute = way.matches("a") ? "href" : "action";
    const address = new URL(way.getAttribute(attribute), location.href);
    if (address.origin !== location.origin || address.searchParams.has("language")) continue;
    address.searchParams.set("language", language);
    way.setAttribute(attribute, address);
  }
}
passLanguageOn();
document.addEventListener("htmx:load", passLanguageOn);
