// Small pieces of English that several views share.

/** @import { Point } from "./protocol.js" */

/**
 * `1 box`, `2 boxes`, `1,000 levels`.
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  const ending = number === 1 ? "" : /(x|sh)$/.test(noun) ? "es" : "s";
  return `${number.toLocaleString("en")} ${noun}${ending}`;
}

/** @param {{ moves: number, pushes: number }} counts */
export function movesAndPushes({ moves, pushes }) {
  return `${counted(moves, "move")}, ${counted(pushes, "push")}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Point} point */
export function place({ row, column }) {
  return `row ${row + 1}, column ${column + 1}`;
}

/**
 * @param {number} index
 * @param {string} title
 */
export function levelName(index, title) {
  return title && title.replace(/^level\s*/i, "") !== String(index + 1)
    ? `${index + 1}. ${title}`
    : `Level ${index + 1}`;
}

/** @type {Record<string, string>} */
const CELL_NAMES = {
  "#": "wall",
  ".": "goal",
  $: "box",
  "*": "box on goal",
  "@": "player",
  "+": "player on goal",
  "?": "unreadable cell",
};

/** @param {string | undefined} symbol */
export function cellName(symbol) {
  return CELL_NAMES[symbol ?? ""] ?? "floor";
}

/**
 * A board in words, for a screen reader.
 * @param {string[]} rows
 */
export function describeBoard(rows) {
  const width = rows[0]?.length ?? 0;
  const size = `${counted(rows.length, "row")}, ${counted(width, "column")}.`;
  if (rows.length * width > 1000) return size;
  /** @param {string} row */
  const runs = (row) => row.replaceAll(/[ x]/g, "-").match(/(.)\1*/g) ?? [];
  /** @param {string} run */
  const words = (run) => (run.length > 1 ? `${run.length} ${cellName(run[0])}` : cellName(run));
  return [size, ...rows.map((row, index) => `Row ${index + 1}: ${runs(row).map(words).join(", ")}.`)].join(" ");
}
