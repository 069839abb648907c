// A scanned slip arrives as the address's fragment. It is taken out of the address and sent in a POST.

const [typed, scanned] = ["#typed", "#scanned"].map((selector) => document.querySelector(selector));

function readFragment() {
  const fragment = location.hash;
  if (!/^#[a-z0-9-]{9,}$/i.test(fragment)) return; // The skip link has a fragment too.
  history.replaceState(null, "", location.pathname);
  typed.hidden = true;
  scanned.hidden = false;
  scanned.elements.code.value = fragment;
  scanned.submit();
}

readFragment();
// A tablet that already shows this page doesn't load it again for a scan.
addEventListener("hashchange", readFragment);
// Back must not show the next child this one's code.
addEventListener("pagehide", () => {
  typed.elements.code.value = scanned.elements.code.value = "";
  typed.hidden = false;
  scanned.hidden = true;
});
