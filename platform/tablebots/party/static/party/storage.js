// What must outlive a reload. It is kept by account, as tablets are shared, and in memory where storage is refused.
import { data } from "./page.js";

const unsaved = new Map();
const keyOf = (name) => `party/${data.account}/${name}`;

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
