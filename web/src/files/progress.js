// Recording the player's progress soon after each move. The server writes it to its file; otherwise it is kept here.

import { Refusal } from "../client.js";
import { toast } from "../notices.js";
import { Debouncer } from "../timing.js";

/** @import { App } from "../app.js" */
/** @import { Client } from "../client.js" */

const KEY = "sokotool.progress";
const NOT_KEPT = "This browser does not keep your progress.";

/**
 * Hands the stored progress to the core.
 * @param {Client} client
 * @returns {Promise<boolean>} Whether it may be written over.
 */
export async function loadProgress(client) {
  try {
    const json = localStorage.getItem(KEY);
    if (json !== null) await client.ask({ type: "loadProgress", json });
    return true;
  } catch (error) {
    toast(error instanceof Refusal ? `Your stored progress was left alone. ${error.message}` : NOT_KEPT);
    return false;
  }
}

/**
 * @param {App} app
 * @param {boolean} isKeptHere
 */
export function keepProgress(app, isKeptHere) {
  const record = async () => {
    const { progress, notice } = await app.client.ask({ type: "record" });
    toast(notice);
    try {
      if (isKeptHere && progress !== null) localStorage.setItem(KEY, progress);
    } catch {
      toast(NOT_KEPT);
    }
  };
  // The server has every move already, and each recording there waits for the disk.
  const pause = new Debouncer(app.client.host.isServer ? 700 : 60);
  app.addEventListener("progress", () => pause.schedule(record));
  document.addEventListener("visibilitychange", () => pause.flush());
  window.addEventListener("storage", async ({ key }) => {
    if (key !== KEY || !isKeptHere) return;
    isKeptHere = await loadProgress(app.client);
    app.emit("packs");
  });
}
