// Points and rectangles of the plane that boards lie on.

/** @import { Point, Selection } from "../protocol.js" */

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function plus(a, b) {
  return { row: a.row + b.row, column: a.column + b.column };
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function minus(a, b) {
  return { row: a.row - b.row, column: a.column - b.column };
}

/**
 * @param {Point | null | undefined} a
 * @param {Point | null | undefined} b
 */
export function isSame(a, b) {
  return !!a && !!b && a.row === b.row && a.column === b.column;
}

/**
 * The smallest rectangle with both points in it.
 * @param {Point} a
 * @param {Point} b
 * @returns {Selection}
 */
export function spanning(a, b) {
  const corner = { row: Math.min(a.row, b.row), column: Math.min(a.column, b.column) };
  return { corner, width: Math.abs(a.column - b.column) + 1, height: Math.abs(a.row - b.row) + 1 };
}

/**
 * @param {Selection} area
 * @param {number} margin
 * @returns {Selection}
 */
export function grown({ corner, width, height }, margin) {
  return {
    corner: plus(corner, { row: -margin, column: -margin }),
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
}

/**
 * @param {Selection} area
 * @param {Point} point
 */
export function contains({ corner, width, height }, point) {
  const { row, column } = minus(point, corner);
  return row >= 0 && row < height && column >= 0 && column < width;
}

/**
 * The points of a straight line after `from`, up to `to`.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function lineTo(from, to) {
  const { row, column } = minus(to, from);
  const length = Math.max(Math.abs(row), Math.abs(column));
  const share = (/** @type {number} */ distance, /** @type {number} */ index) =>
    Math.round((distance * (index + 1)) / length);
  return Array.from({ length }, (_, index) => plus(from, { row: share(row, index), column: share(column, index) }));
}
