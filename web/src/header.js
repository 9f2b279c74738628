// The bar at the top: the choice of pack and view, and the menu.

import { byId, fill, onClick, withCode } from "./dom.js";
import { save } from "./files/saving.js";
import { choose } from "./notices.js";

/** @import { App, ViewName } from "./app.js" */
/** @import { PackInfo } from "./protocol.js" */

/** @param {App} app */
export function setUpHeader(app) {
  const packs = byId("pack", HTMLSelectElement);
  packs.addEventListener("change", () => {
    const pack = app.library.packs.find(({ id }) => id === packs.value);
    if (pack) app.goToPack(pack);
  });
  const tabs = [...byId("views").querySelectorAll("button")];
  for (const tab of tabs) {
    tab.addEventListener("click", () => app.go({ view: /** @type {ViewName} */ (tab.dataset.view) }));
  }
  const saveButton = onClick("save", () => save(app));
  const closeButton = onClick("close-pack", () => close(app));
  onClick("show-help", () => byId("help", HTMLDialogElement).showModal());
  onClick("show-read-error", () => app.go({ view: "text" }));
  const menu = byId("menu");
  menu.addEventListener("click", () => menu.hidePopover(), { capture: true });

  let listed = "";
  const render = () => {
    const labels = labelsOf(app.library.packs);
    const list = JSON.stringify([labels, app.library.packs.map(({ id }) => id)]);
    if (list !== listed) fill(packs, ...app.library.packs.map(({ id }, index) => new Option(labels[index], id)));
    listed = list;
    packs.value = app.pack.id;
    saveButton.classList.toggle("primary", app.pack.isChanged);
    saveButton.title = app.pack.hasFile ? "Save to the file (Ctrl+S)" : "Download the file (Ctrl+S)";
    byId("read-error").hidden = !app.pack.readError || app.viewName === "text";
    fill(byId("read-error-text"), ...withCode(`Not all of this file was read. ${app.pack.readError ?? ""}`));
    closeButton.disabled = app.pack.hasFile;
    document.title = `${app.pack.isChanged ? "• " : ""}${app.pack.texts.title || app.pack.name} – sokotool`;
    for (const tab of tabs) {
      const isCurrent = tab.dataset.view === app.viewName;
      tab.ariaCurrent = isCurrent ? "page" : null;
      byId(tab.dataset.view ?? "").hidden = !isCurrent;
    }
  };
  app.addEventListener("place", render);
  app.addEventListener("packs", render);
}

/**
 * Packs of one name are numbered.
 * @param {PackInfo[]} packs
 */
function labelsOf(packs) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return packs.map(({ name, isChanged }) => {
    const number = (seen.get(name) ?? 0) + 1;
    seen.set(name, number);
    return `${name}${number > 1 ? ` (${number})` : ""}${isChanged ? " (unsaved)" : ""}`;
  });
}

/** @param {App} app */
async function close(app) {
  if (!(await app.typing.settle())) return;
  await app.refresh();
  const { id, name, isChanged } = app.pack;
  if (isChanged) {
    const answer = await choose("Close this pack?", `${name} has changes that are not saved.`, [
      "Discard them",
      "Keep it open",
    ]);
    if (answer !== "Discard them") return;
  }
  app.library = await app.client.ask({ type: "close", pack: id });
  const next = app.library.packs.at(-1) ?? (await app.open({ kind: "starter" }));
  await app.goToPack(next);
  app.emit("packs");
}
