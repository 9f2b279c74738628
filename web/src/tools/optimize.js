// Making solutions shorter.

import { copy } from "../clipboard.js";
import { button, byId, element } from "../dom.js";
import { toast } from "../notices.js";
import { counted, levelName, movesAndPushes } from "../wording.js";
import { item, remark, sentences } from "./items.js";

/** @import { App } from "../app.js" */
/** @import { Metric, Optimized } from "../protocol.js" */
/** @import { Tool } from "./tools-view.js" */

/** @type {Tool} */
export async function optimize(run) {
  const by = byId("optimize-pushes", HTMLInputElement).checked ? "pushes" : "moves";
  const isLong = byId("optimize-long", HTMLInputElement).checked;
  run.begin(`Optimizing ${by}`);
  const items = [];
  const solutions = [];
  let proved = 0;
  let unsolved = 0;
  for await (const { level, title, result } of run.levels({ kind: "optimize", by, isLong })) {
    if (result.kind === "optimize") {
      if (result.isBetter) solutions.push({ level, lurd: result.after.lurd, title: null });
      if (result.isProved) proved++;
      items.push(() => optimizedItem(run.app, level, title, result, by));
    } else if (result.kind === "failed") {
      unsolved++;
      items.push(() => item("warning", levelName(level, title), remark(`not solved: ${result.reason}`)));
    }
  }
  const stopped = run.isStopped && `Stopped after ${counted(items.length, "level")}.`;
  const { isRefused, text } = await run.store(solutions, "better solution");
  const summary = sentences(
    stopped,
    text,
    proved > 0 && `Proved the fewest ${by} in ${counted(proved, "level")}.`,
    unsolved > 0 && `Could not solve ${counted(unsolved, "level")}.`,
  );
  return { tone: isRefused ? "error" : stopped || unsolved > 0 ? "warning" : "good", summary, items };
}

/**
 * @param {App} app
 * @param {number} level
 * @param {string} title
 * @param {Optimized} optimized
 * @param {Metric} by
 */
function optimizedItem(app, level, title, { before, after, isBetter, isProved, lowerBound }, by) {
  const counts = isBetter
    ? `Before: ${before ? movesAndPushes(before) : "no solution"}. After: ${movesAndPushes(after)}.`
    : `Nothing better than the stored ${movesAndPushes(after)}.`;
  const bound = lowerBound ? `; every solution needs at least ${lowerBound.toLocaleString("en")}` : "";
  return item(
    isBetter ? "good" : "plain",
    levelName(level, title),
    element("p", "", counts),
    remark(isProved ? `Proved to have the fewest ${by}.` : `Not proved to have the fewest ${by}${bound}.`),
    element(
      "div",
      "row",
      button("Watch", () => app.go({ level, view: "play" }, { moves: after.lurd })),
      button("Copy moves", async () => (await copy(after.lurd)) && toast("Copied the moves.")),
    ),
  );
}
