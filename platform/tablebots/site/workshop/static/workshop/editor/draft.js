// The work in progress, with its undo history. It is kept in the browser after every change:
// in sessionStorage for this tab, so that no other tab can change it, and in localStorage for the next tab that opens.

import { keeper, noteMaking } from "../../accounts/keeper.js";
import { fromProgram, sameCards, setup, spots } from "./tree.js";

const MOST_UNDOS = 100;
const MOST_DISPLACED = 5;
const KEPT_DAYS = 30;
const PREFIX = "tablebots-editor:";
// Tablets are shared, so each player has their own drafts.
const KEY = `${PREFIX}${keeper}:${setup.source}`;

// Browsers may refuse storage altogether, or have no room left.
function attempt(action) {
  try {
    return action() ?? true;
  } catch {
    return false;
  }
}

function stored(key, storage = "localStorage") {
  const saved = attempt(() => JSON.parse(window[storage].getItem(key)));
  return attempt(() => spots(saved.tree)) ? saved : null;
}

// When a visitor's things are erased, their copies in other tabs are left behind. Those are of another `batch`.
function keptWork() {
  const [own, shared] = [stored(KEY, "sessionStorage"), stored(KEY)];
  return own && (keeper !== "visitor" || own.batch === shared?.batch) && !stored(`${KEY}:before`) ? own : shared;
}

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function firstTree() {
  const tree = fromProgram(setup.program);
  spots(tree).forEach(({ node }, place) => Object.assign(node, { doubt: setup.doubts[place] }));
  return tree;
}

export class Draft {
  constructor() {
    this.original = firstTree();
    Object.assign(this, { tree: this.original, past: [], future: [], name: "", typed: null }, keptWork());
    this.#keepEarlierDraft();
    attempt(() => {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
        if (!(Date.now() - stored(key)?.keptAt < KEPT_DAYS * 86_400_000)) localStorage.removeItem(key);
      }
    });
  }

  // Where cards built as a visitor have taken the place of the player's own, Undo leads back to those.
  #keepEarlierDraft() {
    const earlier = stored(`${KEY}:before`);
    if (!earlier) return;
    this.past = [earlier.tree, ...this.past];
    if (this.keep()) localStorage.removeItem(`${KEY}:before`);
  }

  change(tree) {
    if (!sameCards(tree, this.tree))
      Object.assign(this, { past: [...this.past, this.tree].slice(-MOST_UNDOS), future: [] });
    this.tree = tree;
  }

  // Cards that are only being tried out are not kept until the player changes something.
  tryOut(tree) {
    this.change(tree);
    this.trying = tree;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.tree);
    this.tree = from.pop();
  }

  // Cards that were only looked at are not stored. False if storing failed.
  keep() {
    const { tree, past, future, name, typed, selected, saveKey } = this;
    const untouched = !past.length && !future.length && !name && sameCards(tree, this.original) && !this.kept;
    if (typed === null && (untouched || tree === this.trying)) return true;
    this.kept = true;
    const shared = stored(KEY);
    const work = { tree, name, typed, selected, saveKey, batch: shared?.batch ?? randomKey(), keptAt: Date.now() };
    // Another tab may have closed since it wrote its cards here. The next tab to open finds them with Undo.
    const displaced = shared ? [...(shared.displaced ?? []), shared.tree] : [];
    const known = (other) => [tree, ...past, ...future].some((own) => sameCards(own, other));
    const others = displaced.filter((other) => !known(other)).slice(-MOST_DISPLACED);
    const write = (storage, history) =>
      attempt(() => window[storage].setItem(KEY, JSON.stringify({ ...work, ...history })));
    write("sessionStorage", { past, future }) || write("sessionStorage", {});
    noteMaking();
    return (
      write("localStorage", { past: [...others, ...past], future, displaced: others }) || write("localStorage", {})
    );
  }

  // The same after a reload, so that the site knows a second try at a Save whose answer was lost.
  keyForSaving() {
    this.saveKey ??= randomKey();
    this.trying = null;
    this.keep();
    return this.saveKey;
  }

  forget() {
    attempt(() => sessionStorage.removeItem(KEY));
    if (sameCards(stored(KEY)?.tree ?? this.tree, this.tree)) attempt(() => localStorage.removeItem(KEY));
  }
}
