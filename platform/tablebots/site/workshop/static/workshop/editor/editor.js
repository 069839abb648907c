// Puts the editor together. A page's own script calls this once.

import { openArena } from "./arena.js";
import { openBench } from "./bench.js";
import { listenToKeys } from "./keys.js";
import { listenToTyping } from "./text.js";

export function openEditor({ greeting, question, onResult }) {
  listenToKeys();
  listenToTyping();
  openArena({ question, onResult });
  openBench(greeting);
}
