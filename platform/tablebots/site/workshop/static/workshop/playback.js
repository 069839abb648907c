// Plays a story on a board, turn by turn. The replay player and the editor each put their own controls round one.

import { play } from "../site/sound.js";
import { fill } from "../site/words.js";
import { Board, MOVE, SHOT } from "./board.js";

const QUICKEST_HEARD_MS = 200; // Faster turns would be only a rattle.

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  // `turnMs()` gives the pace. `onChange()` follows each turn, start and stop, and `onEnd()` a game played to its end.
  constructor(svg, { turnMs, onChange, onEnd }) {
    Object.assign(this, { board: new Board(svg), turnMs, onChange, onEnd, playing: false, turn: 0 });
  }

  load(story) {
    Object.assign(this, { story, last: story.frames.length - 1 });
    this.board.dress(story);
    this.stepTo(0);
  }

  get frame() {
    return this.story.frames[this.turn];
  }

  play(wait = this.turnMs()) {
    clearTimeout(this.timer);
    this.playing = true;
    this.timer = setTimeout(() => {
      if (this.turn < this.last) {
        this.#show(this.turn + 1);
        return this.play();
      }
      this.pause();
      this.onEnd?.();
    }, wait);
    this.onChange();
  }

  pause() {
    clearTimeout(this.timer);
    this.playing = false;
    this.onChange();
  }

  toggle() {
    if (this.playing) return this.pause();
    if (this.turn < this.last) return this.play(0);
    this.#show(0);
    this.play();
  }

  stepTo(turn) {
    if (turn >= 0 && turn <= this.last) this.#show(turn);
    this.pause();
  }

  #show(turn) {
    const acted = turn === this.turn + 1 && !calm.matches;
    this.board.show(this.story, turn, acted ? this.turnMs() : 0);
    if (turn === this.turn + 1 && this.turnMs() >= QUICKEST_HEARD_MS)
      this.#sound(turn, calm.matches ? 0 : this.turnMs());
    this.turn = turn;
  }

  // Each sound once, however many robots make it, at its share of the turn.
  #sound(turn, ms) {
    const some = (test) => this.story.frames[turn].some(test);
    const heard = [
      ["step", 0, some(({ action, crash }) => /^(forward|step|turn)/.test(action) && !crash)],
      ["heal", 0, some(({ healed }) => healed)],
      ["crash", MOVE / 2, some(({ crash }) => crash)],
      ["flag", MOVE, this.story.flags.some(({ reached }) => reached === turn)],
      ["shot", MOVE, some(({ action }) => action === "attack")],
      ["hit", MOVE + SHOT / 2, some(({ hurt }) => hurt)],
      ["out", MOVE + SHOT, some(({ action, life }) => action && !life)],
    ];
    for (const [name, share, happened] of heard) if (happened) play(name, share * ms);
  }
}

// The answers that led to a move, and what it remembers, as a row of badges.
export function reasons({ why = [], stored = [] }, remembers) {
  const badge = (kind, textContent) =>
    Object.assign(document.createElement("span"), { className: `badge ${kind}`, textContent });
  const badges = why.map(([branch, words]) => badge({ yes: "ok", no: "error", then: "info" }[branch], words));
  return stored.length ? [...badges, badge("warning", fill(remembers, { numbers: stored.join(" ") }))] : badges;
}
