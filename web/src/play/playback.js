// The solution player: a slider, a speed, and a clock that moves the slider.

import { byId, fill, icon, onClick } from "../dom.js";
import { LatestOnly } from "../timing.js";

/** @import { GameState } from "../protocol.js" */

export class Playback {
  isPlaying = false;
  #bar = byId("playback");
  #slider = byId("playback-position", HTMLInputElement);
  #speed = byId("playback-speed", HTMLSelectElement);
  #toggle = onClick("playback-toggle", () => this.toggle());
  #seeking = new LatestOnly();
  #seek;
  #frame = 0;

  /** @param {(count: number) => Promise<unknown>} seek */
  constructor(seek) {
    this.#seek = seek;
    this.#slider.addEventListener("input", () => this.stepBy(0));
    onClick("playback-back", () => this.stepBy(-1));
    onClick("playback-forward", () => this.stepBy(1));
  }

  get isOpen() {
    return !this.#bar.hidden;
  }

  /** The milliseconds that one move takes. */
  get stepTime() {
    return 1000 / Number(this.#speed.value);
  }

  /** @param {GameState} state */
  open({ length }) {
    this.#bar.hidden = false;
    this.#slider.max = String(length);
    this.#slider.value = "0";
    this.#setPlaying(true);
  }

  close() {
    this.#bar.hidden = true;
    this.#setPlaying(false);
  }

  toggle() {
    if (!this.isPlaying && this.#slider.value === this.#slider.max) this.#moveTo(0);
    this.#setPlaying(!this.isPlaying);
  }

  /** @param {number} moves */
  stepBy(moves) {
    this.#setPlaying(false);
    this.#moveTo(this.#slider.valueAsNumber + moves);
  }

  /** @param {number} count */
  #moveTo(count) {
    this.#slider.valueAsNumber = Math.max(0, Math.min(count, Number(this.#slider.max)));
    this.#seeking.run(async () => this.isOpen && this.#seek(this.#slider.valueAsNumber));
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    fill(this.#toggle, icon(isPlaying ? "pause" : "play"));
    this.#toggle.ariaLabel = isPlaying ? "Pause" : "Play the solution";
    cancelAnimationFrame(this.#frame);
    let last = performance.now();
    const tick = () => {
      // A tab that was hidden goes on where it was.
      last = Math.max(last, performance.now() - 1000);
      const moves = Math.floor((performance.now() - last) / this.stepTime);
      last += moves * this.stepTime;
      if (moves > 0) this.#moveTo(this.#slider.valueAsNumber + moves);
      if (this.#slider.value === this.#slider.max) this.#setPlaying(false);
      else this.#frame = requestAnimationFrame(tick);
    };
    if (isPlaying) this.#frame = requestAnimationFrame(tick);
  }
}
