// <class-example>: a program beside a game that goes wrong. The game plays over and over, as nobody is at the projector.

import { Playback } from "../workshop/playback.js";

const TURN_MS = 1300;
const ENCORE_MS = 4000;
const SMALLEST_TREE = 0.7; // Of its natural size. Below this the back row can't read it, so the box scrolls instead.

class Example extends HTMLElement {
  connectedCallback() {
    this.game = new Playback(this.querySelector(".board"), {
      turnMs: () => TURN_MS,
      onChange: () => this.#show(),
      onEnd: () => this.#encore(),
    });
    this.addEventListener("click", ({ target }) => this.#go(target.closest("[data-go]")?.dataset.go));
    this.game.load(JSON.parse(this.querySelector("script").textContent));
    this.game.play(2 * TURN_MS);
    this.#pointAtTheCard();
  }

  disconnectedCallback() {
    clearTimeout(this.timer);
    this.game.pause();
  }

  #pointAtTheCard() {
    const box = this.querySelector(".example-cards");
    const tree = box.querySelector("svg");
    const card = tree.querySelector(`[data-card="${this.dataset.place ?? 0}"]`);
    card.classList.toggle("doubtful", "place" in this.dataset);
    if (matchMedia("(min-width: 48rem)").matches) {
      tree.style.minWidth = `${tree.getAttribute("width") * SMALLEST_TREE}px`;
      tree.style.minHeight = `${tree.getAttribute("height") * SMALLEST_TREE}px`;
    }
    const [at, view] = [card, box].map((part) => part.getBoundingClientRect());
    box.scrollBy(at.x + at.width / 2 - view.x - view.width / 2, at.y + at.height / 2 - view.y - view.height / 2);
  }

  #encore() {
    this.timer = setTimeout(() => {
      this.game.stepTo(0);
      this.game.play(2 * TURN_MS);
    }, ENCORE_MS);
  }

  #go(turns) {
    if (turns === undefined) return;
    clearTimeout(this.timer);
    this.held = turns !== "0" || !this.held;
    if (this.held) this.game.stepTo(this.game.turn + Number(turns));
    else this.game.toggle();
  }

  #show() {
    const { frame, turn, last } = this.game;
    const { says, path = [] } = frame[0];
    const line = this.querySelector("[data-says]");
    line.textContent = turn === last ? line.dataset.ending : says;
    this.querySelector("[aria-pressed]").setAttribute("aria-pressed", Boolean(this.held));
    for (const part of this.querySelectorAll("[data-card], [data-to]")) {
      part.classList.toggle("passed-by", turn > 0 && !path.includes(Number(part.dataset.card ?? part.dataset.to)));
    }
  }
}

customElements.define("class-example", Example);
