// Taking solutions from a mail or a file.

import { Refusal } from "../client.js";
import { byId, element } from "../dom.js";
import { readPicked, toBase64 } from "../files/bytes.js";
import { counted, levelName, movesAndPushes } from "../wording.js";
import { item, remark, sentences } from "./items.js";

/** @import { ImportedList, SentFile } from "../protocol.js" */
/** @import { Tool } from "./tools-view.js" */

/** There is one source: the text or the file, whichever was given last. */
export function setUpImport() {
  const text = byId("import-text", HTMLTextAreaElement);
  const picker = byId("import-file", HTMLInputElement);
  text.addEventListener("input", () => (picker.value = ""));
  picker.addEventListener("change", () => picker.value && (text.value = ""));
}

/** @param {string} text */
export function pasteSolutions(text) {
  byId("import-file", HTMLInputElement).value = "";
  Object.assign(byId("import-text", HTMLTextAreaElement), { value: text }).focus();
}

/** @type {Tool} */
export async function importSolutions(run) {
  run.begin("Importing solutions");
  const source = await chosenSource(run.app.library.maxFileBytes);
  const sender = byId("import-sender", HTMLInputElement).value.trim() || null;
  const puzzles = await run.app.client.ask({ type: "puzzles", pack: run.pack.id });
  const result = await run.job({ kind: "import", puzzles, source, sender });
  if (result?.kind === "failed") throw new Refusal(`Nothing was imported: ${result.reason}.`);
  if (result?.kind !== "import") return { tone: "warning", summary: "Stopped. Nothing was imported." };
  const { lists, solutions, warnings } = result;
  if (lists.length === 0) return { tone: "warning", summary: sentences("Found no moves.", ...warnings) };

  const outcomes = lists.map(({ outcome }) => outcome);
  const wins = outcomes.filter((outcome) => outcome.kind === "wins");
  const bests = wins.filter(({ newBest }) => newBest.length > 0).length;
  const known = wins.filter(({ isNew }) => !isNew).length;
  const failed = outcomes.filter(({ kind }) => kind === "winsNothing").length;
  const skipped = outcomes.length - wins.length - failed;
  const { isRefused, text } = await run.store(solutions, "new solution");
  const summary = sentences(
    text,
    bests > 0 && `${counted(bests, "new best")}.`,
    known > 0 && `${counted(known, "list")} already in the pack.`,
    skipped > 0 && `${counted(skipped, "list")} skipped.`,
    failed > 0 && `${counted(failed, "list")} won nothing.`,
    ...warnings,
  );
  const tone = isRefused ? "error" : failed + warnings.length > 0 ? "warning" : "good";
  return { tone, summary, items: lists.map((list) => () => listItem(list)) };
}

/**
 * @param {number} maxBytes
 * @returns {Promise<SentFile>}
 */
async function chosenSource(maxBytes) {
  const [file] = byId("import-file", HTMLInputElement).files ?? [];
  if (file) return { name: file.name, bytes: await readPicked(file, maxBytes), encoding: null };
  const text = byId("import-text", HTMLTextAreaElement).value;
  if (!text.trim()) throw new Refusal("Paste a text with moves in it, or choose a file.");
  return { name: "the text", bytes: await toBase64(new File([text], "The text")), encoding: "utf-8" };
}

/** @param {ImportedList} list */
function listItem({ line, outcome }) {
  const where = element("p", "where", `Line ${line}`);
  if (outcome.kind === "skipped") return item("warning", "Skipped", remark(outcome.reason), where);
  if (outcome.kind === "winsNothing") return item("error", "Wins nothing", remark(outcome.reason), where);
  const { level, title, isNew, newBest } = outcome;
  const heading = newBest.length > 0 ? `New best in ${newBest.join(" and ")}` : isNew ? "New" : "Known";
  const counts = element("p", "", `${levelName(level, title)}: ${movesAndPushes(outcome)}`);
  return item(isNew ? "good" : "plain", heading, counts, where);
}
