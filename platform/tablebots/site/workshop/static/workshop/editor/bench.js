// The editor, for a mission or a bot: choose a spot on the table, then a card for it.

import { keeper } from "../../accounts/keeper.js";
import { fill, listed } from "../../site/words.js";
import { Draft } from "./draft.js";
import { allowDragging } from "./dragging.js";
import { dress, nameOf, Table } from "./table.js";
import {
  beneath,
  fromProgram,
  gap,
  lacksNumbers,
  replaced,
  sameCards,
  setup,
  spots,
  takesNumbers,
  toProgram,
  unfinished,
  withCard,
} from "./tree.js";

const { words } = setup;
export const part = (name) => document.querySelector(`[data-${name}]`);
export const draft = new Draft();
export const table = new Table(part("table"));
const tray = part("tray");
const watchers = [];
// `mode` is what the tray offers: "cards", "numbers", "tools", or "above" for a card to go above the chosen one.
let mode = "cards";
let copied = null;

// Calls `watcher` each time that the table has been drawn.
export const watch = (watcher) => watchers.push(watcher);
export const chosen = () => spots(draft.tree).find(({ node }) => node.id === draft.selected);
export const firstGap = (among = spots(draft.tree)) => among.find(({ node }) => unfinished(node));
export const mayLay = (card) =>
  setup.offered.includes(card) && (mode !== "above" || setup.cards[card].branches.length > 0);

export function nextGap() {
  const all = spots(draft.tree);
  const here = all.findIndex(({ node }) => node.id === draft.selected);
  return firstGap([...all.slice(here), ...all]);
}

export function select(spot) {
  if (spot) draft.selected = spot.node.id;
  mode = "cards";
}

export function change(tree, selected = draft.selected) {
  const all = spots(tree);
  if (all.length > setup.mostCards) return words.tooManyCards;
  if (all.some(({ row }) => row >= setup.mostRows)) return words.tooManyRows;
  draft.change(tree);
  Object.assign(draft, { selected, typed: null });
}

// Puts a node in the chosen spot, and says why if it can't.
const put = (node, id = draft.selected) => change(replaced(draft.tree, id, node), node.id);

export function lay(card) {
  const { node } = chosen();
  const laid = mode === "above" ? beneath(node, card) : withCard(node, card);
  const lost = node.kids.slice(laid.kids.length).some((kid) => kid.card) && mode !== "above";
  mode = "cards";
  return put(laid) ?? (lost ? words.tookAway : undefined);
}

export function layNumbers(numbers) {
  const { node } = chosen();
  mode = "cards";
  return takesNumbers(node) ? put({ ...node, numbers, doubt: undefined }) : words.noSlot;
}

function travel(step) {
  step();
  draft.typed = null;
  select(null);
}

// Each tool: when it can be used, and what it does.
const TOOLS = {
  // Text with a mistake never reached the table, so undoing it leaves the cards alone.
  undo: [() => draft.past.length || draft.typed !== null, () => travel(() => draft.typed ?? draft.undo())],
  redo: [() => draft.future.length, () => travel(() => draft.redo())],
  restart: [() => !sameCards(draft.tree, draft.original), () => change(draft.original) ?? words.restarted],
  numbers: [({ node }) => node.numbers.length, () => void (mode = "numbers")],
  above: [({ node }) => node.card, () => void (mode = "above")],
  swap: [({ node }) => node.kids.length === 2, ({ node }) => put({ ...node, kids: [...node.kids].reverse() })],
  lift: [({ node, parent }) => node.card && parent, ({ node, parent }) => put(node, parent.node.id)],
  copy: [({ node }) => node.card, ({ node }) => ((copied = toProgram(node)), words.copied)],
  paste: [() => copied, () => put(fromProgram(copied))],
  remove: [({ node }) => node.card, () => put(gap())],
  tools: [() => true, (_spot, was) => void (mode = was === "tools" ? "cards" : "tools")],
};

export function use(name) {
  const [possible, act] = TOOLS[name];
  if (!possible(chosen())) return;
  const was = mode;
  mode = "cards";
  return act(chosen(), was);
}

