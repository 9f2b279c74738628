// The tiles, as shapes in a square of 32 units. Each is drawn anew for each size, so it is always sharp.

import { palette } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Context */

const UNITS = 32;

/** @type {Record<string, [number, number]>} */
export const OFFSETS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };

/**
 * @param {Context} context
 * @param {string} color
 * @param {[left: number, top: number, width: number, height: number]} bounds
 * @param {number} radius
 */
function block(context, color, bounds, radius) {
  context.fillStyle = color;
  context.beginPath();
  context.roundRect(...bounds, radius);
  context.fill();
}

/**
 * @param {Context} context
 * @param {string} color
 * @param {number} radius
 */
function disc(context, color, radius, x = 16, y = 16) {
  block(context, color, [x - radius, y - radius, 2 * radius, 2 * radius], radius);
}

/**
 * @param {Context} context
 * @param {string} color
 * @param {number} width
 * @param {string} path In the syntax of SVG.
 */
function line(context, color, width, path) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.lineCap = "round";
  context.lineJoin = "round";
  context.stroke(new Path2D(path));
}

/** @param {number} radius */
function circle(radius) {
  return `M${16 - radius} 16a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/**
 * @param {Context} context
 * @param {string} edge
 * @param {string} face
 */
function crate(context, edge, face) {
  block(context, palette().shadow, [2.5, 4, 27, 27], 4.5);
  block(context, edge, [2.5, 2.5, 27, 27], 4.5);
  block(context, face, [4, 4, 24, 24], 3.2);
}

/**
 * @param {Context} context
 * @param {string} facing
 */
function player(context, facing) {
  const colors = palette();
  const [down, right] = OFFSETS[facing] ?? [0, 0];
  disc(context, colors.shadow, 11.5, 16, 17.5);
  disc(context, colors.playerEdge, 11.5);
  disc(context, colors.player, 10.2);
  const x = 16 + 2 * right;
  const y = 14 + 1.6 * down;
  for (const side of [-3.8, 3.8]) {
    disc(context, "#fff", 3, x + side, y);
    disc(context, "#16203a", 1.5, x + side + right, y + down);
  }
  line(context, "#fff", 1.2, `M${x - 2.6} ${y + 5.4}q2.6 2 5.2 0`);
}

/** @type {Record<string, (context: Context) => void>} */
const TILES = {
  floor(context) {
    block(context, palette().floorLine, [0, 0, 32, 32], 0);
    block(context, palette().floor, [0.4, 0.4, 31.2, 31.2], 1.5);
  },
  wall(context) {
    const { mortar, wall, wallTop } = palette();
    block(context, mortar, [0, 0, 32, 32], 0);
    for (const [left, top] of /** @type {const} */ ([
      [0, 0],
      [16, 0],
      [-8, 16],
      [8, 16],
      [24, 16],
    ])) {
      block(context, wallTop, [left + 0.6, top + 0.6, 14.8, 14.8], 2);
      block(context, wall, [left + 0.6, top + 2, 14.8, 13.4], 2);
    }
  },
  goal(context) {
    disc(context, palette().goalWash, 7.5);
    line(context, palette().goal, 2.2, circle(7.5));
    disc(context, palette().goal, 2.4);
  },
  goalUnderPlayer: (context) => line(context, palette().goal, 2.2, circle(14.2)),
  dead: (context) => line(context, palette().dead, 1.4, "M13 13l6 6M19 13l-6 6"),
  box(context) {
    const { box, boxEdge } = palette();
    crate(context, boxEdge, box);
    line(context, boxEdge, 1.3, "M8 8h16v16H8zM8 13.3h16M8 18.7h16");
  },
  placedBox(context) {
    crate(context, palette().placedEdge, palette().placed);
    line(context, "#fff", 3, "M10 16.5l4.3 4.3L22.5 11.5");
  },
  deadlock(context) {
    line(context, "#fff", 6, "M10 10l12 12M22 10L10 22");
    line(context, "#c43227", 3.5, "M10 10l12 12M22 10L10 22");
  },
  unknown(context) {
    block(context, "#c43227", [3, 3, 26, 26], 4);
    line(context, "#fff", 2.8, "M11.5 12.5a4.5 4.5 0 1 1 6.5 4q-2 1-2 3M16 24v.1");
  },
  target: (context) => disc(context, palette().accent, 3.6),
  picked: (context) => line(context, palette().accent, 2.4, "M1.3 9V1.3H9M23 1.3h7.7V9M30.7 23v7.7H23M9 30.7H1.3V23"),
  difference(context) {
    line(context, "#fff", 5.5, "M3 3h26v26H3z");
    line(context, "#c43227", 3.2, "M3 3h26v26H3z");
  },
  error(context) {
    line(context, palette().error, 2.2, "M1.2 1.2h29.6v29.6H1.2z");
    disc(context, "#fff", 7, 25, 7);
    disc(context, "#c43227", 6, 25, 7);
    line(context, "#fff", 1.7, "M22.7 4.7l4.6 4.6M27.3 4.7l-4.6 4.6");
  },
  warning(context) {
    context.setLineDash([3, 4]);
    line(context, palette().warning, 2.2, "M1.2 1.2h29.6v29.6H1.2z");
    context.setLineDash([]);
    line(context, "#f2c566", 6, "M25 4l3.5 6.5h-7z");
    line(context, "#3a2a00", 1.6, "M25 4.5V8M25 10.8v.1");
  },
  player: (context) => player(context, ""),
};

for (const [direction, [down, right]] of Object.entries(OFFSETS)) {
  TILES[`player ${direction}`] = (context) => player(context, direction);
  TILES[`arrow ${direction}`] = (context) => {
    context.transform(right, down, -down, right, 16, 16);
    line(context, "#fff", 7, "M-7 0H7M1 -6l6 6-6 6");
    line(context, "#2558b8", 3.5, "M-7 0H7M1 -6l6 6-6 6");
  };
}

/** The tiles of each symbol of the core's rows, from the bottom up. @type {Record<string, string[]>} */
export const LAYERS = {
  "#": ["wall"],
  "-": ["floor"],
  x: ["floor", "dead"],
  ".": ["floor", "goal"],
  $: ["floor", "box"],
  "*": ["floor", "placedBox"],
  "@": ["floor", "player"],
  "+": ["floor", "goalUnderPlayer", "player"],
  "?": ["floor", "unknown"],
};

/**
 * Draws tiles over each other, to fill a square canvas of `size` pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} names
 * @param {number} size
 */
export function drawTiles(canvas, names, size) {
  canvas.width = size;
  canvas.height = size;
  const context = contextOf(canvas);
  for (const name of names) {
    context.setTransform(size / UNITS, 0, 0, size / UNITS, 0, 0);
    TILES[name]?.(context);
  }
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {Context} */ (canvas.getContext("2d"));
}
