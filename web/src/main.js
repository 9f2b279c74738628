// Starts the page on a host.

import { App } from "./app.js";
import { CheckView } from "./check-view.js";
import { Client, Refusal, Stopped } from "./client.js";
import { addIcons, byId, takesKeys } from "./dom.js";
import { EditView } from "./edit/edit-view.js";
import { Backups, restoreBackups } from "./files/backups.js";
import { setUpExport } from "./files/export.js";
import { openLink, setUpOpening } from "./files/opening.js";
import { keepProgress, loadProgress } from "./files/progress.js";
import { save } from "./files/saving.js";
import { setUpStoppedNotice } from "./files/stopped.js";
import { setUpHeader } from "./header.js";
import { LevelList } from "./level-list.js";
import { toast } from "./notices.js";
import { PlayView } from "./play/play-view.js";
import { TextView } from "./text-view.js";
import { setUpTheme } from "./theme.js";
import { ToolsView } from "./tools/tools-view.js";

/** @import { Host } from "./client.js" */
/** @import { PackSource } from "./protocol.js" */

/** In milliseconds. */
const POLL_INTERVAL = 1500;

/**
 * @param {Host} host
 * @param {PackSource} [embedded] The pack that the page was exported with.
 */
export async function start(host, embedded) {
  window.addEventListener("unhandledrejection", showRefusal);
  addIcons();
  setUpTheme();
  const client = new Client(host);
  /** @type {Backups | null} */
  let backups = null;
  setUpStoppedNotice(client, () => backups?.unsaved() ?? []);

  const store = host.isServer ? null : await restoreBackups(client);
  const keepsProgress = !host.isServer && (await loadProgress(client));
  const library = await client.ask({ type: "packs" });
  const given = embedded && (await client.ask({ type: "open", source: embedded })).pack;
  const first = given ?? library.packs[0] ?? (await client.ask({ type: "open", source: { kind: "starter" } })).pack;
  const app = new App(client, library, first);
  app.views = {
    play: new PlayView(app),
    edit: new EditView(app),
    check: new CheckView(app),
    text: new TextView(app),
    tools: new ToolsView(app),
  };
  backups = new Backups(app, store);
  new LevelList(app);
  setUpHeader(app);
  setUpOpening(app);
  setUpExport(app);
  keepProgress(app, keepsProgress);
  if (host.isServer) {
    window.addEventListener("focus", () => app.refresh());
    window.setInterval(() => document.hidden || app.poll(), POLL_INTERVAL);
  }
  document.addEventListener("keydown", (event) => onKey(app, event));
  app.update(first);
  toast(library.notice);

  // A friend who opens the page wants its pack, wherever another copy of the page was left.
  const isReload = performance
    .getEntriesByType("navigation")
    .some((entry) => "type" in entry && entry.type === "reload");
  await (given && !isReload ? app.goToPack(given) : app.goToRememberedPlace());
  await openLink(app);
}

/** @param {PromiseRejectionEvent} event */
function showRefusal(event) {
  if (event.reason instanceof Refusal) toast(event.reason.message);
  if (event.reason instanceof Refusal || event.reason instanceof Stopped) event.preventDefault();
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function onKey(app, event) {
  if (event.defaultPrevented || app.client.isStopped || document.querySelector("dialog[open]")) return;
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    event.preventDefault();
    save(app);
  } else if (!takesKeys(event.target)) {
    if (event.key === "?") byId("help", HTMLDialogElement).showModal();
    else if (app.view?.onKey?.(event)) event.preventDefault();
  }
}
