// The card editor: choose a spot on the table, then a card for it.

import { bringIntoView, showFault } from "../../site/in_view.js";
import { call, retryIfLost } from "../../site/network.js";
import { Draft } from "./draft.js";
import { allowDragging } from "./dragging.js";
import { Odds } from "./odds.js";
import { nameOf, Table } from "./table.js";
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
  toText,
  unfinished,
  withCard,
} from "./tree.js";

const TYPING_MS = 400;
const { words } = setup;
const part = (name) => document.querySelector(`[data-${name}]`);
const [tray, text, form] = [part("tray"), part("text"), part("save")];
const draft = new Draft();
const table = new Table(part("table"));
const odds = new Odds(part("odds"), part("score"));
// `mode` is what the tray offers: "cards", "numbers", or "above" for a card to go above the chosen one.
let mode = "cards";
let copied = null;
let firstDigit = null;
let leaving = false;

const finished = (tree) => tree && !spots(tree).some(({ node }) => unfinished(node));
const chosen = () => spots(draft.tree).find(({ node }) => node.id === draft.selected);
const firstGap = (among = spots(draft.tree)) => among.find(({ node }) => unfinished(node));

function nextGap() {
  const all = spots(draft.tree);
  const here = all.findIndex(({ node }) => node.id === draft.selected);
  return firstGap([...all.slice(here), ...all]);
}

function select(spot) {
  if (spot) draft.selected = spot.node.id;
  mode = "cards";
  firstDigit = null;
}

function change(tree, selected = draft.selected) {
  const all = spots(tree);
  if (all.length > setup.mostCards) return words.tooManyCards;
  if (all.some(({ row }) => row >= setup.mostRows)) return words.tooManyRows;
  draft.change(tree);
  Object.assign(draft, { selected, typed: null });
}

// Puts a node in the chosen spot, and says why if it can't.
const put = (node, id = draft.selected) => change(replaced(draft.tree, id, node), node.id);

function lay(card) {
  const { node } = chosen();
  const laid = mode === "above" ? beneath(node, card) : withCard(node, card);
  const lost = node.kids.slice(laid.kids.length).some((kid) => kid.card) && mode !== "above";
  mode = "cards";
  return put(laid) ?? (lost ? words.tookAway : undefined);
}

function layNumbers(numbers) {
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
  numbers: [({ node }) => node.numbers.length, () => void (mode = mode === "numbers" ? "cards" : "numbers")],
  above: [({ node }) => node.card, () => void (mode = mode === "above" ? "cards" : "above")],
  swap: [({ node }) => node.kids.length === 2, ({ node }) => put({ ...node, kids: [...node.kids].reverse() })],
  lift: [({ node, parent }) => node.card && parent, ({ node, parent }) => put(node, parent.node.id)],
  copy: [({ node }) => node.card, ({ node }) => ((copied = toProgram(node)), words.copied)],
  paste: [() => copied, () => put(fromProgram(copied))],
  remove: [({ node }) => node.card, () => (select(null), put(gap()))],
};

function use(name) {
  const [possible, act] = TOOLS[name];
  return possible(chosen()) ? act(chosen()) : undefined;
}

function advice({ node }, offered) {
  if (offered === "above") return words.pickAbove;
  if (offered === "numbers") return node.doubt ?? words.pickNumbers;
  return node.doubt ?? (node.card ? `${nameOf(node)}: ${setup.cards[node.card].help}` : words.pickCard);
}

function show(message) {
  if (!chosen()) select(firstGap() ?? spots(draft.tree)[0]);
  const spot = chosen();
  const offered = mode === "cards" && lacksNumbers(spot.node) ? "numbers" : mode;
  table.draw(draft.tree, draft.selected);
  tray.dataset.tray = offered;
  for (const button of tray.querySelectorAll("[data-lay]"))
    button.disabled = offered === "above" && !setup.cards[button.dataset.lay].branches.length;
  for (const button of document.querySelectorAll("[data-tool]")) {
    button.disabled = !TOOLS[button.dataset.tool][0](spot);
    if (button.ariaPressed) button.ariaPressed = button.dataset.tool === offered;
  }
  if (draft.typed === null) faultInText("");
  if (document.activeElement !== text) text.value = draft.typed ?? toText(draft.tree);
  const program = finished(draft.tree) ? toProgram(draft.tree) : null;
  const before = draft.past.findLast(finished);
  odds.follow(program, before ? toProgram(before) : null);
  part("program").value = JSON.stringify(program);
  for (const button of document.querySelectorAll("[data-watch]")) button.disabled = !program;
  part("say").textContent = [message ?? advice(spot, offered), draft.keep() ? "" : words.notKept].join(" ");
}

