// The tools for a pack's author: the choice of one, its run, and its report.

import { Refusal } from "../client.js";
import { byId, element, fill, icon, onClick, withCode } from "../dom.js";
import { announce } from "../notices.js";
import { themeEvents } from "../theme.js";
import { counted, levelName } from "../wording.js";
import { sort, tidy } from "./arrange.js";
import { compare, showOtherPacks } from "./compare.js";
import { generate } from "./generate.js";
import { importSolutions, pasteSolutions, setUpImport } from "./import.js";
import { optimize } from "./optimize.js";
import { rate, ratingItem } from "./rate.js";
import { Run } from "./run.js";

/** @import { App, Purpose } from "../app.js" */
/** @import { ToolsState } from "../protocol.js" */

/**
 * @typedef {object} Report
 * @property {"good" | "warning" | "error"} tone
 * @property {string} summary
 * @property {(() => HTMLLIElement)[]} [items] Each is built only when it is listed.
 */

/** @typedef {(run: Run) => Promise<Report>} Tool */

/** @type {Record<string, Tool>} */
const TOOLS = { optimize, import: importSolutions, rate, sort, tidy, compare, generate };
const ITEMS_AT_ONCE = 50;

export class ToolsView {
  #app;
  #choices = [...byId("tool-choice").querySelectorAll("button")];
  #more = onClick("more-results", () => this.#addItems());
  #name = "optimize";
  /** @type {ToolsState | null} */
  #state = null;
  /** The last report of each tool. They hold for one revision of one pack. @type {Map<string, Report>} */
  #reports = new Map();
  #reportedOn = "";
  /** The items that are not listed yet. @type {(() => HTMLLIElement)[]} */
  #rest = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const choice of this.#choices) {
      const name = choice.dataset.name ?? "";
      choice.addEventListener("click", () => this.#choose(name));
      byId(`${name}-form`).addEventListener("submit", (event) => {
        event.preventDefault();
        this.#run(name);
      });
    }
    onClick("tools-undo", () => this.#undoOrRedo("undo"));
    onClick("tools-redo", () => this.#undoOrRedo("redo"));
    themeEvents.addEventListener("change", () => this.#render());
    setUpImport();
  }

  /** @param {Purpose} [purpose] */
  async show({ isLevelChosen } = {}) {
    const { pack, level, client } = this.#app;
    const state = await client.ask({ type: "toolsState", pack: pack.id, level });
    if (this.#state === null) byId("compare-least", HTMLInputElement).valueAsNumber = state.minSimilarity;
    this.#state = state;
    this.#dropStaleReports();
    // The rating of one level gives way to that of the next.
    if (isLevelChosen && this.#reports.get("rate")?.items?.length === 1) this.#reports.delete("rate");
    showOtherPacks(this.#app);
    byId("tools-undo", HTMLButtonElement).disabled = !pack.canUndo;
    byId("tools-redo", HTMLButtonElement).disabled = !pack.canRedo;
    byId("scope-level-name").textContent = levelName(level, state.title);
    byId("scope-pack-name").textContent = counted(pack.levelCount, "level");
    this.#render();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(key)) return false;
      this.#undoOrRedo(key === "z" && !event.shiftKey ? "undo" : "redo");
      return true;
    }
    const choice = this.#choices[Number(key) - 1];
    choice?.click();
    choice?.focus();
    return !!choice;
  }

  /** @param {string} text */
  async onPaste(text) {
    this.#choose("import");
    pasteSolutions(text);
  }

  /** @param {string} name */
  #choose(name) {
    this.#name = name;
    this.#render();
  }

  /** @param {"undo" | "redo"} kind */
  async #undoOrRedo(kind) {
    await this.#app.edit({ kind });
    await this.show();
    announce(kind === "undo" ? "Undone." : "Redone.");
  }

  /** @param {string} name */
  async #run(name) {
    const tool = TOOLS[name];
    if (!tool) return;
    const run = new Run(this.#app, byId("scope-pack", HTMLInputElement).checked);
    /** @type {Report} */
    let report;
    try {
      report = await tool(run);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report = { tone: "error", summary: error.message };
    } finally {
      run.end();
    }
    this.#dropStaleReports();
    this.#reports.set(name, report);
    await this.show();
    byId("tool-summary").focus();
  }

  #dropStaleReports() {
    const { id, revision } = this.#app.pack;
    if (this.#reportedOn !== `${id} ${revision}`) this.#reports.clear();
    this.#reportedOn = `${id} ${revision}`;
  }

  #render() {
    for (const choice of this.#choices) {
      const isChosen = choice.dataset.name === this.#name;
      choice.ariaPressed = String(isChosen);
      byId(`${choice.dataset.name}-form`).hidden = !isChosen;
    }
    // The tools share one choice of levels, which stands in the form of the current one.
    byId(`${this.#name}-form`).querySelector(".scope-slot")?.append(byId("scope"));
    const { storeRefusal = null, rating = null, title = "" } = this.#state ?? {};
    for (const note of byId("tools").querySelectorAll(".store-refusal")) {
      fill(note, ...withCode(storeRefusal ? `Solutions are shown, but cannot be stored. ${storeRefusal}` : ""));
    }
    const report = this.#reports.get(this.#name);
    const summary = byId("tool-summary");
    summary.hidden = !report;
    if (report) {
      summary.className = `verdict is-${report.tone}`;
      const picture = icon(report.tone === "good" ? "check" : report.tone);
      fill(summary, picture, element("span", "", ...withCode(report.summary)));
    }
    const known = this.#name === "rate" && rating ? [() => ratingItem(this.#app.level, title, rating)] : [];
    this.#rest = [...(report?.items ?? known)];
    fill(byId("tool-results"));
    this.#addItems();
  }

  #addItems() {
    byId("tool-results").append(...this.#rest.splice(0, ITEMS_AT_ONCE).map((build) => build()));
    this.#more.hidden = this.#rest.length === 0;
    this.#more.textContent = `Show more (${this.#rest.length.toLocaleString("en")} left)`;
  }
}
