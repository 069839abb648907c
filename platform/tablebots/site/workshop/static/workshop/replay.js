// <robot-replay>: the controls and commentary round a board. It fires "replay-ended" when it has played to the end.

import { fillHearts } from "./board.js";
import { calm, Playback, reasons } from "./playback.js";

const TURN_MS = 950;
const SMALLEST_TREE = 0.34; // Of its natural size. Below this the cards can't be read, so the box scrolls instead.
const KEYS = {
  " ": "toggle",
  k: "toggle",
  ArrowLeft: "back",
  ArrowRight: "next",
  Home: "start",
  End: "end",
  "+": "faster",
  "=": "faster",
  "-": "slower",
};

class Replay extends HTMLElement {
  connectedCallback() {
    const story = JSON.parse(this.querySelector("script").textContent);
    this.game = new Playback(this.querySelector(".board"), {
      turnMs: () => TURN_MS / this.speed.value,
      onChange: () => this.#show(),
      onEnd: () => this.dispatchEvent(new Event("replay-ended", { bubbles: true })),
    });
    this.scrub = this.querySelector("[data-scrub]");
    this.speed = this.querySelector("[data-speed]");
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    this.addEventListener("click", (event) => this.#click(event.target), options);
    this.scrub.addEventListener("input", () => this.game.stepTo(this.scrub.valueAsNumber), options);
    document.addEventListener("keydown", (event) => this.#key(event), options);
    for (const tree of this.querySelectorAll(".thinking > svg")) {
      tree.style.minWidth = `${tree.getAttribute("width") * SMALLEST_TREE}px`;
      tree.style.minHeight = `${tree.getAttribute("height") * SMALLEST_TREE}px`;
    }
    // The banner goes to the side of the board where it hides less of the ending.
    const rows = story.frames[story.frames.length - 1].filter((move) => move.action).map((move) => move.y - 2);
    this.querySelector("[data-outcome]").classList.toggle("low", rows.reduce((sum, row) => sum + row ** 3, 0) < 0);
    this.game.load(story);
    this.#follow(this.querySelector("[data-follow]")?.dataset.follow);
    // A projector has nobody at its keys, so it plays even where motion is turned down.
    if ("autoplay" in this.dataset && (!calm.matches || this.matches(".projector"))) this.game.play(TURN_MS);
    else if (this.dataset.stop) this.game.stepTo(Number(this.dataset.stop));
  }

  disconnectedCallback() {
    this.game.pause();
    this.listening.abort();
  }

  #click(target) {
    const { go, follow } = target.closest("button")?.dataset ?? {};
    if (go) this.#command(go);
    if (follow) this.#follow(follow);
    if (target.closest(".arena")) this.#command("toggle");
  }

  #key(event) {
    const { target, key } = event;
    const alone =
      document.querySelectorAll("robot-replay").length === 1 && !target.matches("input, textarea, select, [tabindex]");
    // Once the board is scrolled away, these keys scroll the page again.
    const { top, bottom } = this.querySelector(".stage").getBoundingClientRect();
    const inView = bottom > 0 && top < innerHeight;
    const native = target.matches("select, .thinking") || (key === " " && target.matches("button, summary"));
    if (
      !KEYS[key] ||
      native ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !((alone && inView) || this.contains(target))
    )
      return;
    event.preventDefault();
    this.#command(KEYS[key]);
  }

  #command(name) {
    const { game, speed } = this;
    const turn = { start: 0, back: game.turn - 1, next: game.turn + 1, end: game.last }[name];
    const faster = { faster: 1, slower: -1 }[name];
    if (turn !== undefined) game.stepTo(turn);
    else if (faster) speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + faster, 0), speed.length - 1);
    else game.toggle();
  }

  #show() {
    const { frame, turn, last, playing } = this.game;
    if (turn === Number(this.dataset.stop)) {
      delete this.dataset.stop; // It waits there once, so that Play goes on to the end.
      return this.game.pause();
    }
    this.classList.toggle("playing", playing);
    const button = this.querySelector('[data-go="toggle"]');
    button.ariaLabel = playing ? button.dataset.pause : button.dataset.play;
    // A screen reader can follow single steps, but not a running game.
    this.querySelector("[data-roster]").ariaLive = playing ? "off" : "polite";
    this.querySelector("[data-outcome]").hidden = turn < last || playing;
    this.scrub.value = this.querySelector("[data-turn]").textContent = turn;
    // The life lines grow with the game, so that they don't give the ending away.
    this.querySelector(".life-lines svg").style.clipPath = `inset(0 ${100 - (100 * turn) / last}% 0 0)`;
    this.querySelectorAll("[data-seat]").forEach((row, seat) => {
      const life = row.querySelector(".life");
      fillHearts(life, frame[seat].life);
      life.ariaLabel = `${life.dataset.label}: ${frame[seat].life}`;
      row.querySelector("[data-says]").textContent = frame[seat].says;
    });
    this.#lightPath();
  }

  #follow(seat) {
    for (const button of this.querySelectorAll("[data-follow]")) button.ariaPressed = button.dataset.follow === seat;
    for (const mind of this.querySelectorAll("[data-mind]")) mind.hidden = mind.dataset.mind !== seat;
    this.#lightPath();
  }

  #lightPath() {
    const mind = this.querySelector("[data-mind]:not([hidden])");
    if (!mind) return;
    const move = this.game.frame[mind.dataset.mind];
    const { path = [] } = move;
    mind.classList.toggle("deciding", path.length > 0);
    for (const part of mind.querySelectorAll("[data-card], [data-to]")) {
      part.classList.toggle("lit", path.includes(Number(part.dataset.card ?? part.dataset.to)));
    }
    const line = mind.querySelector("[data-why]");
    line.replaceChildren(...reasons(move, line.dataset.stored));

    const box = mind.querySelector(".thinking");
    const view = box.getBoundingClientRect();
    const card = mind.querySelector(`[data-card="${path.at(-1) ?? 0}"]`).getBoundingClientRect();
    box.scrollBy(
      card.x + card.width / 2 - view.x - view.width / 2,
      card.y + card.height / 2 - view.y - view.height / 2,
    );
  }
}

customElements.define("robot-replay", Replay);
