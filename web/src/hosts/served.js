// The page as `sokotool web` serves it. Its addresses are relative, so each holds the token.

import { start } from "../main.js";

/** What a server that is still running may answer. @type {Record<number, string>} */
const FAILURES = {
  413: "That is too large for this page.",
  500: "That could not be done, because of a fault in sokotool.",
};

/**
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal });
  const error = FAILURES[response.status];
  if (error) return JSON.stringify({ error });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

start({
  request: (request) => post("request", request),
  search: (task, signal) => post("search", task, signal),
  stoppedMessage: "The server has stopped. Run `sokotool web` again to go on.",
  isServer: true,
});
