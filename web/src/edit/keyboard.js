// Editing by keys: a cursor on the board, and the shortcuts.

import { minus, plus, spanning } from "../board/geometry.js";
import { announce } from "../notices.js";
import { cellName, counted, place } from "../wording.js";
import { UPRIGHT } from "./selector.js";

/** @import { BoardView } from "../board/board-view.js" */
/** @import { Change, Point } from "../protocol.js" */
/** @import { Tool } from "./pointer.js" */
/** @import { Selector } from "./selector.js" */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowUp: { row: -1, column: 0 },
  ArrowRight: { row: 0, column: 1 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
};

/**
 * @typedef {object} Controls
 * @property {() => Tool} tool
 * @property {(change: Change) => Promise<unknown>} change
 * @property {(point: Point) => string} findingsAt
 */

export class Cursor {
  point = { row: 0, column: 0 };
  /** It appears with the first key, and goes with the next click. */
  isShown = false;
  #board;
  #selector;
  #controls;
  /** Where the selection that Shift draws began. @type {Point | null} */
  #anchor = null;
  /** Typing may be ahead of the board that is shown. */
  #leftmostTyped = Infinity;

  /**
   * @param {BoardView} board
   * @param {Selector} selector
   * @param {Controls} controls
   */
  constructor(board, selector, controls) {
    this.#board = board;
    this.#selector = selector;
    this.#controls = controls;
    board.canvas.addEventListener("pointerdown", (event) => this.reset(board.pointAt(event)));
  }

  /** @param {Point} point */
  reset(point) {
    this.point = point;
    this.isShown = false;
    this.#leftmostTyped = Infinity;
    this.#anchor = null;
  }

  /**
   * Returns whether it used the key.
   * @param {KeyboardEvent} event
   */
  onKey({ key, shiftKey }) {
    const step = ARROWS[key];
    const { change, tool } = this.#controls;
    const brush = tool();
    if (step) {
      this.#onArrow(step, shiftKey);
    } else if (key.length === 1 && "#$.@*+-_ ".includes(key)) {
      change({ kind: "paste", text: key === " " ? "-" : key, at: this.point, orientation: UPRIGHT });
      this.#leftmostTyped = Math.min(this.#leftmostTyped, this.point.column);
      this.#moveTo(plus(this.point, { row: 0, column: 1 }));
    } else if (key === "Enter" && brush !== "select") {
      change({ kind: "paint", brush, stroke: [this.point] });
      this.#moveTo(this.point);
    } else if (key === "Enter") {
      this.#selector.select(this.#selector.selection ? null : spanning(this.point, this.point));
    } else if ((key === "Delete" || key === "Backspace") && this.#selector.selection) {
      this.#selector.clear();
    } else if (key === "Delete" || key === "Backspace") {
      this.#moveTo(plus(this.point, { row: 0, column: key === "Backspace" ? -1 : 0 }));
      change({ kind: "paint", brush: "eraser", stroke: [this.point] });
    } else if (key === "Home") {
      const { corner, width } = this.#board.area;
      const column = Math.min(width > 0 ? corner.column : this.point.column, this.#leftmostTyped);
      this.#moveTo({ row: this.point.row, column });
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {Point} step
   * @param {boolean} selects
   */
  #onArrow(step, selects) {
    const { selection } = this.#selector;
    if (selection && !selects) {
      this.#anchor = null;
      this.point = plus(selection.corner, step);
      this.#selector.moveTo(this.point);
      this.#board.reveal(this.point);
      return;
    }
    const anchor = selects ? ((selection && this.#anchor) ?? this.point) : null;
    this.#moveTo(plus(this.point, step));
    if (!anchor) return;
    this.#anchor = anchor;
    const { width, height } = spanning(anchor, this.point);
    this.#selector.select(spanning(anchor, this.point));
    announce(`Selected ${counted(height, "row")}, ${counted(width, "column")}.`);
  }

  /** @param {Point} point */
  #moveTo(point) {
    this.point = point;
    this.isShown = true;
    this.#selector.select(null);
    this.#board.reveal(point);
    const where = place(minus(point, this.#board.area.corner));
    announce(`${where}: ${cellName(this.#board.symbolAt(point))}. ${this.#controls.findingsAt(point)}`);
  }
}
