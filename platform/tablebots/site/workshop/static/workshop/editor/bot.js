// The editor for a bot: its score, its rival, and saving it or handing it back.

import { bringIntoView, showFault } from "../../site/in_view.js";
import { call } from "../../site/network.js";
import { draft, part, watch } from "./bench.js";
import { openEditor } from "./editor.js";
import { Odds } from "./odds.js";
import { whyNot, wholeProgram } from "./text.js";
import { finished, fromProgram, setup, spots, toProgram } from "./tree.js";

const { words } = setup;
const form = part("save");
const odds = new Odds(part("odds"), part("score"));
let leaving = false;

watch(() => {
  const program = finished(draft.tree) ? toProgram(draft.tree) : null;
  const before = draft.past.filter(finished).pop();
  odds.follow(program, before ? toProgram(before) : null);
  part("program").value = JSON.stringify(program);
  for (const button of document.querySelectorAll("[data-watch], [data-hand-back]")) button.disabled = !program;
  // A reload must not lay the cards that were being tried over later edits.
  if (draft.trying && draft.tree !== draft.trying) {
    draft.trying = null;
    history.replaceState(history.state, "", setup.urls.here);
  }
});

async function save() {
  const { program, fault } = await wholeProgram();
  if (fault) return fault;
  if (!program) return bringIntoView(document.querySelector(".bench"), part("say")); // The table is the place to look.
  if (!setup.player) return void location.assign(setup.urls.login);
  const bot = { program, name: draft.name, bot: setup.bot, back: setup.back };
  const answer = await call("POST", setup.urls.save, bot, { headers: { "Idempotency-Key": draft.keyForSaving() } });
  if (answer.trouble === "loggedOut" && draft.keep()) return void location.assign(setup.urls.login);
  if (!answer.ok) return whyNot(answer);
  draft.forget();
  leaving = true;
  location.assign(answer.body.url);
}

form.addEventListener("input", (event) => {
  draft.name = event.target.value;
  draft.keep();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const buttons = [...form.elements].filter((element) => element.type === "submit");
  for (const button of buttons) button.disabled = true;
  showFault(part("save-fault"), await save());
  for (const button of buttons) button.disabled = leaving;
});

part("run").addEventListener("click", () => {
  const shelf = part("evidence-shelf");
  if (!shelf?.hidden) return;
  shelf.append(part("evidence"));
  shelf.hidden = false;
});

if (setup.hint ?? setup.laid) {
  draft.tryOut(fromProgram(setup.hint?.program ?? setup.laid));
  Object.assign(draft, { selected: spots(draft.tree)[setup.hint?.place ?? 0].node.id, typed: null });
}
if (form.elements.name) {
  draft.name = form.elements.name.value || draft.name; // A slow page can be typed in before this script starts.
  form.elements.name.value = draft.name;
}
openEditor({
  greeting: setup.hint ? words.hintLaid : undefined,
  question: () => ({ against: part("rival").value, bot: setup.bot }),
});
