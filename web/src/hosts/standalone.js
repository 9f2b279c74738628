// The page as a single file, with the core as WebAssembly. `build.js` puts the core and the worker into the page.

import { byId } from "../dom.js";
import { fromBase64 } from "../files/bytes.js";
import { start } from "../main.js";
import { Debouncer } from "../timing.js";

/** The page before it shows anything, to be exported. */
const template = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
const workerAddress = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
const compressed = new Blob([fromBase64(byId("core").textContent)]).stream();
const core = new Response(compressed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** One instance of the core, which answers one call at a time. */
class CoreWorker {
  #worker = new Worker(workerAddress);
  #loaded = core.then((bytes) => this.#worker.postMessage(bytes));
  #hasFailed = false;

  /**
   * @param {"request" | "search"} name
   * @param {string} json
   * @returns {Promise<string>}
   */
  async call(name, json) {
    await this.#loaded;
    // After a trap, the memory of the core cannot be trusted.
    if (this.#hasFailed) throw new Error("The core has stopped.");
    return new Promise((resolve, reject) => {
      const fail = () => {
        this.#hasFailed = true;
        reject(new Error("The core has stopped."));
      };
      this.#worker.onerror = fail;
      this.#worker.onmessage = ({ data }) => (data === null ? fail() : resolve(data));
      this.#worker.postMessage({ name, json });
    });
  }

  end() {
    this.#worker.terminate();
  }
}

/** A worker whose search has just ended. A tool sends one job after another, and each would wait for a new one. */
let spare = /** @type {CoreWorker | null} */ (null);
const sparePause = new Debouncer(500);

/** @param {CoreWorker} worker */
function keepBriefly(worker) {
  spare?.end();
  spare = worker;
  sparePause.schedule(() => {
    spare?.end();
    spare = null;
  });
}

/**
 * Each search has a worker to itself. Ending that is the only way to stop a search, and to free its memory.
 * @param {string} task
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function search(task, signal) {
  const worker = spare ?? new CoreWorker();
  spare = null;
  const listening = new AbortController();
  try {
    const result = await new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject, { signal: listening.signal });
      worker.call("search", task).then(resolve, reject);
    });
    keepBriefly(worker);
    return result;
  } catch (error) {
    worker.end();
    throw error;
  } finally {
    listening.abort();
  }
}

/**
 * @param {string} name
 * @param {string} bytes
 */
function pageWithPack(name, bytes) {
  const page = /** @type {HTMLElement} */ (template.cloneNode(true));
  const holder = /** @type {HTMLElement} */ (page.querySelector("#embedded-pack"));
  holder.dataset.name = name;
  holder.textContent = bytes;
  return `<!doctype html>\n${page.outerHTML}\n`;
}

const backend = new CoreWorker();
const { dataset, textContent } = byId("embedded-pack");
start(
  {
    request: (request) => backend.call("request", request),
    search,
    stoppedMessage: "The page has stopped working. Reload it to go on.",
    isServer: false,
    pageWithPack,
  },
  dataset.name ? { kind: "file", name: dataset.name, bytes: textContent, keepsEdits: true } : undefined,
);
