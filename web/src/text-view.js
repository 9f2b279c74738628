// The text of the file, which can be edited, with the findings on their lines.

import { button, byId, element, fill, icon, onClick } from "./dom.js";
import { findingItem, severity, showTally, tally } from "./findings.js";
import { announce } from "./notices.js";

/** @import { App, Purpose } from "./app.js" */
/** @import { Change, Checked, Finding } from "./protocol.js" */

const LINE_HEIGHT = 22;

export class TextView {
  #app;
  #area = byId("text-area", HTMLTextAreaElement);
  #undo = onClick("text-undo", () => this.#change({ kind: "undo" }));
  #redo = onClick("text-redo", () => this.#change({ kind: "redo" }));
  #next = onClick("next-finding", () => this.#goToNextFinding());
  /** @type {string[]} */
  #lines = [];
  /** By line, from 1. @type {Map<number, Finding[]>} */
  #findings = new Map();
  /** Why the text cannot be changed. */
  #lock = "";
  /** Typing on one line is one step of undo. */
  #typedLine = { line: 0 };

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#area.addEventListener("input", () => this.#onInput());
    this.#area.addEventListener("scroll", () => this.#drawMarks(), { passive: true });
    for (const type of ["keyup", "click"]) this.#area.addEventListener(type, () => this.#showLineFindings());
    new ResizeObserver(() => this.#drawMarks()).observe(this.#area);
  }

  /** @param {Purpose} purpose */
  async show({ finding, isLevelChosen }) {
    // Until the answer comes, the area holds another text, which must not be sent.
    this.#area.readOnly = true;
    const checked = await this.#app.client.ask({ type: "check", pack: this.#app.pack.id, withText: true });
    if (checked.pack.id !== this.#app.pack.id) return;
    const { scrollTop } = this.#area;
    this.#area.value = checked.text ?? "";
    this.#area.setSelectionRange(0, 0);
    this.#area.scrollTop = this.#area.dataset.pack === checked.pack.id ? scrollTop : 0;
    this.#area.dataset.pack = checked.pack.id;
    this.#lines = this.#area.value.split("\n");
    this.#typedLine = { line: 0 };
    this.#showFindings(checked);
    this.#area.readOnly = this.#lock !== "";
    const [, levelLine] = checked.levelLines.find(([level]) => level === this.#app.level) ?? [];
    if (isLevelChosen && levelLine) return void (this.#area.scrollTop = (levelLine - 3) * LINE_HEIGHT);
    const first =
      finding ??
      (checked.pack.isUnread || checked.pack.readError
        ? checked.findings.find(({ place }) => place?.level === null)
        : undefined);
    if (first) this.#goTo(first);
  }

  /** @param {Change} change */
  async #change(change) {
    if (!(await this.#app.typing.settle())) return;
    this.#area.readOnly = true;
    await this.#app.edit(change).finally(() => this.show({}));
  }

  #onInput() {
    const text = this.#area.value;
    this.#lines = text.split("\n");
    this.#drawMarks();
    if (this.#caretLine() !== this.#typedLine.line) this.#typedLine = { line: this.#caretLine() };
    const gesture = this.#typedLine;
    const pack = this.#app.pack.id;
    this.#app.typing.schedule(this.#area, async () => {
      await this.#app.edit({ kind: "setText", text }, gesture);
      this.#showFindings(await this.#app.client.ask({ type: "check", pack, withText: false }));
    });
  }

  /** @param {Checked} checked */
  #showFindings({ findings, unwritten, pack }) {
    this.#findings = Map.groupBy(
      findings.filter(({ place }) => place?.line),
      ({ place }) => place?.line ?? 1,
    );
    const unfinished =
      unwritten[0] && `${unwritten[0][1]} Until then the text lacks its changes, and cannot be edited.`;
    this.#lock = pack.readOnly ?? unfinished ?? "";
    this.#undo.disabled = !pack.canUndo;
    this.#redo.disabled = !pack.canRedo;
    this.#next.disabled = this.#findings.size === 0;
    showTally(byId("text-summary"), findings);
    announce(tally(findings));
    this.#drawMarks();
    this.#showLineFindings();
  }

