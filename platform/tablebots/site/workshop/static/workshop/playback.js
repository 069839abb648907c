// Plays a story on a board, turn by turn. The replay player and the editor each put their own controls round one.

import { Board } from "./board.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  // `turnMs()` gives the pace. `onChange()` follows each turn, start and stop, and `onEnd()` a game played to its end.
  constructor(svg, { turnMs, onChange, onEnd }) {
    Object.assign(this, { board: new Board(svg), turnMs, onChange, onEnd, playing: false, turn: 0 });
  }

  load(story) {
    Object.assign(this, { story, last: story.frames.length - 1 });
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
    this.turn = turn;
  }
}

// The answers that led to a move, and what it remembers, as a row of badges.
export function reasons({ why = [], stored = [] }, remembers) {
  const badge = (kind, textContent) =>
    Object.assign(document.createElement("span"), { className: `badge ${kind}`, textContent });
  const badges = why.map(([branch, words]) => badge({ yes: "ok", no: "error", then: "info" }[branch], words));
  return stored.length ? [...badges, badge("warning", `${remembers} ${stored.join(" ")}`)] : badges;
}
