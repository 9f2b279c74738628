// Runs the core as WebAssembly. The first message is the core; each later one is a call, answered by JSON or `null`.

/**
 * What `web/wasm` exports. A call reads the buffer, and replaces it with its answer, whose length it returns.
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer Gives the buffer this length, and returns its address.
 * @property {() => number} request
 * @property {() => number} search
 */

/** @type {Promise<Core>} */
let loaded;

/**
 * @param {Core} core
 * @param {number} length
 */
function buffer(core, length) {
  // This may grow the memory, so it comes first.
  const address = core.buffer(length) >>> 0;
  return new Uint8Array(core.memory.buffer, address, length);
}

/** @param {{ name: "request" | "search", json: string }} call */
async function answer({ name, json }) {
  const core = await loaded;
  const bytes = new TextEncoder().encode(json);
  buffer(core, bytes.length).set(bytes);
  return new TextDecoder().decode(buffer(core, core[name]()));
}

self.onmessage = async ({ data }) => {
  if (data instanceof ArrayBuffer) {
    loaded = WebAssembly.instantiate(data).then(({ instance }) => /** @type {Core} */ (instance.exports));
  } else {
    self.postMessage(await answer(data).catch(() => null));
  }
};
