// The search for similar levels, within the pack and against other files.

import { drawPicture } from "../board/preview.js";
import { Refusal } from "../client.js";
import { button, byId, element, fill } from "../dom.js";
import { readPicked } from "../files/bytes.js";
import { counted, describeBoard, levelName, place } from "../wording.js";
import { item, remark, sentences } from "./items.js";

/** @import { App } from "../app.js" */
/** @import { ComparedLevel, Point, SimilarPair } from "../protocol.js" */
/** @import { Tool } from "./tools-view.js" */

const MAX_SPOKEN_DIFFERENCES = 20;

function chosenPacks() {
  const boxes = [...byId("compare-packs").querySelectorAll("input")];
  return boxes.filter(({ checked }) => checked).map(({ value }) => value);
}

/**
 * Offers the other open packs to compare with.
 * @param {App} app
 */
export function showOtherPacks(app) {
  const chosen = chosenPacks();
  const choices = app.library.packs
    .filter(({ id }) => id !== app.pack.id)
    .map(({ id, name }) => {
      const box = Object.assign(element("input", ""), { type: "checkbox", value: id, checked: chosen.includes(id) });
      return element("label", "choice", box, name);
    });
  fill(byId("compare-packs"), ...choices);
  byId("compare-open").hidden = choices.length === 0;
}

/** @type {Tool} */
export async function compare(run) {
  const { client, library } = run.app;
  run.begin("Looking for similar levels");
  const references = [];
  for (const pack of chosenPacks()) references.push((await client.ask({ type: "snapshot", pack })).file);
  for (const file of byId("compare-files", HTMLInputElement).files ?? []) {
    references.push({ name: file.name, bytes: await readPicked(file, library.maxFileBytes), encoding: null });
  }
  const pack = await client.ask({ type: "snapshot", pack: run.pack.id });
  const minSimilarity = byId("compare-least", HTMLInputElement).valueAsNumber;
  const result = await run.job({ kind: "compare", pack, references, minSimilarity });
  if (result?.kind === "failed") throw new Refusal(`The levels were not compared: ${result.reason}.`);
  if (result?.kind !== "compare") return { tone: "warning", summary: "Stopped before the levels were compared." };
  const { pairs, warnings } = result;
  const found = pairs.length > 0 ? counted(pairs.length, "similar level") : "no similar level";
  const against = references.length > 0 ? `and against ${counted(references.length, "other file")}` : "alone";
  return {
    tone: pairs.length + warnings.length > 0 ? "warning" : "good",
    summary: sentences(`Found ${found}, within the pack ${against}.`, ...warnings),
    items: pairs.map((pair) => () => pairItem(run.app, pair)),
  };
}

/**
 * @param {App} app
 * @param {SimilarPair} pair
 */
function pairItem(app, { message, own, closest, differences }) {
  const editButton = (/** @type {ComparedLevel} */ { file, level }) =>
    file === null && button(`Edit level ${level + 1}`, () => app.go({ level, view: "edit" }));
  return item(
    "warning",
    levelName(own.level, own.title),
    remark(message),
    element("div", "side-by-side", figure(own, differences), figure(closest, differences)),
    element("div", "row", editButton(own), editButton(closest)),
  );
}

/**
 * @param {ComparedLevel} compared
 * @param {Point[]} differences
 */
function figure({ file, level, title, rows }, differences) {
  const canvas = element("canvas", "");
  drawPicture(canvas, rows, differences);
  canvas.role = "img";
  const spoken = differences.slice(0, MAX_SPOKEN_DIFFERENCES).map(place).join("; ");
  canvas.ariaLabel = sentences(describeBoard(rows), spoken && `It differs at ${spoken}.`);
  const caption = element("figcaption", "", levelName(level, title), file !== null && ` in ${file}`);
  return element("figure", "", canvas, caption);
}
