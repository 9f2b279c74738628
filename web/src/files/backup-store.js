// The open packs in IndexedDB. Several tabs share it, and none may overwrite the work of another.

/** @import { Backup } from "../protocol.js" */

/** @typedef {{ key: string, stamp: string, backup: Backup }} Entry A new stamp marks each write. */

const STORE = "packs";

export class BackupStore {
  #database;
  /** For each open pack, its entry as this tab last read or wrote it. @type {Map<string, Entry>} */
  #known = new Map();

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  static async open() {
    const request = indexedDB.open("sokotool", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    return new BackupStore(await result(request));
  }

  /** @returns {Promise<Entry[]>} The oldest comes first. */
  entries() {
    return result(this.#database.transaction(STORE).objectStore(STORE).getAll());
  }

  /**
   * Notes that the pack `id` was opened from `entry`.
   * @param {string} id
   * @param {Entry} entry
   */
  adopt(id, entry) {
    this.#known.set(id, entry);
  }

  /**
   * An entry that another tab has written meanwhile is left alone, and this tab goes on in a new one.
   * @param {string} id
   * @param {Backup | null} backup `null` removes the entry.
   * @returns {Promise<void>}
   */
  async write(id, backup) {
    const known = this.#known.get(id);
    const transaction = this.#database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    /** @type {Entry | undefined} */
    const stored = known && (await result(store.get(known.key)));
    const ownKey = stored?.stamp === known?.stamp ? stored?.key : undefined;
    const stamp = `${Date.now()}-${Math.random()}`;
    const entry = backup && { key: ownKey ?? stamp, stamp, backup };
    if (entry) store.put(entry);
    else if (ownKey) store.delete(ownKey);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (entry) this.#known.set(id, entry);
    else this.#known.delete(id);
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
