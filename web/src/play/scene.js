// What is drawn over the ground of a game, and its movement. A new position is never kept waiting for the last one.

import { isSame } from "../board/geometry.js";

/** @import { BoardView } from "../board/board-view.js" */
/** @import { GameState, Point } from "../protocol.js" */

/** In milliseconds. */
const STEP_TIME = 70;
const LONGEST_TRAIL_TIME = 700;
/** The first frame shows this much of a step already, however soon it comes. */
const HEAD_START = 0.3;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Scene {
  /** @type {GameState | null} */
  state = null;
  /** The box that was picked, where it can go, and the cell that it is held over. @type {{ from: Point, targets: Point[], over?: Point } | null} */
  picked = null;
  /** @type {{ from: Point, direction: string } | null} */
  hint = null;
  /** @type {Point[] | null} */
  deadlock = null;
  #board;
  #facing = "";
  #began = 0;
  #stepTime = STEP_TIME;

  /** @param {BoardView} board */
  constructor(board) {
    this.#board = board;
    board.overlay = () => this.#draw();
  }

  /**
   * @param {GameState | null} state
   * @param {number} stepTime
   */
  show(state, stepTime = STEP_TIME) {
    if (state?.id !== this.state?.id || state?.moves === 0) this.#facing = "";
    this.state = state;
    this.#began = performance.now();
    this.#stepTime = Math.min(stepTime, LONGEST_TRAIL_TIME / Math.max(1, state?.trail.length ?? 1));
    this.#board.draw();
  }

  /** @param {Point} point */
  hasBoxAt({ row, column }) {
    const { width } = this.#board.area;
    return column >= 0 && column < width && !!this.state?.boxes.includes(row * width + column);
  }

  /** @param {Point} point */
  isTarget(point) {
    return !!this.picked?.targets.some((target) => isSame(target, point));
  }

  /** Returns whether something is still moving. */
  #draw() {
    const { state, picked, hint } = this;
    const board = this.#board;
    if (!state) return false;
    const { width } = board.area;
    const elapsed = reducedMotion.matches ? Infinity : (performance.now() - this.#began) / this.#stepTime + HEAD_START;
    const [step, ...later] = state.trail.slice(Math.min(Math.floor(elapsed), state.trail.length));
    this.#facing = (step ?? state.trail.at(-1))?.facing ?? this.#facing;

    // The boxes are taken back from where they end to where this step leaves them.
    const boxes = new Set(state.boxes);
    for (const { movedBox } of later.reverse()) {
      if (movedBox && boxes.delete(movedBox[1].row * width + movedBox[1].column))
        boxes.add(movedBox[0].row * width + movedBox[0].column);
    }
    if (step?.movedBox) boxes.delete(step.movedBox[1].row * width + step.movedBox[1].column);
    for (const index of boxes) this.#drawBox({ row: Math.floor(index / width), column: index % width });
    if (step?.movedBox) board.drawTile("box", between(...step.movedBox, elapsed % 1));

    if (!step && board.symbolAt(state.player) === ".") board.drawTile("goalUnderPlayer", state.player);
    board.drawTile(`player ${this.#facing}`.trim(), step ? between(step.from, step.to, elapsed % 1) : state.player);
    if (step) return true;

    this.deadlock?.forEach((point) => board.drawTile("deadlock", point));
    if (hint) board.drawTile(`arrow ${hint.direction}`, hint.from);
    picked?.targets.forEach((point) => board.drawTile("target", point));
    if (picked) board.drawTile("picked", picked.from);
    if (picked?.over && this.isTarget(picked.over)) this.#drawBox(picked.over);
    return false;
  }

  /** @param {Point} point */
  #drawBox(point) {
    this.#board.drawTile(this.#board.symbolAt(point) === "." ? "placedBox" : "box", point);
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
function between(from, to, share) {
  return { row: from.row + (to.row - from.row) * share, column: from.column + (to.column - from.column) * share };
}
