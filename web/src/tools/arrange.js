// Sorting the pack, and tidying its boards.

import { Refusal } from "../client.js";
import { byId } from "../dom.js";
import { rateLevels } from "./rate.js";

/** @import { Order } from "../protocol.js" */
/** @import { Tool } from "./tools-view.js" */

/** @type {Tool} */
export async function sort(run) {
  if (run.pack.readOnly) throw new Refusal(run.pack.readOnly);
  const order = /** @type {Order} */ (byId("sort-order", HTMLSelectElement).value);
  run.begin(`Sorting by ${order}`);
  const counts = [];
  if (order === "difficulty") await rateLevels(run, true);
  if (order === "moves" || order === "pushes") {
    for await (const { result } of run.levels({ kind: "count", by: order }, true)) {
      counts.push(result.kind === "count" ? result.count : null);
    }
  }
  if (run.isStopped) return { tone: "warning", summary: "Stopped. The order is as it was." };
  return { tone: "good", summary: await run.change({ kind: "sort", order, counts }) };
}

/** @type {Tool} */
export async function tidy(run) {
  const removesWalls = byId("tidy-walls", HTMLInputElement).checked;
  const fillsFloor = byId("tidy-floor", HTMLInputElement).checked;
  if (!removesWalls && !fillsFloor) throw new Refusal("Choose the walls, the floor, or both.");
  run.begin("Tidying");
  const summary = await run.change({ kind: "tidy", removesWalls, fillsFloor, isWholePack: run.isWholePack });
  return { tone: "good", summary };
}
