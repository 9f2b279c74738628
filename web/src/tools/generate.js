// Making a pack of new levels.

import { byId } from "../dom.js";
import { toBase64 } from "../files/bytes.js";
import { counted } from "../wording.js";
import { sentences } from "./items.js";

/** @import { NewLevel } from "../protocol.js" */
/** @import { Tool } from "./tools-view.js" */

const SEEDS = 1_000_000;

/** @param {string} name */
function numberIn(name) {
  const { value, valueAsNumber } = byId(`generate-${name}`, HTMLInputElement);
  return value === "" ? null : valueAsNumber;
}

/** @returns {Omit<NewLevel, "number" | "earlier">} */
function chosenOptions() {
  const least = numberIn("least");
  const most = numberIn("most");
  return {
    width: numberIn("width") ?? 0,
    height: numberIn("height") ?? 0,
    boxes: numberIn("boxes") ?? 0,
    pushes: least === null && most === null ? null : [least ?? 1, most],
    difficulty: byId("generate-difficulty", HTMLSelectElement).value || null,
    seed: numberIn("seed") ?? Math.floor(Math.random() * SEEDS),
  };
}

/** @type {Tool} */
export async function generate(run) {
  const options = chosenOptions();
  const count = numberIn("count") ?? 0;
  run.begin("Generating levels");
  const texts = [];
  const earlier = [];
  let reason = "";
  for (let number = 1; number <= count; number++) {
    run.showProgress(`Level ${number}`, number - 1, count);
    const result = await run.job({ kind: "generate", ...options, number, earlier });
    if (result?.kind !== "generate") {
      reason = result?.kind === "failed" ? `Gave up: ${result.reason}.` : "Stopped.";
      break;
    }
    texts.push(result.text);
    earlier.push(result.key);
  }
  if (texts.length === 0) return { tone: "warning", summary: sentences(reason, "No level was made.") };
  const name = `generated-${options.seed}.sok`;
  const bytes = await toBase64(new File([texts.join("\n")], name));
  await run.app.go({ pack: await run.app.open({ kind: "file", name, bytes, keepsEdits: false }), level: 0 });
  const made = `Made ${counted(texts.length, "level")} from the seed ${options.seed}, and opened them as ${name}.`;
  return { tone: reason ? "warning" : "good", summary: sentences(reason, made) };
}
