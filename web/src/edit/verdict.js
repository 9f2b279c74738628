// Whether the level in the editor can be won, worked out in the background.

import { byId, element, fill, icon, onClick, withCode } from "../dom.js";
import { announce } from "../notices.js";
import { Debouncer } from "../timing.js";
import { movesAndPushes } from "../wording.js";

/** @import { App } from "../app.js" */
/** @import { EditorState, Change, SearchResult, Task } from "../protocol.js" */

export class Verdict {
  #app;
  #store;
  #watch = onClick("watch-proof", () => this.#app.go({ view: "play" }, { moves: this.#moves, isTest: true }));
  #longer = onClick("search-longer", () => this.#task && this.#search({ ...this.#task, isLong: true }));
  #pause = new Debouncer(200);
  #searching = new AbortController();
  /** The search that is running, or whose result is shown. @type {Task | null} */
  #task = null;
  #moves = "";

  /**
   * @param {App} app
   * @param {(change: Change) => unknown} change
   */
  constructor(app, change) {
    this.#app = app;
    this.#store = onClick("store-proof", () => change({ kind: "addSolution", moves: this.#moves }));
  }

  /** @param {EditorState} state */
  show({ task, moveLists, rows, findings }) {
    if (task && task.rows.join() === this.#task?.rows.join()) return;
    this.stop();
    this.#task = task;
    const stored = moveLists.find(({ solution }) => solution)?.solution;
    if (stored) {
      this.#say("is-good", "check", `Proved by a stored solution: ${movesAndPushes(stored)}.`);
      this.#moves = stored.lurd;
      this.#watch.hidden = false;
    } else if (task) {
      this.#say("", "clock", "Can it be won? Searching…");
      this.#pause.schedule(() => this.#search(task));
    } else if (rows.length === 0 && findings.length === 0) {
      this.#say("", "hint", "Draw walls, boxes, as many goals, and a player.");
    } else {
      const first = findings.find(({ isError }) => isError)?.message ?? "it cannot be played yet";
      this.#say("is-error", "error", `To be mended: ${first}.`);
    }
  }

  stop() {
    this.#task = null;
    this.#pause.cancel();
    this.#searching.abort();
  }

  /** @param {Task} task */
  async #search(task) {
    this.#say("", "clock", "Can it be won? Searching…");
    this.#searching = new AbortController();
    const result = await this.#app.client.search(task, this.#searching.signal);
    if (result) this.#showResult(result, task);
  }

  /**
   * @param {SearchResult} result
   * @param {Task} task
   */
  #showResult(result, task) {
    if (result.kind === "solved") {
      this.#say("is-good", "check", `It can be won: ${movesAndPushes(result.solution)}.`);
      this.#moves = result.solution.lurd;
      this.#store.hidden = this.#app.pack.readOnly !== null;
      this.#watch.hidden = false;
    } else if (result.kind === "unknown") {
      this.#say("is-warning", "warning", `Not known whether it can be won: ${result.reason}.`);
      this.#longer.hidden = !result.isOutOfTime || task.isLong;
    } else {
      this.#say("is-error", "error", "It cannot be won: every sequence of pushes was tried.");
    }
    announce(byId("verdict").textContent);
  }

  /**
   * @param {string} tone
   * @param {string} picture
   * @param {string} text
   */
  #say(tone, picture, text) {
    byId("verdict").className = `verdict ${tone}`;
    fill(byId("verdict"), icon(picture), element("span", "", ...withCode(text)));
    for (const button of [this.#store, this.#watch, this.#longer]) button.hidden = true;
  }
}
