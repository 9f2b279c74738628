// Says that the host has stopped, and offers the work that was not saved.

import { button, byId, fill, withCode } from "../dom.js";
import { download, downloadFile } from "./bytes.js";

/** @import { Client } from "../client.js" */
/** @import { Backup } from "../protocol.js" */

/**
 * @param {Client} client
 * @param {() => Backup[]} unsaved
 */
export function setUpStoppedNotice(client, unsaved) {
  client.addEventListener("change", () => {
    const { isStopped, host } = client;
    const downloads = unsaved().flatMap(downloadButtons);
    const offer = downloads.length > 0 ? " Download your unsaved work first." : "";
    byId("stopped").hidden = !isStopped;
    fill(byId("stopped-text"), ...withCode(isStopped ? host.stoppedMessage + offer : ""));
    fill(byId("stopped-downloads"), ...downloads);
    byId("header").inert = isStopped;
    byId("body").inert = isStopped;
    if (isStopped) document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  });
}

/** @param {Backup} backup */
function downloadButtons(backup) {
  const text = backup.unwrittenText;
  const buttons = [button(`Download ${backup.name}`, () => downloadFile(backup))];
  if (text)
    buttons.push(button("Download its unfinished levels", () => download(`${backup.name}.unfinished.txt`, text)));
  return buttons;
}
