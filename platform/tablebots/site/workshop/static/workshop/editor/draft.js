// The work in progress, with its undo history. It is kept in the browser after every change.

import { keeper, noteMaking } from "../../accounts/keeper.js";
import { fromProgram, sameCards, setup, spots } from "./tree.js";

const MOST_UNDOS = 100;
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

function stored(key) {
  const saved = attempt(() => JSON.parse(localStorage.getItem(key)));
  return attempt(() => spots(saved.tree)) ? saved : null;
}

function firstTree() {
  const tree = fromProgram(setup.program);
  spots(tree).forEach(({ node }, place) => Object.assign(node, { doubt: setup.doubts[place] }));
  return tree;
}

export class Draft {
  constructor() {
    this.original = firstTree();
    Object.assign(this, { tree: this.original, past: [], future: [], name: "", typed: null }, stored(KEY));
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
    if (!past.length && !future.length && !name && typed === null && sameCards(tree, this.original) && !this.kept)
      return true;
    this.kept = true;
    const write = (history) => () => {
      localStorage.setItem(
        KEY,
        JSON.stringify({ tree, name, typed, selected, saveKey, keptAt: Date.now(), ...history }),
      );
      noteMaking();
    };
    return attempt(write({ past, future })) || attempt(write({}));
  }

  // The same after a reload, so that the site knows a second try at a Save whose answer was lost.
  keyForSaving() {
    this.saveKey ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.keep();
    return this.saveKey;
  }

  forget() {
    attempt(() => localStorage.removeItem(KEY));
  }
}
