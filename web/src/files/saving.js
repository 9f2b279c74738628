// Saving a pack: to its file where it has one, else as a download.

import { choose, toast } from "../notices.js";
import { downloadFile } from "./bytes.js";

/** @import { App } from "../app.js" */

const DOWNLOAD = "Download my version";
const RELOAD = "Load the file from disk";

/** @param {App} app */
export async function save(app) {
  if (!(await app.typing.settle())) return;
  const { id, name } = app.pack;
  const saved = await app.client.ask({ type: "save", pack: id }, (saved) => "pack" in saved && app.update(saved.pack));
  switch (saved.kind) {
    case "written":
      return toast(saved.warning ?? `Saved ${name}.`);
    case "download":
      downloadFile(saved.file);
      return toast(`Downloaded ${saved.file.name}.`);
    case "failed":
      if ((await choose(`${name} was not saved`, saved.reason, ["Close", DOWNLOAD])) === DOWNLOAD)
        downloadFile(saved.file);
      return;
    case "changedOnDisk": {
      const text =
        "Another program has changed the file, so it was not overwritten. If you load it, Undo brings your version back.";
      const answer = await choose(`${name} was not saved`, text, ["Cancel", RELOAD, DOWNLOAD]);
      if (answer === DOWNLOAD) downloadFile(saved.file);
      if (answer !== RELOAD) return;
      await app.client.ask({ type: "reload", pack: id }, (pack) => app.update(pack));
      await app.go({});
    }
  }
}
