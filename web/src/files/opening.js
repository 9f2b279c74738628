// The ways to open a pack: the picker, a drop, the clipboard, the menu and the page's own address.

import { Refusal } from "../client.js";
import { paste } from "../clipboard.js";
import { byId, onClick, takesKeys } from "../dom.js";
import { choose, prompt } from "../notices.js";
import { readPicked } from "./bytes.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function setUpOpening(app) {
  const picker = byId("file", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    openFiles(app, [...(picker.files ?? [])]);
    picker.value = "";
  });
  onClick("new-pack", async () => app.go({ pack: await app.open({ kind: "empty" }), level: 0, view: "edit" }));
  onClick("starter-pack", async () => app.goToPack(await app.open({ kind: "starter" })));
  onClick("copy-pack", () => editCopy(app));
  onClick("read-legend", async () => {
    const names = app.library.legends.join(", ");
    const text = `Give a legend: ${names}, the file's seven symbols for \`# .$*@+\`, or pairs such as \`wall=0,floor=1\`. The levels open as a copy.`;
    const legend = await prompt("Read with other symbols", text, "", ["Cancel", "Read"]);
    if (legend) await editCopy(app, legend);
  });
  onClick("paste-pack", async () => {
    const text = await paste();
    if (text !== null) await openText(app, text);
  });
  document.addEventListener("paste", (event) => onPaste(app, event));
  window.addEventListener("hashchange", () => openLink(app));
  setUpDrop(app);
}

/**
 * @param {App} app
 * @param {string | null} legend
 */
export async function editCopy(app, legend = null) {
  await app.go({ pack: await app.open({ kind: "copyOf", pack: app.pack.id, legend }), view: "edit" });
}

/**
 * @param {App} app
 * @param {string} text Levels, or a link.
 */
export async function openText(app, text) {
  await app.goToPack(await app.open({ kind: "text", text }));
}

/**
 * Opens what the page's address holds, and takes it out of the address.
 * @param {App} app
 */
export async function openLink(app) {
  const { search, hash, pathname } = location;
  if (!hash.startsWith("#pack=") && !/[?&](lvl|level)=/.test(search)) return;
  history.replaceState(null, "", pathname);
  try {
    await app.go({ pack: await app.open({ kind: "text", text: search + hash }), level: 0, view: "play" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await choose("This link could not be opened", error.message, ["Close"]);
  }
}

/**
 * @param {App} app
 * @param {File[]} files
 */
async function openFiles(app, files) {
  const opened = [];
  const refusals = [];
  for (const file of files) {
    try {
      opened.push(await openFile(app, file));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error.message);
    }
  }
  if (opened[0]) await app.goToPack(opened[0]);
  if (refusals.length > 0) await choose("Not opened", refusals.join(" "), ["Close"]);
}

/**
 * @param {App} app
 * @param {File} file
 */
async function openFile(app, file) {
  const bytes = await readPicked(file, app.library.maxFileBytes);
  return app.open({ kind: "file", name: file.name, bytes, keepsEdits: false });
}

/**
 * @param {App} app
 * @param {ClipboardEvent} event
 */
function onPaste(app, event) {
  if (takesKeys(event.target) || !event.clipboardData) return;
  event.preventDefault();
  const text = event.clipboardData.getData("text/plain");
  if (event.clipboardData.files.length > 0) openFiles(app, [...event.clipboardData.files]);
  else if (app.view?.onPaste) app.view.onPaste(text);
  else openText(app, text);
}

/** @param {App} app */
function setUpDrop(app) {
  /** @param {DragEvent} event */
  const isOurs = (event) => event.dataTransfer?.types.includes("Files") || !takesKeys(event.target);
  document.addEventListener("dragover", (event) => {
    document.body.classList.toggle("is-drop-target", isOurs(event));
    if (isOurs(event)) event.preventDefault();
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("is-drop-target"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("is-drop-target");
    if (!event.dataTransfer || !isOurs(event)) return;
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) openFiles(app, [...event.dataTransfer.files]);
    else openText(app, event.dataTransfer.getData("text/plain"));
  });
}
