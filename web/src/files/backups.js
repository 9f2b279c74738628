// A copy of each pack outside the core: to download if the host stops, and to store where the host keeps nothing.

import { Refusal } from "../client.js";
import { toast } from "../notices.js";
import { Debouncer, LatestOnly } from "../timing.js";
import { BackupStore } from "./backup-store.js";

/** @import { App } from "../app.js" */
/** @import { Client } from "../client.js" */
/** @import { Backup, PackInfo } from "../protocol.js" */

const NOT_KEPT = "This browser does not keep your work, so save it before you close the page.";

/**
 * Opens the packs that were open when the page was last closed.
 * @param {Client} client
 */
export async function restoreBackups(client) {
  const store = await BackupStore.open().catch(() => null);
  for (const entry of (await store?.entries()) ?? []) {
    try {
      const { pack } = await client.ask({ type: "open", source: { kind: "backup", backup: entry.backup } });
      store?.adopt(pack.id, entry);
      restored.set(pack.id, stateOf(pack));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(error.message);
    }
  }
  return store;
}

/** The state of each pack that came from the store. @type {Map<string, string>} */
const restored = new Map();

/** @param {PackInfo} pack */
function stateOf({ revision, isChanged }) {
  return `${revision} ${isChanged}`;
}

export class Backups {
  #app;
  #store;
  /** @type {Map<string, Backup>} */
  #copies = new Map();
  /** The state in which each pack was last copied. */
  #states = new Map(restored);
  #pause = new Debouncer(100);
  #copying = new LatestOnly();
  /** Whether work would survive a reload. */
  #isKept;

  /**
   * @param {App} app
   * @param {BackupStore | null} store
   */
  constructor(app, store) {
    this.#app = app;
    this.#store = store;
    this.#isKept = app.client.host.isServer || store !== null;
    if (!this.#isKept) toast(NOT_KEPT);
    app.addEventListener("packs", () => this.#pause.schedule(() => this.#copying.run(() => this.#copyAll())));
    window.addEventListener("beforeunload", (event) => this.#isAtRisk() && event.preventDefault());
    document.addEventListener("visibilitychange", () => {
      app.typing.flush();
      this.#pause.flush();
    });
  }

  unsaved() {
    return [...this.#copies.values()].filter(({ isChanged }) => isChanged);
  }

  #isAtRisk() {
    const { client, library, typing } = this.#app;
    const unsaved = library.packs.filter(({ isChanged }) => isChanged);
    const isBehind = unsaved.some((pack) => this.#states.get(pack.id) !== stateOf(pack));
    if (!typing.isSettled) return true;
    if (client.host.isServer) return client.isStopped && unsaved.length > 0;
    return isBehind || (!this.#isKept && unsaved.length > 0);
  }

  async #copyAll() {
    const { packs } = this.#app.library;
    for (const id of [...this.#states.keys()].filter((id) => packs.every((pack) => pack.id !== id))) {
      this.#states.delete(id);
      await this.#keep(id, null);
    }
    for (const pack of packs.filter((pack) => this.#states.get(pack.id) !== stateOf(pack))) {
      const isNeeded = pack.isChanged || (this.#store !== null && !pack.isBuiltIn);
      await this.#keep(pack.id, isNeeded ? await this.#app.client.ask({ type: "backup", pack: pack.id }) : null);
      this.#states.set(pack.id, stateOf(pack));
    }
  }

  /**
   * @param {string} id
   * @param {Backup | null} backup
   */
  async #keep(id, backup) {
    if (backup) this.#copies.set(id, backup);
    else this.#copies.delete(id);
    await this.#store?.write(id, backup).catch(() => {
      if (this.#isKept) toast(NOT_KEPT);
      this.#isKept = false;
    });
  }
}
