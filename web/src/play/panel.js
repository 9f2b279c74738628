// The words around a game: its counts, its status line, and its solutions.

import { button, byId, element, fill, icon, withCode } from "../dom.js";
import { announce } from "../notices.js";
import { describeBoard, movesAndPushes, place } from "../wording.js";

/** @import { Child } from "../dom.js" */
/** @import { GameState, Solution, Texts } from "../protocol.js" */

/**
 * @param {string} text
 * @param {Child} [action]
 */
export function showStatus(text, action) {
  byId("play-status").className = "status";
  fill(byId("play-status"), text && element("span", "", ...withCode(text)), action);
  if (text) announce(text);
}

/**
 * @param {string} text
 * @param {Child} [action]
 */
export function showProblem(text, action) {
  showStatus(text, action);
  byId("play-status").classList.add("is-error");
  byId("play-status").prepend(icon("error"));
}

/** @param {Texts} texts */
export function showAbout({ author, notes }) {
  byId("play-about").hidden = !author && !notes;
  byId("play-author").textContent = author && `By ${author}`;
  byId("play-notes").textContent = notes;
}

/** @param {GameState | null} state */
export function showCounts(state) {
  byId("moves").textContent = String(state?.moves ?? 0);
  byId("pushes").textContent = String(state?.pushes ?? 0);
  byId("on-goals").textContent = `${state?.boxesOnGoals ?? 0}/${state?.boxes.length ?? 0}`;
}

/**
 * @param {string} id
 * @param {Solution[]} solutions
 * @param {(moves: string) => unknown} watch
 */
export function showSolutions(id, solutions, watch) {
  const item = (/** @type {Solution} */ solution) =>
    element(
      "li",
      "",
      element("span", "", movesAndPushes(solution)),
      button("Watch", () => watch(solution.lurd)),
    );
  fill(byId(id), ...solutions.slice(0, 50).map(item));
}

/**
 * The last action, for a screen reader.
 * @param {GameState} state
 */
export function describeMove({ trail, player, boxesOnGoals, boxes, moves }) {
  const moved = trail.findLast(({ movedBox }) => movedBox)?.movedBox?.[1];
  const push = moved ? ` Box at ${place(moved)}; ${boxesOnGoals} of ${boxes.length} on goals.` : "";
  return `Move ${moves}: you are at ${place(player)}.${push}`;
}

/**
 * The position in words, for a screen reader.
 * @param {string[]} ground
 * @param {GameState | null} state
 */
export function showDescription(ground, state) {
  const width = ground[0]?.length ?? 0;
  const rows = ground.map((row) => [...row]);
  /**
   * @param {number} row
   * @param {number} column
   * @param {string} symbols Off a goal, and on one.
   */
  const put = (row, column, symbols) => rows[row]?.splice(column, 1, symbols.charAt(Number(rows[row][column] === ".")));
  state?.boxes.forEach((index) => put(Math.floor(index / width), index % width, "$*"));
  if (state) put(state.player.row, state.player.column, "@+");
  byId("play-rows").textContent = describeBoard(rows.map((row) => row.join("")));
}
