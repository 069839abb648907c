// A mission in the editor: its task and hints, its opening question, and the cheer when it is passed.

import { throwConfetti } from "../site/confetti.js";
import { bringIntoView } from "../site/in_view.js";
import { play } from "../site/sound.js";
import { fill } from "../site/words.js";
import { game, isCrowded, perform, showStill, speak } from "../workshop/editor/arena.js";
import { change, draft, part, select, show, table, watch } from "../workshop/editor/bench.js";
import { openEditor } from "../workshop/editor/editor.js";
import { dress } from "../workshop/editor/table.js";
import { fromProgram, sameCards, setup, spots } from "../workshop/editor/tree.js";

const { words, hints, opener } = setup;
const bench = document.querySelector(".bench");
const cheer = part("cheer");
const task = [...part("bubble").children].map((line) => line.textContent).filter(Boolean);
let { solution } = setup;
let hintsSeen = 0;
let tasksSeen = 0;

function showStars(row, stars) {
  [...row.children].forEach((star, index) => star.classList.toggle("lit", index < stars));
  row.setAttribute("aria-label", fill(words.stars, { stars, most: row.children.length }));
}

// Where the story and the task don't fit together, they take turns.
function tellTask(turn = 0) {
  speak(task);
  if (isCrowded()) speak([task[turn % task.length]]);
}

function setCheering(cheering) {
  cheer.hidden = !cheering;
  bench.classList.toggle("passed", cheering);
}

// Mending starts at the card that the robot last obeyed.
function chooseLastCard() {
  const place = [...game.frame[0].path].pop();
  select(spots(draft.tree)[place]);
  show();
  game.pause(); // This lights the path again.
}

function onResult({ progress, good, stars, star_tasks: earned }) {
  if (!good) return chooseLastCard();
  if (!progress) return;
  solution = progress.solution;
  part("solution").hidden = false;
  showStars(part("stars"), progress.stars);
  showStars(cheer.querySelector("[data-stars]"), stars);
  cheer.querySelectorAll("[data-star-task]").forEach((item, index) => item.classList.toggle("won", earned[index]));
  const next = document.querySelector("[data-next-set]")?.href ?? progress.next?.url; // Set work comes first.
  Object.assign(part("next"), { hidden: !next, href: next ?? "" });
  part("all-done").hidden = Boolean(next);
  setCheering(true);
  cheer.querySelector("h2").focus({ preventScroll: true });
  throwConfetti();
  play("cheer");
}

// The table shows someone else's cards meanwhile. The player's own wait in the draft.
function askOpener() {
  const { story, choices, answer } = opener;
  const tree = fromProgram(opener.program);
  const watched = story.frames.length - 2;
  const buttons = choices.map((card) => {
    const button = Object.assign(document.createElement("button"), { type: "button", onclick: () => guess(card) });
    dress(button, fromProgram({ card }));
    return button;
  });
  function guess(card) {
    const right = card === answer;
    speak([right ? words.right : words.wrong, story.frames[watched + 1][0].says], right ? "good" : "news");
    perform(story, { tree, from: watched });
    part("choices").hidden = true;
    part("my-turn").hidden = false;
    part("my-turn").focus({ preventScroll: true });
  }
  function ask() {
    table.light([]);
    // The question may be about a card that the player meets here for the first time.
    if (!watched) part("say").textContent = setup.cards[tree.card].help;
    speak([words.guess, words.guessHow], "news");
    part("choices").replaceChildren(...buttons);
  }
  bench.classList.add("asking");
  table.exhibit(tree);
  speak([words.watch], "news");
  const before = { ...story, frames: story.frames.slice(0, -1) };
  if (watched) return perform(before, { tree, onEnd: ask });
  showStill(before);
  ask();
}

function endOpener() {
  if (!bench.matches(".asking")) return;
  bench.classList.remove("asking");
  showStill(setup.opening);
  tellTask();
  show();
  table.focus(draft.selected);
}

function press(name, action) {
  part(name)?.addEventListener("click", action);
}

press("my-turn", endOpener);
press("task", () => (endOpener(), tellTask(++tasksSeen)));
press("hint", () => {
  endOpener();
  const index = hintsSeen++ % hints.length;
  speak([fill(words.hint, { number: index + 1, count: hints.length }), hints[index]], "news");
});
press("stay", () => (show(), table.focus(draft.selected)));
press("failing", () => setCheering(false));
press("solution", () => {
  change(fromProgram(solution));
  show(words.solutionLaid);
  bringIntoView(bench);
});

watch(() => {
  setCheering(false);
  endOpener();
  const cards = spots(draft.tree).length;
  const count = part("count");
  count.hidden = cards === 1 && !setup.cardLimit;
  count.classList.toggle("error", cards > (setup.cardLimit ?? Infinity));
  count.querySelector("b").textContent = setup.cardLimit ? `${cards}/${setup.cardLimit}` : cards;
});

const handed = JSON.parse(document.getElementById("handed-cards").textContent);
const paper = handed && fromProgram(handed.program);

// What was last run on another device.
if (setup.latest && !draft.keptAt) draft.tryOut(fromProgram(setup.latest));
showStars(part("stars"), Number(part("stars").dataset.stars));
openEditor({
  onResult,
  question: () => ({ photographed: Boolean(handed?.photographed && sameCards(paper, draft.tree)) }),
});
if (paper) {
  history.replaceState(history.state, "", location.pathname); // So that a reload doesn't lay it over later changes.
  change(paper);
  show();
  part("run").click();
} else if (opener && !draft.keptAt) askOpener();
else tellTask();
