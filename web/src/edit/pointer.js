// Painting, selecting and moving with a mouse or a finger.

import { contains, isSame, lineTo, minus, plus, spanning } from "../board/geometry.js";
import { trackPointers } from "../board/gestures.js";
import { LatestOnly } from "../timing.js";

/** @import { BoardView } from "../board/board-view.js" */
/** @import { Drag } from "../board/gestures.js" */
/** @import { Brush, Change, Point } from "../protocol.js" */
/** @import { Selector } from "./selector.js" */

/** @typedef {Brush | "select"} Tool */

/**
 * @typedef {object} Controls
 * @property {() => Tool} tool
 * @property {(change: Change, gesture: unknown) => Promise<unknown>} change
 * @property {(point: Point | null) => void} hover
 * @property {(isDragging: boolean) => void} setDragging
 */

/**
 * @param {BoardView} board
 * @param {Selector} selector
 * @param {Controls} controls
 */
export function setUpPointer(board, selector, controls) {
  /**
   * @param {Brush} brush
   * @param {PointerEvent} start
   * @returns {Drag}
   */
  const paint = (brush, start) => {
    let last = board.pointAt(start);
    const stroke = [last];
    const sending = new LatestOnly();
    let isSent = false;
    const send = () => {
      isSent = true;
      return controls.change({ kind: "paint", brush, stroke: [...stroke] }, stroke);
    };
    selector.select(null);
    // A first finger may be the start of a pinch.
    if (start.pointerType !== "touch") send();
    return {
      move(event) {
        const point = board.pointAt(event);
        if (isSame(point, last)) return;
        stroke.push(...lineTo(last, point));
        last = point;
        sending.run(send);
      },
      end: () => sending.finish(isSent ? null : send),
      cancel() {
        stroke.length = 0;
        if (isSent) sending.finish(send);
      },
    };
  };

  /**
   * @param {PointerEvent} start
   * @returns {Drag}
   */
  const select = (start) => {
    const from = board.pointAt(start);
    const { selection } = selector;
    if (selection && contains(selection, from)) {
      const sending = new LatestOnly();
      return {
        move(event) {
          const corner = plus(selection.corner, minus(board.pointAt(event), from));
          sending.run(
            async () =>
              isSame(corner, selector.selection?.corner) || selector.moveTo(corner, start.ctrlKey || start.altKey),
          );
        },
        end: () => sending.finish(null),
      };
    }
    // A click beside a selection only lets go of it.
    selector.select(selection ? null : spanning(from, from));
    return {
      move(event) {
        const to = board.pointAt(event);
        if (selector.selection || !isSame(from, to)) selector.select(spanning(from, to));
      },
    };
  };

  /**
   * @param {PointerEvent} event
   * @returns {Drag}
   */
  const begin = (event) => {
    const tool = event.button === 2 ? "eraser" : controls.tool();
    const drag = tool === "select" ? select(event) : paint(tool, event);
    controls.setDragging(true);
    return {
      move: drag.move,
      end(event) {
        drag.end?.(event);
        controls.setDragging(false);
      },
      cancel() {
        drag.cancel?.();
        controls.setDragging(false);
      },
    };
  };

  trackPointers(board, begin, ({ deltaX, deltaY }) => board.pan(-deltaX, -deltaY));
  board.canvas.addEventListener("pointermove", (event) =>
    controls.hover(event.pointerType === "touch" ? null : board.pointAt(event)),
  );
  board.canvas.addEventListener("pointerleave", () => controls.hover(null));
}
