// One run of a tool: its jobs, their progress, and its change to the pack.

import { Refusal } from "../client.js";
import { byId } from "../dom.js";
import { counted, levelName } from "../wording.js";

/** @import { App } from "../app.js" */
/** @import { Aim, Change, Job, JobResult, NewSolution } from "../protocol.js" */

/** Results name levels by their places, so a modal dialog keeps the pack as it is. Closing that stops the run. */
export class Run {
  #dialog = byId("running", HTMLDialogElement);
  #bar = byId("running-bar", HTMLProgressElement);
  #stopButton = byId("running-stop", HTMLButtonElement);
  #stop = new AbortController();

  /**
   * @param {App} app
   * @param {boolean} isWholePack For a tool that can also work on one level.
   */
  constructor(app, isWholePack) {
    this.app = app;
    this.pack = app.pack;
    this.isWholePack = isWholePack;
    this.#stopButton.disabled = false;
    this.#bar.removeAttribute("value");
    byId("running-text").textContent = "";
  }

  get isStopped() {
    return this.#stop.signal.aborted;
  }

  /**
   * Shows the dialog.
   * @param {string} title
   */
  begin(title) {
    byId("running-title").textContent = title;
    this.#dialog.showModal();
    // The event of an earlier run may come when the dialog is open again.
    const stop = () => this.#dialog.open || this.#stop.abort();
    this.#dialog.addEventListener("close", stop, { signal: this.#stop.signal });
  }

  end() {
    this.#stop.abort();
    this.#dialog.close();
  }

  /**
   * @param {Job} job
   * @returns {Promise<JobResult | null>} `null` if the run was stopped.
   */
  async job(job) {
    return this.isStopped ? null : this.app.client.work(job, this.#stop.signal);
  }

  /**
   * The result for each level in turn, until the run is stopped.
   * @param {Aim} aim
   * @param {boolean} isWholePack
   * @returns {AsyncGenerator<{ level: number, title: string, result: JobResult }>}
   */
  async *levels(aim, isWholePack = this.isWholePack) {
    const start = isWholePack ? 0 : this.app.level;
    const end = isWholePack ? this.pack.levelCount : start + 1;
    for (let first = start; first < end && !this.isStopped;) {
      const batch = await this.app.client.ask({
        type: "levelWork",
        pack: this.pack.id,
        first,
        count: end - first,
        aim,
      });
      if (batch.length === 0) return;
      for (const { level, title, work } of batch) {
        this.showProgress(levelName(level, title), level - start, end - start);
        const result = "done" in work ? work.done : await this.job(work.toDo).catch(asFailure);
        if (!result) return;
        yield { level, title, result };
      }
      first += batch.length;
    }
  }

  /**
   * Makes one step of undo, and returns what the core says of it.
   * @param {Change} change
   */
  async change(change) {
    const { id, revision } = this.app.pack;
    if (id !== this.pack.id || revision !== this.pack.revision) {
      throw new Refusal("The pack was changed elsewhere in the meantime, so this change was not made.");
    }
    // A change cannot be stopped, only undone.
    this.#stopButton.disabled = true;
    return (await this.app.edit(change, null, { isQuiet: true })).notice ?? "";
  }

  /**
   * A refusal is told and not thrown, so that the solutions are still listed.
   * @param {NewSolution[]} solutions
   * @param {string} noun
   */
  async store(solutions, noun) {
    const count = counted(solutions.length, noun);
    if (solutions.length === 0) return { isRefused: false, text: `Found no ${noun}.` };
    try {
      await this.change({ kind: "addSolutions", solutions });
      return { isRefused: false, text: `Stored ${count}.` };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { isRefused: true, text: `Found ${count}, but stored nothing. ${error.message}` };
    }
  }

  /**
   * @param {string} name
   * @param {number} done
   * @param {number} total
   */
  showProgress(name, done, total) {
    byId("running-text").textContent = total > 1 ? `${name} · ${done} of ${total} done` : name;
    if (total > 1) Object.assign(this.#bar, { max: total, value: done });
  }
}

/**
 * A fault in one level must not cost the results of the others.
 * @param {unknown} error
 * @returns {JobResult}
 */
function asFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  return { kind: "failed", reason: error.message };
}
