// The dialog that exports a level or a pack: as a file, a picture, a link or a playable page.

import { Refusal } from "../client.js";
import { copy } from "../clipboard.js";
import { byId, fill, onClick, withCode } from "../dom.js";
import { choose } from "../notices.js";
import { download, downloadFile } from "./bytes.js";

/** @import { App } from "../app.js" */
/** @import { ExportFormat, Scope } from "../protocol.js" */

/** @param {App} app */
export function setUpExport(app) {
  const result = byId("export-result");
  const formats = byId("export-format", HTMLSelectElement);
  byId("export-files").append(...app.library.legends.map((name) => new Option(`Grid (${name})`, `grid:${name}`)));
  onClick("share", async () => {
    if (!(await app.typing.settle())) return;
    fill(result);
    byId("export", HTMLDialogElement).showModal();
  });

  /**
   * @param {string} id
   * @param {(scope: Scope) => Promise<string>} action Returns what to say.
   */
  const offer = (id, action) =>
    onClick(id, async () => {
      const level = byId("export-level", HTMLInputElement).checked ? app.level : null;
      const said = await action({ level, withSolutions: byId("export-solutions", HTMLInputElement).checked }).catch(
        (error) => {
          if (error instanceof Refusal) return error.message;
          throw error;
        },
      );
      fill(result, ...withCode(said));
    });
  offer("export-download", (scope) => exportFile(app, scope, formats.value));
  offer("export-link", (scope) => copyLink(app, scope));
  offer("export-page", (scope) => exportPage(app, scope)).hidden = !app.client.host.pageWithPack;
}

/**
 * @param {App} app
 * @param {Scope} scope
 * @param {string} choice
 */
async function exportFile(app, scope, choice) {
  const [kind, legend] = choice.split(":");
  const format = /** @type {ExportFormat} */ ({ kind, legend });
  const file = await app.client.ask({
    type: "export",
    pack: app.pack.id,
    scope: kind === "gif" ? { level: app.level, withSolutions: true } : scope,
    format,
  });
  if (!(await accepts(file.losses))) return "";
  downloadFile(file);
  return `Downloaded ${file.name}.`;
}

/**
 * @param {App} app
 * @param {Scope} scope
 */
async function copyLink(app, scope) {
  const { text: fragment, losses } = await app.client.ask({ type: "link", pack: app.pack.id, scope });
  if (!(await accepts(losses))) return "";
  const { isServer } = app.client.host;
  const isPublic = !isServer && location.protocol !== "file:";
  // The server's path is its token, which must not be passed on.
  const page = new URL(isServer ? "/" : location.pathname, location.href).href;
  if (!(await copy(page + fragment))) return "";
  return isPublic
    ? "Copied the link."
    : "Copied the link. This page is only on your computer, so your friend pastes the link into their own sokotool page.";
}

/**
 * @param {App} app
 * @param {Scope} scope
 */
async function exportPage(app, scope) {
  const file = await app.client.ask({ type: "export", pack: app.pack.id, scope, format: { kind: "sok" } });
  if (!(await accepts(file.losses))) return "";
  const name = file.name.replace(/\.sok$/, ".html");
  download(name, app.client.host.pageWithPack?.(file.name, file.bytes) ?? "");
  return `Downloaded ${name}. It plays in any browser, without a connection.`;
}

/** @param {string | null} losses */
async function accepts(losses) {
  if (!losses) return true;
  const text = `The export cannot hold ${losses}. The pack that is open keeps everything.`;
  return (await choose("Export with losses?", text, ["Cancel", "Export anyway"])) === "Export anyway";
}