function faultInText(message) {
  showFault(part("text-fault"), message);
  text.ariaInvalid = Boolean(message);
}

function pick(button) {
  const { lay: card, numbers } = button.dataset;
  const filling = unfinished(chosen().node) || mode === "above";
  const message = card ? lay(card) : layNumbers(numbers.split(" ").map(Number));
  if (!message && (filling || firstGap(spots(chosen().node)))) select(nextGap());
  show(message);
}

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
  const cards = Object.keys(setup.cards).filter(
    (card) => card[0] === key && (mode !== "above" || setup.cards[card].branches.length),
  );
  // On a question, the first press lays another question if there is one, which keeps the cards below.
  const alike = cards.find(
    (card) => spot.node.kids.length && setup.cards[card].branches.length && spot.node.card[0] !== key,
  );
  if (key in moves) return () => select(moves[key]);
  if (key === "Delete" || key === "Backspace") return () => use("remove");
  if (cards.length)
    return () => ((firstDigit = null), lay(alike ?? cards[(cards.indexOf(spot.node.card) + 1) % cards.length]));
  if (!/^[1-5]$/.test(key)) return null;
  return () => {
    // Rising digits make a run, so "13" and "123" both give 1 2 3.
    if (firstDigit === null || Number(key) <= spot.node.numbers.at(-1)) firstDigit = Number(key);
    return layNumbers([1, 2, 3, 4, 5].slice(firstDigit - 1, Number(key)));
  };
}

async function readTyped() {
  const typed = draft.typed;
  const answer = typed === null ? null : await call("POST", setup.urls.read, { program: typed });
  retryIfLost(readTyped, answer);
  if (!answer || typed !== draft.typed) return;
  if (!answer.ok) faultInText(answer.detail);
  else {
    const tree = fromProgram(answer.body.program);
    change(sameCards(tree, draft.tree) ? draft.tree : tree);
  }
  show();
  return answer;
}

function whyNot(answer) {
  const own = { unreachable: words.offline, loggedOut: words.loggedOut };
  return own[answer.trouble] ?? answer.detail;
}

async function save() {
  const reading = await readTyped();
  if (reading?.trouble && reading.trouble !== "refused") return whyNot(reading);
  if (draft.typed !== null) return words.mendText;
  if (!finished(draft.tree)) {
    select(firstGap());
    show(words.fillGaps);
    return bringIntoView(document.querySelector(".bench"), part("say")); // The table is the place to look.
  }
  if (!setup.player) return void location.assign(setup.urls.login);
  const bot = { program: toProgram(draft.tree), name: draft.name, bot: setup.bot, back: setup.back };
  const answer = await call("POST", setup.urls.save, bot, { headers: { "Idempotency-Key": draft.keyForSaving() } });
  if (answer.trouble === "loggedOut" && draft.keep()) return void location.assign(setup.urls.login);
  if (!answer.ok) return whyNot(answer);
  draft.forget();
  leaving = true;
  location.assign(answer.body.url);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const byKeyboard = event.detail === 0;
  if (button.matches("[data-lay], [data-numbers]")) pick(button);
  else if (button.dataset.tool) show(use(button.dataset.tool));
  else if (button.matches(".spot")) {
    if (button.dataset.id !== draft.selected) select({ node: { id: button.dataset.id } });
    show();
    if (byKeyboard) [...tray.querySelectorAll(".hand button:enabled")].find((card) => card.offsetParent).focus();
    return;
  }
  if (byKeyboard && tray.contains(button)) table.focus(draft.selected);
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea") || event.altKey) return;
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

let typing;
text.addEventListener("input", () => {
  draft.typed = text.value;
  draft.keep();
  clearTimeout(typing);
  typing = setTimeout(readTyped, TYPING_MS);
});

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

allowDragging(tray, (button, id) => {
  draft.selected = id;
  pick(button);
});

let greeting = sameCards(draft.tree, draft.original) ? undefined : words.restored;
if (setup.hint) {
  const tree = fromProgram(setup.hint.program);
  change(tree, spots(tree)[setup.hint.place].node.id);
  greeting = words.hintLaid;
  // A reload must not lay the hint over later edits.
  history.replaceState(null, "", setup.urls.here);
}
if (setup.laid) {
  change(fromProgram(setup.laid));
  history.replaceState(null, "", setup.urls.here);
}
if (form.elements.name) form.elements.name.value = draft.name;
show(greeting);
readTyped();
