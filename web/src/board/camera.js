// Which part of the plane a canvas shows. All lengths are in the pixels of the screen, and whole, so tiles are sharp.

/** @import { Point, Selection } from "../protocol.js" */

/** In CSS pixels. */
const LARGEST_FITTED_CELL = 72;
const LARGEST_CELL = 160;

export class Camera {
  width = 0;
  height = 0;
  /** The side of a cell. */
  cell = 32;
  /** Where the top left of row 0, column 0 is. */
  x = 0;
  y = 0;

  /**
   * Shows all of `area` in the middle, unless its cells would be smaller than `smallest` CSS pixels.
   * @param {Selection} area
   * @param {number} smallest
   */
  fit({ corner, width, height }, smallest) {
    const padding = 16 * devicePixelRatio;
    const fitting = Math.min((this.width - padding) / width, (this.height - padding) / height);
    this.cell = Math.floor(
      Math.max(Math.min(fitting, LARGEST_FITTED_CELL * devicePixelRatio), smallest * devicePixelRatio, 1),
    );
    this.centre(corner.row + height / 2, corner.column + width / 2);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  centre(row, column) {
    this.x = Math.round(this.width / 2 - column * this.cell);
    this.y = Math.round(this.height / 2 - row * this.cell);
  }

  /**
   * Changes the size of a cell, around a place that stays where it is.
   * @param {number} cell
   * @param {number} x
   * @param {number} y
   */
  zoomTo(cell, x, y) {
    const size = Math.round(Math.max(1, Math.min(cell, LARGEST_CELL * devicePixelRatio)));
    this.x = Math.round(x - ((x - this.x) * size) / this.cell);
    this.y = Math.round(y - ((y - this.y) * size) / this.cell);
    this.cell = size;
  }

  /**
   * Scrolls no further than keeps some of `area` in sight.
   * @param {Selection} area
   */
  clampTo({ corner, width, height }) {
    const clamp = (
      /** @type {number} */ offset,
      /** @type {number} */ first,
      /** @type {number} */ count,
      /** @type {number} */ length,
    ) =>
      Math.round(
        Math.max(length / 4 - (first + count) * this.cell, Math.min(offset, (3 * length) / 4 - first * this.cell)),
      );
    this.x = clamp(this.x, corner.column, width, this.width);
    this.y = clamp(this.y, corner.row, height, this.height);
  }

  /** @param {Selection} area */
  shows({ corner, width, height }) {
    const left = this.x + corner.column * this.cell;
    const top = this.y + corner.row * this.cell;
    return left >= 0 && top >= 0 && left + width * this.cell <= this.width && top + height * this.cell <= this.height;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  pointAt(x, y) {
    return { row: Math.floor((y - this.y) / this.cell), column: Math.floor((x - this.x) / this.cell) };
  }
}
