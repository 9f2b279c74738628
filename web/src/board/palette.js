// The colours of the board. Its tiles differ in form too, so nothing depends on these.

import { isDark } from "../theme.js";

const LIGHT = {
  floor: "#fffdf8",
  floorLine: "#ebe5d7",
  grid: "#e2ddd0",
  wall: "#667085",
  wallTop: "#7a859b",
  mortar: "#454d5e",
  goal: "#23855a",
  goalWash: "#dff2e7",
  box: "#eab45f",
  boxEdge: "#94611f",
  placed: "#35a06e",
  placedEdge: "#17593b",
  player: "#2f6bdb",
  playerEdge: "#1b4291",
  dead: "#c9a79f",
  accent: "#2558b8",
  error: "#c43227",
  warning: "#a86a00",
  shadow: "#0000002a",
};

/** @type {typeof LIGHT} */
const DARK = {
  ...LIGHT,
  floor: "#232834",
  floorLine: "#2d3341",
  grid: "#232834",
  wall: "#59637a",
  wallTop: "#6b768f",
  mortar: "#394052",
  goal: "#5fd39a",
  goalWash: "#223d36",
  box: "#e0a851",
  boxEdge: "#85561a",
  player: "#5b94f7",
  playerEdge: "#2552a8",
  dead: "#7c5c60",
  accent: "#9cc0ff",
  error: "#ff7a6e",
  warning: "#f2c566",
  shadow: "#00000055",
};

export function palette() {
  return isDark() ? DARK : LIGHT;
}

/**
 * The one colour of a cell that is too small for its tile, or `undefined` outside the level.
 * @param {string} symbol
 */
export function plainColor(symbol) {
  const colors = palette();
  switch (symbol) {
    case "#":
      return colors.wall;
    case "-":
    case "x":
      return isDark() ? colors.floorLine : "#f1ece0";
    case ".":
      return colors.goal;
    case "$":
      return colors.box;
    case "*":
      return colors.placedEdge;
    case "@":
    case "+":
      return colors.player;
    case "?":
      return colors.error;
    default:
      return undefined;
  }
}
