// The selected part of the board. While it floats, it can be moved and turned without erasing what it passes over.

import { plus } from "../board/geometry.js";
import { copy } from "../clipboard.js";
import { toast } from "../notices.js";

/** @import { App } from "../app.js" */
/** @import { Change, EditorState, Orientation, Point, Selection } from "../protocol.js" */

/**
 * A part that has been lifted or pasted. It is the gesture of the changes that place it.
 * @typedef {object} Floating
 * @property {(corner: Point, orientation: Orientation) => Change} placedAt
 * @property {Orientation} orientation
 */

/** @type {Orientation} */
export const UPRIGHT = { mirrors: false, turns: 0 };

export class Selector {
  /** @type {Selection | null} */
  selection = null;
  /** @type {Floating | null} */
  #floating = null;
  #app;
  #change;
  #onSelect;

  /**
   * @param {App} app
   * @param {(change: Change, gesture?: unknown) => Promise<EditorState>} change
   * @param {() => void} onSelect
   */
  constructor(app, change, onSelect) {
    this.#app = app;
    this.#change = change;
    this.#onSelect = onSelect;
  }

  /** @param {Selection | null} selection */
  select(selection) {
    this.selection = selection;
    this.#floating = null;
    this.#onSelect();
  }

  /**
   * Leaves a floating part where it is, unless `gesture` is the one that moves it.
   * @param {unknown} gesture
   */
  noteChange(gesture) {
    if (gesture !== this.#floating) this.#floating = null;
  }

  /**
   * @param {Point} corner
   * @param {boolean} copies Whether the original stays, if the part does not float yet.
   */
  async moveTo(corner, copies = false) {
    if (this.selection) await this.#place(this.#lift(this.selection, copies), { ...this.selection, corner });
  }

  async duplicate() {
    if (!this.selection) return;
    this.#floating = null;
    await this.moveTo(plus(this.selection.corner, { row: 1, column: 1 }), true);
    toast("Move the copy to its place. It erases nothing on the way.");
  }

  /**
   * @param {string} text
   * @param {Point | null} at
   */
  async paste(text, at) {
    /** @type {Floating} */
    const floating = {
      placedAt: (at, orientation) => ({ kind: "paste", text, at, orientation }),
      orientation: UPRIGHT,
    };
    const { selection } = await this.#change({ kind: "paste", text, at, orientation: UPRIGHT }, floating);
    this.select(selection);
    if (selection) this.#floating = floating;
  }

  /**
   * Turns or mirrors the selection around its centre or, without one, the level.
   * @param {boolean} mirrors
   * @param {number} turns
   */
  async transform(mirrors, turns) {
    if (!this.selection) return void (await this.#change({ kind: "transform", orientation: { mirrors, turns } }));
    const floating = this.#lift(this.selection, false);
    const before = floating.orientation;
    // A mirror reverses the turns that were made before it.
    floating.orientation = {
      mirrors: before.mirrors !== mirrors,
      turns: (turns + (mirrors ? 4 - before.turns : before.turns)) % 4,
    };
    const { corner, width, height } = this.selection;
    const shift = Math.trunc((height - width) / 2);
    const onItsSide = { corner: plus(corner, { row: shift, column: -shift }), width: height, height: width };
    await this.#place(floating, turns % 2 ? onItsSide : this.selection);
  }

  async clear() {
    if (this.selection) await this.#change({ kind: "clear", selection: this.selection });
  }

  /** Copies the selection or, without one, the level. Returns whether that worked. */
  async copy() {
    const { selection } = this;
    const { pack, level, client } = this.#app;
    const { text, losses } = await client.ask({ type: "copy", pack: pack.id, level, selection });
    const isCopied = await copy(text);
    if (isCopied) toast(`Copied the ${selection ? "selection" : "level"}${losses ? `, without ${losses}` : ""}.`);
    return isCopied;
  }

  /**
   * @param {Selection} selection
   * @param {boolean} copies
   */
  #lift(selection, copies) {
    /** @type {Floating["placedAt"]} */
    const placedAt = (to, orientation) => ({ kind: "moveSelection", selection, to, orientation, copies });
    return (this.#floating ??= { placedAt, orientation: UPRIGHT });
  }

  /**
   * @param {Floating} floating
   * @param {Selection} selection
   */
  #place(floating, selection) {
    this.selection = selection;
    this.#onSelect();
    return this.#change(floating.placedAt(selection.corner, floating.orientation), floating);
  }
}
