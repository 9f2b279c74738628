// Still pictures of a board: with one colour to a cell, or with its tiles.

import { palette, plainColor } from "./palette.js";
import { LAYERS, contextOf, drawTiles } from "./tiles.js";

/** @import { Point } from "../protocol.js" */

/** In the pixels of a canvas. */
const PICTURE_SIDE = 640;
const SMALLEST_TILE = 12;

/**
 * Draws the rows with their top left at the context's origin. Runs of one symbol are drawn at once.
 * @param {CanvasRenderingContext2D} context
 * @param {string[]} rows
 * @param {number} size The pixels of one cell.
 */
export function drawPlain(context, rows, size) {
  rows.forEach((symbols, row) => {
    for (const { 0: run, index } of symbols.matchAll(/(.)\1*/g)) {
      const color = plainColor(run.charAt(0));
      if (!color) continue;
      context.fillStyle = color;
      context.fillRect(index * size, row * size, run.length * size, size);
    }
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} rows
 * @param {number} width In CSS pixels.
 * @param {number} height
 */
export function drawPreview(canvas, rows, width, height) {
  const scale = Math.max(2, Math.ceil(devicePixelRatio));
  canvas.width = width * scale;
  canvas.height = height * scale;
  const columns = rows[0]?.length ?? 0;
  const size = Math.floor(Math.min(canvas.width / columns, canvas.height / rows.length, 8 * scale));
  const context = contextOf(canvas);
  context.translate((canvas.width - columns * size) >> 1, (canvas.height - rows.length * size) >> 1);
  drawPlain(context, rows, size);
}

/**
 * A whole board with some cells marked, for the style sheet to scale.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} rows
 * @param {Point[]} marked
 */
export function drawPicture(canvas, rows, marked) {
  const columns = rows[0]?.length ?? 0;
  const size = Math.max(1, Math.floor(PICTURE_SIDE / Math.max(columns, rows.length, 8)));
  canvas.width = columns * size;
  canvas.height = rows.length * size;
  const context = contextOf(canvas);
  const tile = (/** @type {string[]} */ names) => drawTiles(document.createElement("canvas"), names, size);
  if (size < SMALLEST_TILE) {
    drawPlain(context, rows, size);
    context.fillStyle = palette().error;
    marked.forEach(({ row, column }) => context.fillRect(column * size - 2, row * size - 2, size + 4, size + 4));
    return;
  }
  const tiles = new Map(Object.entries(LAYERS).map(([symbol, names]) => [symbol, tile(names)]));
  rows.forEach((symbols, row) => {
    [...symbols].forEach((symbol, column) => {
      const picture = tiles.get(symbol);
      if (picture) context.drawImage(picture, column * size, row * size);
    });
  });
  const mark = tile(["difference"]);
  marked.forEach(({ row, column }) => context.drawImage(mark, column * size, row * size));
}
