// Text that is being typed. It is sent after a pause, and is never dropped without a question if the core refuses it.

import { Refusal } from "./client.js";
import { byId, fill, withCode } from "./dom.js";
import { choose } from "./notices.js";
import { Debouncer } from "./timing.js";

const DISCARD = "Discard it";

/** Dispatches `discard` when the user gives up refused text, which the view must then replace. */
export class Typing extends EventTarget {
  #pause = new Debouncer(350);
  /** @type {Promise<unknown> | null} */
  #sending = null;
  /** The fields whose text was refused, each with the reason. @type {Map<HTMLElement, string>} */
  #refused = new Map();

  /** Whether the core has all that was typed. */
  get isSettled() {
    return !this.#pause.isPending && !this.#sending && this.#refused.size === 0;
  }

  /**
   * @param {HTMLElement} field
   * @param {() => Promise<unknown>} send
   */
  schedule(field, send) {
    this.#pause.schedule(() => {
      const sending = this.#send(field, send).finally(() => this.#sending === sending && (this.#sending = null));
      this.#sending = sending;
    });
  }

  flush() {
    this.#pause.flush();
  }

  /** @param {HTMLElement} field */
  isRefused(field) {
    return this.#refused.has(field);
  }

  /** Sends what is waiting. Returns `false` if some text was refused, and the user wants to keep it. */
  async settle() {
    this.flush();
    await this.#sending;
    if (this.#refused.size === 0) return true;
    const reasons = [...this.#refused.values()].join(" ");
    if ((await choose("What you typed is not in the pack", reasons, [DISCARD, "Go back to it"])) !== DISCARD)
      return false;
    for (const field of [...this.#refused.keys()]) this.#mark(field, null);
    this.dispatchEvent(new Event("discard"));
    return true;
  }

  /**
   * @param {HTMLElement} field
   * @param {() => Promise<unknown>} send
   */
  async #send(field, send) {
    try {
      await send();
      this.#mark(field, null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#mark(field, error.message);
    }
  }

  /**
   * @param {HTMLElement} field
   * @param {string | null} reason
   */
  #mark(field, reason) {
    if (reason === null) this.#refused.delete(field);
    else this.#refused.set(field, reason);
    field.ariaInvalid = reason === null ? null : "true";
    const [first] = this.#refused.values();
    fill(byId("refused"), ...withCode(first ? `What you typed is not in the pack. ${first}` : ""));
    byId("refused").hidden = !first;
  }
}
