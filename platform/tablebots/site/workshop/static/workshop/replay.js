// <robot-replay>: the controls and commentary round a board. It fires "replay-ended" when it has played to the end.

import { Board, fillHearts } from "./board.js";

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
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function chip(kind, words) {
  return Object.assign(document.createElement("span"), { className: `badge ${kind}`, textContent: words });
}

class Replay extends HTMLElement {
  connectedCallback() {
    this.frames = JSON.parse(this.querySelector("script").textContent).frames;
    this.last = this.frames.length - 1;
    this.board = new Board(this.querySelector(".board"));
    this.scrub = this.querySelector("[data-scrub]");
    this.speed = this.querySelector("[data-speed]");
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    this.addEventListener("click", (event) => this.#click(event.target), options);
    this.scrub.addEventListener("input", () => this.#stepTo(this.scrub.valueAsNumber), options);
    document.addEventListener("keydown", (event) => this.#key(event), options);
    for (const tree of this.querySelectorAll(".thinking > svg")) {
      tree.style.minWidth = `${tree.getAttribute("width") * SMALLEST_TREE}px`;
      tree.style.minHeight = `${tree.getAttribute("height") * SMALLEST_TREE}px`;
    }
    // The banner goes to the side of the board where it hides less of the ending.
    const rows = this.frames[this.last].filter((move) => move.action).map((move) => move.y - 2);
    this.querySelector("[data-outcome]").classList.toggle("low", rows.reduce((sum, row) => sum + row ** 3, 0) < 0);
    this.turn = 0;
    this.#follow(this.querySelector("[data-follow]")?.dataset.follow);
    this.#show(0);
    // A projector has nobody at its keys, so it plays even where motion is turned down.
    if ("autoplay" in this.dataset && (!calm.matches || this.matches(".projector"))) this.#play(TURN_MS);
  }

  disconnectedCallback() {
    clearTimeout(this.timer);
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
    const turn = { start: 0, back: this.turn - 1, next: this.turn + 1, end: this.last }[name];
    const faster = { faster: 1, slower: -1 }[name];
    if (turn !== undefined) this.#stepTo(turn);
    else if (faster)
      this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + faster, 0), this.speed.length - 1);
    else if (this.matches(".playing")) this.#setPlaying(false);
    else if (this.turn < this.last) this.#play(0);
    else {
      this.#show(0);
      this.#play(this.#turnMs);
    }
  }

  get #turnMs() {
    return TURN_MS / this.speed.value;
  }

  #play(wait) {
    this.#setPlaying(true);
    this.timer = setTimeout(() => {
      if (this.turn < this.last) {
        this.#show(this.turn + 1);
        return this.#play(this.#turnMs);
      }
      this.#setPlaying(false);
      this.dispatchEvent(new Event("replay-ended", { bubbles: true }));
    }, wait);
  }

  #setPlaying(playing) {
    clearTimeout(this.timer);
    this.classList.toggle("playing", playing);
    const button = this.querySelector('[data-go="toggle"]');
    button.ariaLabel = playing ? button.dataset.pause : button.dataset.play;
    // A screen reader can follow single steps, but not a running game.
    this.querySelector("[data-roster]").ariaLive = playing ? "off" : "polite";
    this.#showOutcome();
  }

  #stepTo(turn) {
    this.#setPlaying(false);
    if (turn >= 0 && turn <= this.last) this.#show(turn);
  }

  #showOutcome() {
    this.querySelector("[data-outcome]").hidden = this.turn < this.last || this.matches(".playing");
  }

  #show(turn) {
    const frame = this.frames[turn];
    const acted = turn === this.turn + 1 && !calm.matches;
    this.board.show(frame, acted ? this.frames[this.turn] : null, this.#turnMs);
    this.turn = this.scrub.value = this.querySelector("[data-turn]").textContent = turn;
    // The life lines grow with the game, so that they don't give the ending away.
    this.querySelector(".timeline svg").style.clipPath = `inset(0 ${100 - (100 * turn) / this.last}% 0 0)`;
    this.querySelectorAll("[data-seat]").forEach((row, seat) => {
      const life = row.querySelector(".life");
      fillHearts(life, frame[seat].life);
      life.ariaLabel = `${life.dataset.label}: ${frame[seat].life}`;
      row.querySelector("[data-says]").textContent = frame[seat].says;
    });
    this.#lightPath();
    this.#showOutcome();
  }

  #follow(seat) {
    for (const button of this.querySelectorAll("[data-follow]")) button.ariaPressed = button.dataset.follow === seat;
    for (const mind of this.querySelectorAll("[data-mind]")) mind.hidden = mind.dataset.mind !== seat;
    this.#lightPath();
  }

  #lightPath() {
    const mind = this.querySelector("[data-mind]:not([hidden])");
    if (!mind) return;
    const { path = [], why = [], stored = [] } = this.frames[this.turn][mind.dataset.mind];
    mind.classList.toggle("deciding", path.length > 0);
    for (const part of mind.querySelectorAll("[data-card], [data-to]")) {
      part.classList.toggle("lit", path.includes(Number(part.dataset.card ?? part.dataset.to)));
    }
    const line = mind.querySelector("[data-why]");
    line.replaceChildren(
      ...why.map(([branch, words]) => chip({ yes: "ok", no: "error", then: "info" }[branch], words)),
    );
    if (stored.length) line.append(chip("warning", `${line.dataset.stored} ${stored.join(" ")}`));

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
