// Rating levels.

import { element } from "../dom.js";
import { counted, levelName } from "../wording.js";
import { item, remark, sentences } from "./items.js";

/** @import { Measures, Rating } from "../protocol.js" */
/** @import { Run } from "./run.js" */
/** @import { Tool } from "./tools-view.js" */

/** @type {[keyof Measures, string][]} */
const MEASURES = [
  ["moves", "Moves"],
  ["pushes", "Pushes"],
  ["detour", "Detour"],
  ["boxChanges", "Box changes"],
  ["forwardPositions", "Forward"],
  ["backwardPositions", "Backward"],
  ["work", "Work"],
];

/** @type {Tool} */
export async function rate(run) {
  run.begin("Rating");
  const rated = await rateLevels(run, run.isWholePack);
  const missing = rated.filter(({ rating }) => rating.difficulty === null).length;
  const summary = sentences(
    run.isStopped && "Stopped.",
    `Rated ${counted(rated.length - missing, "level")}.`,
    missing > 0 && `No rating for ${counted(missing, "level")}.`,
  );
  const items = rated.map(({ level, title, rating }) => ratingItem.bind(null, level, title, rating));
  return { tone: run.isStopped || missing > 0 ? "warning" : "good", summary, items };
}

/**
 * Each rating is kept as it comes, so a run that was stopped goes on from there the next time.
 * @param {Run} run
 * @param {boolean} isWholePack
 */
export async function rateLevels(run, isWholePack) {
  /** @type {{ level: number, title: string, rating: Omit<Rating, "board"> }[]} */
  const rated = [];
  for await (const { level, title, result } of run.levels({ kind: "rate" }, isWholePack)) {
    if (result.kind === "rate") {
      await run.app.client.ask({ type: "keepRating", pack: run.pack.id, rating: result.rating });
      run.app.emit("ratings");
      rated.push({ level, title, rating: result.rating });
    } else if (result.kind === "failed") {
      rated.push({ level, title, rating: { difficulty: null, measures: null, reason: result.reason } });
    }
  }
  return rated;
}

/**
 * @param {number} level
 * @param {string} title
 * @param {Omit<Rating, "board">} rating
 */
export function ratingItem(level, title, { difficulty, measures, reason }) {
  const meter = Object.assign(element("meter", ""), { max: 100, value: difficulty ?? 0, ariaHidden: "true" });
  const entries = MEASURES.map(([key, name]) =>
    element("div", "", element("dt", "", name), element("dd", "", measures?.[key].toLocaleString("en"))),
  );
  return item(
    measures ? "good" : "warning",
    levelName(level, title),
    difficulty !== null && element("p", "difficulty", `Difficulty ${difficulty.toFixed(1)}`, meter),
    measures && element("dl", "measures", ...entries),
    reason && remark(`not solved: ${reason}`),
  );
}
