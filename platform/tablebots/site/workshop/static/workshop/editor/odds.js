// The odds beside the editor.

import { call, retryIfLost } from "../../site/network.js";
import { showOdds } from "../../site/odds_bar.js";
import { setup } from "./tree.js";

const { words } = setup;
const PAUSE_MS = 150;
const BUSY_MS = 1500;
const { lang } = document.documentElement;
const points = new Intl.NumberFormat(lang, { signDisplay: "always" });
const whole = new Intl.NumberFormat(lang, { style: "percent" });
const SLACK = 1e-9;
// As `kit.bars.in_a_hundred`: 0 only for never, and 100 only for always.
const inAHundred = (chance) => Math.min(Math.max(Math.round(100 * chance), chance > SLACK), 100 - (chance < 1 - SLACK));
const percent = (chance) => whole.format(inAHundred(chance) / 100);

// Follows the edits with one request at a time, and shows only the answer for the cards now on the table.
export class Odds {
  constructor(panel, score) {
    Object.assign(this, { panel, score, known: new Map(), again: () => this.#update() });
  }

  // `program` is null while the tree has gaps. A change is shown against the program before it.
  follow(program, before) {
    const [key, previous] = [program, before].map((tree) => tree && JSON.stringify(tree));
    if (key === this.key && previous === this.previous) return;
    Object.assign(this, { key, previous });
    this.#draw(program ? words.working : words.fillGaps);
    this.#updateIn(PAUSE_MS);
  }

  #updateIn(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.again, ms);
  }

  async #update() {
    const key = this.key && [this.key, this.previous].find((wanted) => wanted && !this.known.has(wanted));
    if (this.asking) return;
    if (!key) return retryIfLost(this.again);
    this.asking = true;
    const answer = await call("POST", setup.urls.practice, { program: JSON.parse(key) });
    this.asking = false;
    retryIfLost(this.again, answer.trouble === "busy" ? null : answer);
    if (!answer.ok) {
      if (this.key) this.#draw(answer.detail);
      if (answer.body?.code === "simulator-busy") this.#updateIn(BUSY_MS);
      return;
    }
    this.known.set(key, answer.body);
    if (this.key) this.#draw(words.working);
    this.#update();
  }

  #draw(excuse) {
    const [now, before] = [this.key, this.previous].map((key) => this.known.get(key));
    this.panel.querySelector("[data-note]").textContent = now ? (now.exact ? words.exact : words.estimate) : excuse;
    this.score.querySelector("b").textContent = now ? percent(now.trial) : "–";
    const gain = now && before ? inAHundred(now.trial) - inAHundred(before.trial) : 0;
    Object.assign(this.score.querySelector(".badge"), {
      hidden: !gain,
      textContent: points.format(gain),
      className: `badge ${gain > 0 ? "ok" : "error"}`,
    });
    this.panel.querySelectorAll("[data-opponent]").forEach((row) => {
      const odds = now && [...now.guards, ...now.matchups].find(({ name }) => name === row.dataset.opponent);
      row.querySelector("[data-win]").textContent = odds ? percent(odds.wins[0]) : "–";
      showOdds(row.querySelector(".odds-bar"), odds && { win: odds.wins[0], draw: odds.draw, loss: odds.wins[1] });
    });
  }
}
