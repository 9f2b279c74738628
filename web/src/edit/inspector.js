// The editor's panel: the texts of the level and the pack, the stored moves, and the place of the level.

import { copy } from "../clipboard.js";
import { byId, element, fill, iconButton, onClick } from "../dom.js";
import { toast } from "../notices.js";
import { movesAndPushes } from "../wording.js";

/** @import { App } from "../app.js" */
/** @import { EditorState, Change, Field, StoredMoves } from "../protocol.js" */

/** @typedef {(change: Change | ((level: number) => Change), gesture?: unknown) => Promise<unknown>} MakeChange */

/** @type {Field[]} */
const FIELDS = ["title", "author", "notes"];

/**
 * @param {"level" | "pack"} owner
 * @param {Field} field
 */
function fieldOf(owner, field) {
  return /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId(`${owner}-${field}`));
}

export class Inspector {
  #app;
  #change;
  #position = byId("level-position", HTMLInputElement);

  /**
   * @param {App} app
   * @param {MakeChange} change
   */
  constructor(app, change) {
    this.#app = app;
    this.#change = change;
    for (const field of FIELDS) {
      this.#bind(fieldOf("level", field), (text) => ({ kind: "describe", field, text }));
      this.#bind(fieldOf("pack", field), (text) => ({ kind: "describePack", field, text }));
    }
    onClick("new-level", () => this.#changeLevels({ kind: "addLevel" }));
    onClick("duplicate-level", () => this.#changeLevels({ kind: "duplicateLevel" }));
    onClick("delete-level", async () => {
      if (await this.#changeLevels({ kind: "deleteLevel" })) toast("Deleted the level. Undo brings it back.");
    });
    onClick("move-earlier", () => this.#moveTo((level) => level - 1));
    onClick("move-later", () => this.#moveTo((level) => level + 1));
    this.#position.addEventListener("change", () => {
      const number = Math.trunc(this.#position.valueAsNumber);
      this.#moveTo((level) => (number ? number - 1 : level));
    });
  }

  /**
   * @param {EditorState} state
   * @param {boolean} isAnotherLevel
   */
  show({ pack, level, texts, moveLists }, isAnotherLevel) {
    for (const field of FIELDS) {
      for (const [input, value] of /** @type {const} */ ([
        [fieldOf("level", field), texts[field]],
        [fieldOf("pack", field), pack.texts[field]],
      ])) {
        // What is being typed is ahead of the core.
        const isAhead = this.#app.typing.isRefused(input) || (!isAnotherLevel && input === document.activeElement);
        if (!isAhead) input.value = value;
        input.disabled = pack.readOnly !== null || pack.isUnread;
      }
    }
    fieldOf("level", "author").placeholder = pack.texts.author;
    this.#position.max = String(pack.levelCount);
    this.#position.valueAsNumber = level + 1;
    byId("move-earlier", HTMLButtonElement).disabled = level === 0;
    byId("move-later", HTMLButtonElement).disabled = level + 1 === pack.levelCount;
    byId("delete-level", HTMLButtonElement).disabled = pack.levelCount === 1;
    fill(byId("move-lists"), ...moveLists.slice(0, 50).map((list, index) => this.#item(list, index)));
  }

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} input
   * @param {(text: string) => Change} changeTo
   */
  #bind(input, changeTo) {
    // All that is typed in one visit to a field is one step of undo.
    let visit = {};
    input.addEventListener("focus", () => (visit = {}));
    input.addEventListener("input", () => {
      const change = changeTo(input.value);
      const gesture = visit;
      this.#app.typing.schedule(input, () => this.#change(change, gesture));
    });
    input.addEventListener("blur", () => this.#app.typing.flush());
  }

  /** @param {(level: number) => number} target */
  #moveTo(target) {
    const last = this.#app.pack.levelCount - 1;
    return this.#change((level) => ({ kind: "moveLevel", to: Math.max(0, Math.min(target(level), last)) }));
  }

  /**
   * Makes a change that leads to another level, and gives the keys to its board.
   * @param {Change} change
   */
  async #changeLevels(change) {
    if (!(await this.#app.typing.settle())) return false;
    await this.#change(change);
    byId("edit-board").focus({ preventScroll: true });
    byId("edit").scrollTop = 0;
    return true;
  }

  /**
   * @param {StoredMoves} list
   * @param {number} index
   */
  #item({ title, isSolution, isInSideFile, solution }, index) {
    const moves = solution?.lurd;
    const state = isSolution ? "does not win" : "a saved game";
    const remove = iconButton("delete", "Remove these moves", () => {
      // Until the answer comes, the indices of the other lists are not to be trusted.
      byId("move-lists").inert = true;
      this.#change({ kind: "removeMoveList", index }).finally(() => (byId("move-lists").inert = false));
    });
    return element(
      "li",
      "",
      element(
        "span",
        "",
        solution ? movesAndPushes(solution) : `${title || "Untitled"} (${state})`,
        isInSideFile && ", in a side file",
      ),
      moves && iconButton("play", "Watch these moves", () => this.#app.go({ view: "play" }, { moves, isTest: true })),
      moves && iconButton("copy", "Copy these moves", async () => (await copy(moves)) && toast("Copied the moves.")),
      !isInSideFile && remove,
    );
  }
}
