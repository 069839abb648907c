// A projector's "Full screen" button. Safari before 16.4 has only the prefixed names, and an iPhone has neither.
/* eslint-disable oldest/apis -- each has its fallback */

const root = document.documentElement;

// A class, since htmx replaces the button.
root.classList.toggle("can-fill-screen", Boolean(document.fullscreenEnabled ?? document.webkitFullscreenEnabled));

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-full-screen]")) return;
  const isFull = document.fullscreenElement ?? document.webkitFullscreenElement;
  if (isFull) (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  else (root.requestFullscreen ?? root.webkitRequestFullscreen).call(root);
});
