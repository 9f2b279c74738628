// Every finding of the pack, each with the way to its place.

import { button, byId, element, fill, icon, onClick } from "./dom.js";
import { findingItem, showTally, tally } from "./findings.js";
import { announce } from "./notices.js";
import { counted, levelName } from "./wording.js";

/** @import { App } from "./app.js" */
/** @import { Change, Finding } from "./protocol.js" */

const FINDINGS_AT_ONCE = 200;

export class CheckView {
  #app;
  #list = byId("check-findings");
  #more = onClick("more-findings", () => this.#addFindings());
  #fixAll = onClick("fix-all", () => this.#change({ kind: "fixAll" }));
  /** Those that are not listed yet. @type {Finding[]} */
  #rest = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  async show() {
    const { findings, unwritten, pack, fixRefusal } = await this.#app.client.ask({
      type: "check",
      pack: this.#app.pack.id,
      withText: false,
    });
    // A level that cannot be saved counts as an error.
    const all = [...findings, ...unwritten.map(() => ({ isError: true }))];
    showTally(byId("check-summary"), all);
    byId("check-note").textContent =
      `Checked ${counted(pack.isUnread ? 0 : pack.levelCount, "level")} of ${pack.name}. ${fixRefusal ?? ""}`;
    const fixable = findings.filter(({ hasFix }) => hasFix).length;
    this.#fixAll.hidden = fixable === 0;
    this.#fixAll.textContent = `Fix ${counted(fixable, "finding")}`;
    fill(this.#list, ...unwritten.map(([level, reason]) => this.#unwrittenItem(level, reason)));
    this.#rest = findings;
    this.#addFindings();
    announce(tally(all));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return false;
    this.#change({ kind: key === "z" && !event.shiftKey ? "undo" : "redo" });
    return true;
  }

  /** @param {Change} change */
  async #change(change) {
    await this.#app.edit(change);
    await this.show();
    byId("check-summary").focus();
  }

  #addFindings() {
    this.#list.append(...this.#rest.splice(0, FINDINGS_AT_ONCE).map((finding) => this.#item(finding)));
    this.#more.hidden = this.#rest.length === 0;
    this.#more.textContent = `Show more (${this.#rest.length.toLocaleString("en")} left)`;
  }

  /** @param {Finding} finding */
  #item(finding) {
    const app = this.#app;
    const { level = null, title = "", line = null } = finding.place ?? {};
    const fix = async (/** @type {number} */ level) => {
      app.turnTo(level);
      await this.#change({ kind: "fix", rule: finding.rule });
    };
    return findingItem(
      finding,
      [level !== null && levelName(level, title), line && `line ${line}`].filter(Boolean).join(" · "),
      level !== null && button("Show on the board", () => app.go({ level, view: "edit" }, { finding })),
      line !== null &&
        button("Show in the text", () => app.go({ level: level ?? app.level, view: "text" }, { finding })),
      level !== null && finding.hasFix && button("Fix", () => fix(level)),
    );
  }

  /**
   * @param {number} level
   * @param {string} reason
   */
  #unwrittenItem(level, reason) {
    return element(
      "li",
      "is-error",
      icon("error"),
      element("strong", "", reason),
      element("p", "help", "Its changes cannot be saved until that is mended."),
      element(
        "div",
        "row",
        button("Show on the board", () => this.#app.go({ level, view: "edit" })),
      ),
    );
  }
}
