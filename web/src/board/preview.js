// A board with one colour to a cell.

import { plainColor } from "./palette.js";
import { contextOf } from "./tiles.js";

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