function advice({ node }, offered) {
  const asked = { above: words.pickAbove, tools: words.pickTool, numbers: node.doubt ?? words.pickNumbers }[offered];
  return asked ?? node.doubt ?? (node.card ? setup.cards[node.card].help : words.pickCard);
}

export function show(message) {
  const all = spots(draft.tree);
  if (!chosen()) select(firstGap() ?? all.find(({ node }) => node.doubt) ?? all[0]);
  const spot = chosen();
  const offered = mode === "cards" && lacksNumbers(spot.node) ? "numbers" : mode;
  tray.dataset.tray = offered;
  table.draw(draft.tree, draft.selected);
  showHand(all);
  for (const button of document.querySelectorAll("[data-tool]")) {
    button.disabled = !TOOLS[button.dataset.tool][0](spot);
    if (button.ariaPressed) button.ariaPressed = button.dataset.tool === offered;
  }
  for (const watcher of watchers) watcher();
  part("say").textContent = [message ?? advice(spot, offered), draft.keep() ? "" : words.notKept].join(" ");
}

// A beginner's hand is short, until they ask for more or have other cards on the table.
const WHOLE_HAND = `tablebots-whole-hand:${keeper}:`;
const CARDS_IN_VIEW = 6; // In one row, on the smallest phone.
let fewCards = setup.fewCards;
try {
  if (localStorage.getItem(WHOLE_HAND)) fewCards = null;
} catch {}

function showHand(all) {
  if (fewCards && all.some(({ node }) => node.card && !fewCards.includes(node.card))) fewCards = null;
  part("more").hidden = !fewCards;
  tray.classList.toggle("long", (fewCards ?? setup.offered).length + setup.loose.length > CARDS_IN_VIEW);
  for (const button of tray.querySelectorAll("[data-lay]")) {
    button.hidden = !(fewCards ?? setup.offered).includes(button.dataset.lay);
    button.disabled = !mayLay(button.dataset.lay);
  }
}

function offerWholeHand() {
  fewCards = null;
  show();
  focusTray();
  try {
    localStorage.setItem(WHOLE_HAND, "yes");
  } catch {}
}

function focusTray() {
  [...tray.querySelectorAll("button:enabled")].find((button) => button.offsetParent)?.focus();
}

function layOutLooseCards() {
  const piles = setup.loose.map((branch, index) => {
    const [button, node] = [document.createElement("button"), fromProgram(branch)];
    dress(button, node);
    const cards = listed(spots(node).map((spot) => nameOf(spot.node)));
    Object.assign(button.dataset, { loose: index, size: spots(node).length });
    return Object.assign(button, { type: "button", ariaLabel: fill(words.loose, { cards }) });
  });
  tray.firstElementChild.prepend(...piles);
}

function pick(button) {
  const { lay: card, numbers, loose } = button.dataset;
  const filling = unfinished(chosen().node) || mode === "above";
  const message = card
    ? lay(card)
    : numbers
      ? layNumbers(numbers.split(" ").map(Number))
      : put(fromProgram(setup.loose[loose]));
  if (!message && (filling || firstGap(spots(chosen().node)))) select(nextGap());
  show(message);
}

// A second tap on a card with numbers offers other numbers.
function tap({ dataset: { id } }, byKeyboard) {
  if (id !== draft.selected) select({ node: { id } });
  else if (!byKeyboard) mode = mode === "cards" && chosen().node.numbers.length ? "numbers" : "cards";
  show();
  if (byKeyboard) focusTray();
}

function press(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const byKeyboard = event.detail === 0;
  if (button.matches(".spot")) return tap(button, byKeyboard);
  if (button.matches("[data-more]")) return offerWholeHand();
  if (button.matches("[data-lay], [data-numbers], [data-loose]")) pick(button);
  else if (button.dataset.tool) show(use(button.dataset.tool));
  if (!byKeyboard) return;
  if (button.dataset.tool && mode !== "cards") focusTray();
  else if (tray.contains(button)) table.focus(draft.selected);
}

export function openBench(greeting) {
  layOutLooseCards();
  document.addEventListener("click", press);
  allowDragging(tray, (button, id) => {
    draft.selected = id;
    pick(button);
  });
  const restored = !sameCards(draft.tree, draft.original);
  show(greeting ?? (restored ? words.restored : setup.loose.length ? words.pickLoose : undefined));
}
