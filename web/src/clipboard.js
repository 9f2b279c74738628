// The clipboard, or a field in its place where the browser does not allow it.

import { prompt } from "./notices.js";

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it is on the clipboard.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    await prompt("Copy", "The browser did not let the page copy this. Copy it from here.", text, ["Close"]);
    return false;
  }
}

/** @returns {Promise<string | null>} */
export async function paste() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return prompt("Paste", "The browser did not let the page read the clipboard. Paste here.", "", ["Cancel", "Paste"]);
  }
}
