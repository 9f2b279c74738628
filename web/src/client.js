// Asking the core, through whichever host the page has.

/** @import { Answer, Job, JobResult, Request, SearchResult, Task } from "./protocol.js" */

/**
 * Requests, tasks, jobs and their answers are JSON. A promise is rejected only if the host is gone, or a search is aborted.
 * @typedef {object} Host
 * @property {(request: string) => Promise<string>} request
 * @property {(task: string, signal: AbortSignal) => Promise<string>} search
 * @property {string} stoppedMessage
 * @property {boolean} isServer Whether it outlives the page, and keeps the packs and the progress.
 * @property {(name: string, bytes: string) => string} [pageWithPack] The whole page as one file, with a pack inside.
 */

/**
 * @template {Request["type"]} Type
 * @typedef {Extract<Answer, { type: Type }>["value"]} AnswerTo
 */

/** Something that the user asked for and cannot have. Wherever it is thrown, the page shows its message. */
export class Refusal extends Error {}

/** The host does not answer. The page says so once, for all requests. */
export class Stopped extends Error {}

/** Dispatches `change` when the host stops answering, or answers again. */
export class Client extends EventTarget {
  isStopped = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Host} host */
  constructor(host) {
    super();
    this.host = host;
  }

  /**
   * Requests are answered one after another.
   * @template {Request} R
   * @param {R | (() => R)} request A function is called only when the earlier requests have been answered.
   * @param {(answer: AnswerTo<R["type"]>) => void} [apply] Runs before the next request is made.
   * @returns {Promise<AnswerTo<R["type"]>>}
   */
  ask(request, apply) {
    const answered = this.#queue.then(async () => {
      const { value } = parse(await this.#send(JSON.stringify(typeof request === "function" ? request() : request)));
      apply?.(value);
      return value;
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /**
   * Runs beside the requests, and holds up none of them.
   * @param {Task} task
   * @param {AbortSignal} signal
   * @returns {Promise<SearchResult | null>} `null` if it was aborted.
   */
  async search(task, signal) {
    const json = await this.host.search(JSON.stringify(task), signal).catch(() => null);
    if (signal.aborted) return null;
    return json === null ? { kind: "unknown", reason: "the search was cut off", isOutOfTime: false } : parse(json);
  }

  /**
   * Like {@link search}, for the job of a tool.
   * @param {Job} job
   * @param {AbortSignal} signal
   * @returns {Promise<JobResult | null>}
   */
  async work(job, signal) {
    const json = await this.host.search(JSON.stringify(job), signal).catch(() => null);
    if (signal.aborted) return null;
    return json === null ? { kind: "failed", reason: "the search was cut off" } : parse(json);
  }

  /** @param {string} request */
  async #send(request) {
    const json = await this.host.request(request).catch(() => null);
    if (this.isStopped !== (json === null)) {
      this.isStopped = json === null;
      this.dispatchEvent(new Event("change"));
    }
    if (json === null) throw new Stopped();
    return json;
  }
}

/** @param {string} json */
function parse(json) {
  const answer = JSON.parse(json);
  if ("error" in answer) throw new Refusal(answer.error);
  return answer;
}
