// The text form, which follows the cards and can be typed in.

import { showFault } from "../../site/in_view.js";
import { call, retryIfLost } from "../../site/network.js";
import { change, draft, firstGap, part, select, show, watch } from "./bench.js";
import { finished, fromProgram, sameCards, setup, toProgram, toText } from "./tree.js";

const TYPING_MS = 400;
const { words } = setup;
const text = part("text");

function faultInText(message) {
  showFault(part("text-fault"), message);
  text.ariaInvalid = Boolean(message);
}

async function readTyped() {
  const typed = draft.typed;
  const answer = typed === null ? null : await call("POST", setup.urls.read, { text: typed });
  retryIfLost(readTyped, answer);
  if (!answer || typed !== draft.typed) return;
  if (!answer.ok) faultInText(answer.detail);
  else {
    const tree = fromProgram(answer.body.sketch);
    change(sameCards(tree, draft.tree) ? draft.tree : tree);
  }
  show();
  return answer;
}

export function whyNot(answer) {
  const own = { unreachable: words.offline, loggedOut: words.loggedOut, gone: words.gone };
  return own[answer.trouble] ?? answer.detail;
}

// `{ program }` once the table is whole and agrees with the text. Otherwise a `fault`, or the first gap is chosen.
export async function wholeProgram() {
  const reading = await readTyped();
  if (reading?.trouble && reading.trouble !== "refused") return { fault: whyNot(reading) };
  if (draft.typed !== null) return { fault: words.mendText };
  if (finished(draft.tree)) return { program: toProgram(draft.tree) };
  select(firstGap());
  show(words.fillGaps);
  return {};
}

export function listenToTyping() {
  if (text.value !== text.defaultValue) draft.typed = text.value; // Typed before this script started.
  watch(() => {
    if (draft.typed === null) faultInText("");
    if (document.activeElement !== text) text.value = draft.typed ?? toText(draft.tree);
  });
  let typing;
  text.addEventListener("input", () => {
    draft.typed = text.value;
    draft.keep();
    clearTimeout(typing);
    typing = setTimeout(readTyped, TYPING_MS);
  });

  readTyped();
}
