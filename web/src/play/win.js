// What a win offers: its moves to copy or to store, and the way on.

import { copy } from "../clipboard.js";
import { byId, fill, icon, onClick } from "../dom.js";
import { save } from "../files/saving.js";
import { announce, toast } from "../notices.js";
import { movesAndPushes } from "../wording.js";

/** @import { App } from "../app.js" */
/** @import { GameState, Solution } from "../protocol.js" */

export class WinCard {
  #app;
  #card = byId("win");
  #store = onClick("win-store", () => this.#storeMoves());
  #next = onClick("win-next", () => (this.#isTest ? this.#app.go({ view: "edit" }) : this.#app.goToNeighbour(1)));
  #moves = "";
  #isTest = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onClick("win-copy", async () => (await copy(this.#moves)) && toast("Copied the moves."));
  }

  /**
   * @param {GameState | null} state The card is hidden unless this is won.
   * @param {Solution[]} stored
   * @param {boolean} isTest
   */
  show(state, stored, isTest) {
    const wasHidden = this.#card.hidden;
    const hadFocus = this.#card.contains(document.activeElement);
    this.#card.hidden = !state?.win;
    if (!state?.win && hadFocus) byId("play-board").focus({ preventScroll: true });
    if (!state?.win || (!wasHidden && state.win.lurd === this.#moves)) return;

    this.#moves = state.win.lurd;
    this.#isTest = isTest;
    const text = `${movesAndPushes(state)}.${state.win.isNewBest ? " Your new best!" : ""}`;
    byId("win-text").textContent = text;
    announce(`Solved in ${text}`);
    this.#showStored(stored.some(({ lurd }) => lurd === this.#moves));
    this.#store.hidden = this.#app.pack.readOnly !== null;
    this.#next.textContent = isTest ? "Back to the editor" : "Next level";
    this.#next.hidden = !isTest && !this.#app.neighbour(1);
    this.#next.focus({ preventScroll: true });
  }

  /** @param {boolean} isStored */
  #showStored(isStored) {
    this.#store.disabled = isStored;
    fill(this.#store, icon(isStored ? "check" : "save"), isStored ? "Stored" : "Store");
  }

  async #storeMoves() {
    const app = this.#app;
    // Saving must not take other changes along.
    const savesAtOnce = app.pack.hasFile && !app.pack.isChanged;
    await app.edit({ kind: "addSolution", moves: this.#moves });
    this.#showStored(true);
    (this.#next.hidden ? byId("play-board") : this.#next).focus();
    if (savesAtOnce) await save(app);
  }
}
