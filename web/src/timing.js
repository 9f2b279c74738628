// Work that waits for a pause, or for its turn.

/** Runs the latest of its actions once no new one has come for a while. */
export class Debouncer {
  /** @type {(() => unknown) | null} */
  #action = null;
  #timer = 0;
  #delay;

  /** @param {number} delay In milliseconds. */
  constructor(delay) {
    this.#delay = delay;
  }

  get isPending() {
    return this.#action !== null;
  }

  /** @param {() => unknown} action */
  schedule(action) {
    this.cancel();
    this.#action = action;
    this.#timer = window.setTimeout(() => this.flush(), this.#delay);
  }

  /** Runs the waiting action now. */
  flush() {
    const action = this.#action;
    this.cancel();
    action?.();
  }

  cancel() {
    window.clearTimeout(this.#timer);
    this.#action = null;
  }
}

/** Runs one action at a time. Of those that come meanwhile, only the latest follows. */
export class LatestOnly {
  /** @type {(() => Promise<unknown>) | null} */
  #next = null;
  isBusy = false;

  /** @param {() => Promise<unknown>} action */
  run(action) {
    if (this.isBusy) {
      this.#next = action;
      return;
    }
    this.isBusy = true;
    action().finally(() => {
      const next = this.#next;
      this.isBusy = false;
      this.#next = null;
      if (next) this.run(next);
    });
  }

  /**
   * Starts the waiting action now, or `last` in its place, so that nothing that the user does next gets ahead of it.
   * @param {(() => Promise<unknown>) | null} last
   */
  finish(last) {
    const action = last ?? this.#next;
    this.#next = null;
    action?.();
  }
}
