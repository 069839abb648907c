// A scanned slip arrives as the address's fragment. It is taken out of the address and sent in a POST.

const [typed, scanned] = ["#typed", "#scanned"].map((selector) => document.querySelector(selector));
const isScan = () => /^#[a-z0-9-]{9,}$/i.test(location.hash); // The skip link has a fragment too.

function sendScan() {
  if (!isScan()) return;
  scanned.elements.code.value = location.hash;
  history.replaceState(history.state, "", location.pathname);
  typed.hidden = true;
  scanned.hidden = false;
  scanned.submit();
}
sendScan();
// A tab that already shows this page doesn't load it again for a scan.
addEventListener("hashchange", sendScan);

// Back must not show the next child this one's code.
addEventListener("pagehide", () => {
  typed.elements.code.value = scanned.elements.code.value = "";
  typed.hidden = false;
  scanned.hidden = true;
});
