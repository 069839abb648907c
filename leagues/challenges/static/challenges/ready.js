// Back from the verdict should lead to the editor. A form that is sent before its page has loaded takes that page's place
// in the history, but loading sometimes ends first.
if (history.state?.sent && performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  history.back();
} else {
  history.replaceState({ ...history.state, sent: true }, "");
  document.getElementById("fight").submit();
}
