// What must outlive a reload. It is kept by account, as tablets are shared, and in memory where storage is refused.
import { data } from "./page.js";

const unsaved = new Map();
const keyOf = (name) => (data.account ? `party/${data.account}/${name}` : `party:visitor:${name}`);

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

// When a visitor joins, tablet.js puts the account's id in their keys.
try {
  const handedOver = `party:${data.account}:`;
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(handedOver))) {
    const [name, theirs] = [key.slice(handedOver.length), JSON.parse(localStorage.getItem(key))];
    keep(name, Array.isArray(theirs) ? [...(recall(name) ?? []), ...theirs] : theirs);
    localStorage.removeItem(key);
  }
} catch {}
