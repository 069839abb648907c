// An error is of use only where it is seen. The `scroll-padding` in frame.css keeps it clear of the bars.

// Scrolls as little as will show these. Where they don't all fit, the later ones win.
export function bringIntoView(...parts) {
  for (const part of parts) if (part?.getClientRects().length) part.scrollIntoView({ block: "nearest" });
}

function unfold(part) {
  for (let fold = part.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function reveal(alert) {
  unfold(alert);
  bringIntoView(alert.closest(".field, .upload"), alert);
}

// Fills an element that has `role="alert"`, or hides it if there is no message.
export function showFault(alert, message) {
  alert.hidden = !message;
  alert.textContent = message ?? "";
  if (message) reveal(alert);
}

// A screen reader says nothing of an alert that came with its page, unless it gets the focus.
function revealFirst(root) {
  const alert = [...root.querySelectorAll('[role="alert"]:not([hidden])')].find((part) => part.textContent.trim());
  if (!alert) return;
  reveal(alert);
  alert.tabIndex = -1;
  alert.focus({ preventScroll: true });
}

// By now the page's own scripts have drawn their parts. Its pictures may still push the error down.
document.addEventListener("DOMContentLoaded", () => {
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") revealFirst(document);
});
addEventListener("load", () => document.activeElement.matches('[role="alert"]') && reveal(document.activeElement));

// Only where the player asked: what a page fetches for itself must not move it.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (detail.requestConfig?.triggeringEvent?.isTrusted) revealFirst(target);
});

// The browser can't point at a wrong field that is folded away, and then the button seems dead.
document.addEventListener("invalid", ({ target }) => unfold(target), { capture: true });
