// Playing with a mouse or a finger.

import { isSame } from "../board/geometry.js";
import { distance, panning, trackPointers } from "../board/gestures.js";

/** @import { BoardView } from "../board/board-view.js" */
/** @import { Drag } from "../board/gestures.js" */
/** @import { Action, Point } from "../protocol.js" */
/** @import { Scene } from "./scene.js" */

/** In CSS pixels. */
const SWIPE = 22;
/** A finger that goes on makes one more step for each such stretch. */
const FURTHER_SWIPE = 110;
const CLICK_SLOP = 6;
/** What a touchpad scrolls for one step of undo. One notch of a wheel is more. */
const WHEEL_STEP = 40;

/**
 * @typedef {object} Controls
 * @property {(action: Action) => unknown} act
 * @property {(letter: string) => void} step
 * @property {(point: Point | null) => unknown} pick
 * @property {() => boolean} isWatching
 */

/**
 * @param {BoardView} board
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function setUpPointer(board, scene, controls) {
  /** @param {Point} point */
  const click = (point) => {
    const from = scene.picked?.from;
    if (isSame(from, point)) controls.pick(null);
    else if (scene.hasBoxAt(point)) controls.pick(point);
    else if (!"-x.".includes(board.symbolAt(point) ?? "#")) controls.pick(null);
    else controls.act(from ? { kind: "push", from, to: point } : { kind: "walk", to: point });
  };

  /**
   * @param {Point} from
   * @returns {Drag}
   */
  const dragBox = (from) => {
    const wasPicked = isSame(scene.picked?.from, from);
    if (!wasPicked) controls.pick(from);
    return {
      move(event) {
        if (scene.picked) scene.picked.over = board.pointAt(event);
        board.draw();
      },
      end(event) {
        const to = board.pointAt(event);
        if (!isSame(from, to)) controls.act({ kind: "push", from, to });
        else if (wasPicked) controls.pick(null);
      },
    };
  };

  /**
   * @param {PointerEvent} start
   * @returns {Drag}
   */
  const swipeOrTap = (start) => {
    let last = start;
    return {
      move(event) {
        if (distance(last, event) < (last === start ? SWIPE : FURTHER_SWIPE)) return;
        const right = event.clientX - last.clientX;
        const down = event.clientY - last.clientY;
        if (Math.abs(right) > Math.abs(down)) controls.step(right > 0 ? "r" : "l");
        else controls.step(down > 0 ? "d" : "u");
        last = event;
      },
      end: () => last === start && click(board.pointAt(start)),
    };
  };

  /**
   * @param {PointerEvent} start
   * @returns {Drag}
   */
  const scrollOrClick = (start) => {
    const pan = panning(board, start);
    let isScrolling = false;
    return {
      move(event) {
        isScrolling ||= distance(start, event) > CLICK_SLOP && !board.camera.shows(board.area);
        if (isScrolling) pan.move(event);
      },
      end: (event) => isScrolling || click(board.pointAt(event)),
    };
  };

  /** @param {PointerEvent} event */
  const begin = (event) => {
    const point = board.pointAt(event);
    if (controls.isWatching()) return panning(board, event);
    if (event.button !== 0) {
      controls.pick(null);
      return null;
    }
    // A finger drags only a box that it has picked, so that a swipe may begin anywhere.
    if (event.pointerType === "touch") return isSame(scene.picked?.from, point) ? dragBox(point) : swipeOrTap(event);
    return scene.hasBoxAt(point) ? dragBox(point) : scrollOrClick(event);
  };

  let scrolled = 0;
  trackPointers(board, begin, ({ deltaY, deltaMode }) => {
    scrolled += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL_STEP;
    if (Math.abs(scrolled) < WHEEL_STEP) return;
    controls.act({ kind: scrolled < 0 ? "undo" : "redo" });
    scrolled = 0;
  });
  board.canvas.addEventListener("pointermove", (event) => {
    const point = board.pointAt(event);
    board.canvas.style.cursor = scene.hasBoxAt(point) || scene.isTarget(point) ? "pointer" : "";
  });
}
