// The editor by keyboard.

import { chosen, draft, lay, layNumbers, mayLay, nextGap, part, select, show, table, use } from "./bench.js";
import { setup, spots } from "./tree.js";

let firstDigit = null;

// The first letter of the caption that the player sees, without its accent.
const letterOf = (card) => setup.cards[card].caption.normalize("NFD")[0].toLowerCase();

function typeKey(key) {
  const spot = chosen();
  const all = spots(draft.tree);
  const row = all.filter((other) => other.row === spot.row);
  const here = row.findIndex(({ node }) => node === spot.node);
  const moves = {
    ArrowUp: spot.parent,
    ArrowDown: all.find(({ parent }) => parent?.node === spot.node),
    ArrowLeft: row[here - 1],
    ArrowRight: row[here + 1],
    Home: all[0],
    n: nextGap(),
  };
  const cards = Object.keys(setup.cards).filter((card) => letterOf(card) === key && mayLay(card));
  // On a question, the first press lays another question if there is one, which keeps the cards below.
  const alike = cards.find(
    (card) => spot.node.kids.length && setup.cards[card].branches.length && letterOf(spot.node.card) !== key,
  );
  // In some languages N starts a card's name. It lays that card when it has no other gap to go to.
  const goesElsewhere = moves[key] && moves[key].node !== spot.node;
  if (key in moves && (goesElsewhere || !cards.length)) return () => select(moves[key]);
  if (key === "Delete" || key === "Backspace") return () => use("remove");
  if (cards.length) return () => lay(alike ?? cards[(cards.indexOf(spot.node.card) + 1) % cards.length]);
  if (!/^[1-5]$/.test(key)) return null;
  return () => {
    // Rising digits make a run, so "13" and "123" both give 1 2 3.
    if (firstDigit === null || Number(key) <= Math.max(...spot.node.numbers)) firstDigit = Number(key);
    return layNumbers([1, 2, 3, 4, 5].slice(firstDigit - 1, Number(key)));
  };
}

export function listenToKeys() {
  document.addEventListener("pointerdown", () => (firstDigit = null));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      return part("run").click();
    }
    if (event.target.matches("input, textarea, select") || event.altKey || !part("tray").offsetParent) return;
    if (!/^[1-5]$/.test(event.key)) firstDigit = null;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const onTable = event.target.matches(".spot");
    let act = null;
    if (event.ctrlKey || event.metaKey) {
      const tool = { z: event.shiftKey ? "redo" : "undo", y: "redo", ...(onTable && { c: "copy", v: "paste" }) }[key];
      act = tool && (() => use(tool));
    } else if (key === "Escape") act = () => (select(null), table.focus(draft.selected));
    else if (onTable) act = typeKey(key);
    if (!act) return;
    event.preventDefault();
    show(act());
  });
}
