// Pointers on a board. Zooming and scrolling are the same in every view; what one pointer does is up to the view.

/** @import { BoardView } from "./board-view.js" */

/**
 * One pointer, from when it is put down.
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} [end]
 * @property {() => void} [cancel] A second finger has come, or the browser has taken the pointer.
 */

/**
 * @param {BoardView} board
 * @param {(event: PointerEvent) => Drag | null} begin
 * @param {(event: WheelEvent) => void} onWheel Called unless the wheel zooms.
 */
export function trackPointers(board, begin, onWheel) {
  const { canvas } = board;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {Drag | null} */
  let drag = null;
  /** The size that a pinch asks for, which the whole pixels of a cell only follow. */
  let pinchedCell = 0;

  canvas.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    drag?.cancel?.();
    pinchedCell = board.camera.cell;
    if (pointers.size > 1) drag = null;
    else drag = event.button === 1 ? panning(board, event) : begin(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (!other) return drag?.move(event);
    pinchedCell *= distance(event, other) / distance(before, other);
    const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    if (Math.abs(pinchedCell - board.camera.cell) >= 1) board.zoom(Math.round(pinchedCell) / board.camera.cell, middle);
    board.pan((event.clientX - before.clientX) / 2, (event.clientY - before.clientY) / 2);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointerup") drag?.end?.(event);
      else drag?.cancel?.();
      drag = null;
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) board.zoom(2 ** (-Math.max(-60, Math.min(event.deltaY, 60)) / 200), event);
    else onWheel(event);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/**
 * @param {BoardView} board
 * @param {PointerEvent} start
 * @returns {Drag}
 */
export function panning(board, start) {
  let last = start;
  return {
    move(event) {
      board.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
export function distance(a, b) {
  return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
}