  #caretLine() {
    let offset = this.#area.selectionStart;
    return 1 + this.#lines.findIndex((line) => (offset -= line.length + 1) < 0);
  }

  #goToNextFinding() {
    const caret = this.#caretLine();
    const lines = [...this.#findings.keys()].sort((a, b) => a - b);
    const finding = this.#findings.get(lines.find((line) => line > caret) ?? lines[0] ?? 0)?.[0];
    if (finding) this.#goTo(finding);
  }

  /** @param {Finding} finding */
  #goTo(finding) {
    const line = finding.place?.line ?? 1;
    const lineStart = this.#lines.slice(0, line - 1).reduce((offset, { length }) => offset + length + 1, 0);
    const start = lineStart + splitAt(this.#lines[line - 1] ?? "", finding).before.length;
    this.#area.setSelectionRange(start, start);
    this.#showLineFindings();
    // On a phone, the focus would bring up the keyboard over the finding.
    if (matchMedia("(pointer: fine)").matches) this.#area.focus();
    this.#area.scrollTop = line * LINE_HEIGHT - this.#area.clientHeight / 2;
    announce(`Line ${line}: ${finding.message}`);
  }

  #showLineFindings() {
    const line = this.#caretLine();
    const item = (/** @type {Finding} */ finding) => {
      const level = finding.place?.level ?? null;
      const show =
        level !== null && button("Show on the board", () => this.#app.go({ level, view: "edit" }, { finding }));
      return findingItem(finding, `Line ${line}`, show);
    };
    const lock = this.#lock && element("li", "is-warning", icon("warning"), element("p", "", this.#lock));
    fill(byId("line-findings"), lock, ...(this.#findings.get(line) ?? []).slice(0, 20).map(item));
  }

  /** Draws the numbers and the findings of the lines in sight, under the text. */
  #drawMarks() {
    const { scrollTop, scrollLeft, clientHeight } = this.#area;
    const first = Math.floor(scrollTop / LINE_HEIGHT);
    const inSight = this.#lines.slice(first, first + clientHeight / LINE_HEIGHT + 2);
    const rows = inSight.map((text, offset) => {
      const line = first + offset + 1;
      const row = markedLine(line, text, this.#findings.get(line) ?? [], scrollLeft);
      row.style.translate = `0 ${(line - 1) * LINE_HEIGHT - scrollTop}px`;
      return row;
    });
    fill(byId("text-marks"), ...rows);
  }
}

/**
 * @param {number} line
 * @param {string} text
 * @param {Finding[]} findings
 * @param {number} scrollLeft
 */
function markedLine(line, text, findings, scrollLeft) {
  const finding = findings.find(({ isError }) => isError) ?? findings[0];
  const number = element("span", "number", String(line));
  if (!finding) return element("div", "", number);
  const { before, marked, after } = splitAt(text, finding);
  const copy = element("span", "copy", before, element("u", "", marked || " "), after);
  copy.style.textIndent = `${-scrollLeft}px`;
  const more = findings.length > 1 ? ` (and ${findings.length - 1} more)` : "";
  const message = element("span", "message", `${severity(finding)}: ${finding.message.replaceAll("`", "'")}${more}`);
  return element("div", `is-${severity(finding)}`, number, copy, message);
}

/**
 * The line around a finding. Its columns count characters, which a string's indices do not.
 * @param {string} text
 * @param {Finding} finding
 */
function splitAt(text, { place }) {
  const characters = [...text];
  const start = (place?.column ?? 1) - 1;
  const end = start + (place?.length ?? characters.length);
  return {
    before: characters.slice(0, start).join(""),
    marked: characters.slice(start, end).join(""),
    after: characters.slice(end).join(""),
  };
}
