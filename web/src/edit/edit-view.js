// The editor: the board with its findings, the tools, and the parts that make changes to it.

import { BoardView } from "../board/board-view.js";
import { grown, isSame, spanning } from "../board/geometry.js";
import { drawTiles } from "../board/tiles.js";
import { paste } from "../clipboard.js";
import { button, byId, element, fill, onClick, withCode } from "../dom.js";
import { editCopy } from "../files/opening.js";
import { findingItem, severity, tally } from "../findings.js";
import { announce } from "../notices.js";
import { themeEvents } from "../theme.js";
import { capitalised, counted, describeBoard, levelName } from "../wording.js";
import { Inspector } from "./inspector.js";
import { Cursor } from "./keyboard.js";
import { setUpPointer } from "./pointer.js";
import { Selector } from "./selector.js";
import { Verdict } from "./verdict.js";

/** @import { App, Purpose } from "../app.js" */
/** @import { EditorState, Change, Finding, Point } from "../protocol.js" */
/** @import { Tool } from "./pointer.js" */

const MAX_LISTED_FINDINGS = 30;

export class EditView {
  #app;
  #board = new BoardView(byId("edit-board", HTMLCanvasElement));
  #toolButtons = [...byId("brushes").querySelectorAll("button")];
  #selector;
  #cursor;
  #inspector;
  #verdict;
  /** @type {Tool} */
  #tool = "wall";
  /** @type {EditorState | null} */
  #state = null;
  /** @type {Point | null} */
  #hovered = null;
  /** The cells of the finding that the user has asked to see. @type {Point[]} */
  #highlighted = [];
  #isDragging = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const board = this.#board;
    Object.assign(board, { hasGrid: true, marksDeadSquares: true, margin: 1, smallestSide: 11 });
    board.overlay = () => this.#drawOverlay();
    const change = this.#change.bind(this);
    const tool = () => this.#tool;
    this.#selector = new Selector(app, change, () => this.#showSelection());
    this.#cursor = new Cursor(board, this.#selector, { tool, change, findingsAt: (point) => this.#findingsAt(point) });
    this.#inspector = new Inspector(app, change);
    this.#verdict = new Verdict(app, (made) => this.#changeFromPanel(made));
    setUpPointer(board, this.#selector, {
      tool,
      change,
      hover: (point) => this.#hover(point),
      setDragging: (isDragging) => {
        this.#isDragging = isDragging;
        if (!isDragging) board.keepFitted();
      },
    });
    this.#setUpButtons();
  }

  /** @param {Purpose} purpose */
  async show({ finding }) {
    const { pack, level, client } = this.#app;
    await client.ask({ type: "editorState", pack: pack.id, level }, (state) => {
      this.#app.update(state.pack);
      this.#state = null;
      this.#render(state);
    });
    if (this.#app.viewName !== "edit") return;
    this.#board.canvas.focus({ preventScroll: true });
    if (finding) this.#highlight(finding);
  }

  hide() {
    this.#verdict.stop();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.toLowerCase();
    // Some keyboards have `#` and `@` behind AltGr, which Windows reports as Ctrl and Alt.
    const hasCommandKey = (event.ctrlKey && !event.altKey) || event.metaKey;
    const action = hasCommandKey ? this.#commandKey(key, event.shiftKey) : this.#plainKey(key);
    action?.();
    if (action || hasCommandKey) return !!action;
    return this.#board.zoomByKey(key) || (event.target === this.#board.canvas && this.#cursor.onKey(event));
  }

  /** @param {string} text */
  async onPaste(text) {
    const at = this.#selector.selection?.corner ?? (this.#cursor.isShown ? this.#cursor.point : null);
    await this.#selector.paste(text, at);
    if (this.#selector.selection) this.#chooseTool("select");
  }

  /**
   * @param {string} key
   * @param {boolean} hasShift
   * @returns {(() => unknown) | undefined}
   */
  #commandKey(key, hasShift) {
    const selector = this.#selector;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      z: () => this.#undoOrRedo(hasShift ? "redo" : "undo"),
      y: () => this.#undoOrRedo("redo"),
      a: () => selector.select(this.#board.area),
      x: async () => (await selector.copy()) && selector.clear(),
    };
    // Text that is selected in the panel is copied as usual.
    if (getSelection()?.isCollapsed) actions.c = () => selector.copy();
    return actions[key];
  }

  /**
   * @param {string} key
   * @returns {(() => unknown) | undefined}
   */
  #plainKey(key) {
    const selector = this.#selector;
    const toolButton = this.#toolButtons[Number(key) - 1];
    /** @type {Record<string, () => unknown>} */
    const actions = {
      r: () => selector.transform(false, 1),
      m: () => selector.transform(true, 0),
      f: () => selector.transform(true, 2),
      d: () => selector.duplicate(),
      t: () => this.#test(),
      escape: () => selector.select(null),
      pagedown: () => this.#app.goToNeighbour(1),
      pageup: () => this.#app.goToNeighbour(-1),
    };
    return toolButton ? () => toolButton.click() : actions[key];
  }

  #setUpButtons() {
    const selector = this.#selector;
    for (const button of this.#toolButtons) {
      button.addEventListener("click", () => {
        this.#chooseTool(/** @type {Tool} */ (button.dataset.tool));
        if (this.#tool !== "select") selector.select(null);
      });
    }
    const drawIcons = () => {
      for (const button of this.#toolButtons) {
        const picture = button.querySelector("canvas");
        if (picture) drawTiles(picture, [button.dataset.tool ?? ""], Math.ceil(22 * devicePixelRatio));
      }
    };
    themeEvents.addEventListener("change", drawIcons);
    drawIcons();
    this.#chooseTool("wall");
    onClick("edit-undo", () => this.#undoOrRedo("undo"));
    onClick("edit-redo", () => this.#undoOrRedo("redo"));
    onClick("turn", () => selector.transform(false, 1));
    onClick("mirror", () => selector.transform(true, 0));
    onClick("flip", () => selector.transform(true, 2));
    onClick("copy", () => selector.copy());
    onClick("duplicate-selection", () => selector.duplicate());
    onClick("clear-selection", () => selector.clear());
    onClick("test", () => this.#test());
    onClick("paste", async () => {
      const text = await paste();
      if (text !== null) await this.onPaste(text);
    });
  }

  /** @param {Tool} tool */
  #chooseTool(tool) {
    this.#tool = tool;
    for (const button of this.#toolButtons) button.ariaPressed = String(button.dataset.tool === tool);
  }

  #test() {
    return this.#app.go({ view: "play" }, { isTest: true });
  }

  /** @param {"undo" | "redo"} kind */
  #undoOrRedo(kind) {
    this.#selector.select(null);
    return this.#change({ kind });
  }

  /**
   * @param {Change | ((level: number) => Change)} change
   * @param {unknown} [gesture]
   */
  async #change(change, gesture) {
    this.#selector.noteChange(gesture);
    const state = await this.#app.edit(change, gesture);
    const { pack, level, viewName } = this.#app;
    if (viewName === "edit" && state.pack.id === pack.id && state.level === level) this.#render(state);
    return state;
  }

  /**
   * For a button that the change removes, and that would take the focus with it.
   * @param {Change} change
   */
  #changeFromPanel(change) {
    this.#board.canvas.focus({ preventScroll: true });
    return this.#change(change);
  }

  /** @param {EditorState} state */
  #render(state) {
    const { pack, level, rows, origin, findings, texts } = state;
    const old = this.#state;
    const isAnotherLevel = old?.level !== level || old.pack.levelCount !== pack.levelCount;
    this.#state = state;
    this.#highlighted = [];
    this.#board.setRows(rows, origin);
    if (isAnotherLevel) {
      this.#selector.select(null);
      this.#board.fit();
      this.#cursor.reset(rows.length > 0 ? origin : { row: -3, column: -3 });
    } else if (!this.#isDragging) {
      this.#board.keepFitted();
    }
    byId("edit-title").textContent = levelName(level, texts.title);
    byId("edit-rows").textContent = describeBoard(rows);
    byId("edit-undo", HTMLButtonElement).disabled = !pack.canUndo;
    byId("edit-redo", HTMLButtonElement).disabled = !pack.canRedo;
    this.#inspector.show(state, isAnotherLevel);
    this.#verdict.show(state);
    this.#showStatus();

    const messages = (/** @type {Finding[]} */ findings) => findings.map(({ message }) => `${message}.`).join(" ");
    const rest = findings.length - MAX_LISTED_FINDINGS;
    const items = findings.slice(0, MAX_LISTED_FINDINGS).map((finding) => this.#item(finding));
    fill(
      byId("edit-findings"),
      ...items,
      rest > 0 && element("li", "", element("p", "", `The Check view lists ${rest} more.`)),
    );
    if (!state.notice && (isAnotherLevel || messages(findings) !== messages(old.findings))) {
      announce(`${tally(findings)}. ${messages(findings.slice(0, 3))}`);
    }
  }

  /** @param {Finding} finding */
  #item(finding) {
    return findingItem(
      finding,
      "",
      finding.points.length > 0 && button("Show", () => this.#highlight(finding)),
      finding.hasFix && button("Fix", () => this.#changeFromPanel({ kind: "fix", rule: finding.rule })),
    );
  }

  /** @param {Finding} finding */
  #highlight({ points, message }) {
    this.#highlighted = points;
    if (points[0]) {
      this.#cursor.reset(points[0]);
      this.#board.reveal(points[0]);
    }
    this.#board.draw();
    byId("edit").scrollTop = 0;
    this.#showStatus(message);
    announce(message);
  }

  /** @param {Point} point */
  #findingsAt(point) {
    const here = this.#state?.findings.filter(({ points }) => points.some((other) => isSame(other, point))) ?? [];
    return here.map(({ message }) => message).join("; ");
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (isSame(point, this.#hovered)) return;
    this.#hovered = point;
    this.#board.draw();
    this.#showStatus(point ? this.#findingsAt(point) : "");
  }

  /** Shows `message` under the board, or else why it is locked, or else its size. */
  #showStatus(message = "") {
    if (!this.#state) return;
    const { locked, boxes, goals, pack } = this.#state;
    const { width, height } = this.#board.area;
    const way = pack.readOnly
      ? button("Edit a copy", () => editCopy(this.#app))
      : button("Show the text", () => this.#app.go({ view: "text" }));
    const size = `${width} × ${height} · ${counted(boxes, "box")} · ${counted(goals, "goal")}`;
    const isDead = this.#hovered && this.#board.symbolAt(this.#hovered) === "x";
    const note = isDead ? "A dead square: a box here could reach no goal" : size;
    const text = message ? capitalised(message) : (locked ?? note);
    byId("edit-status").classList.toggle("is-error", !!(message || locked));
    fill(byId("edit-status"), element("span", "", ...withCode(text)), !message && locked && way);
  }

  #showSelection() {
    for (const id of ["duplicate-selection", "clear-selection"])
      byId(id, HTMLButtonElement).disabled = !this.#selector.selection;
    this.#board.draw();
  }

  #drawOverlay() {
    const board = this.#board;
    const { selection } = this.#selector;
    // Errors are drawn last, over the warnings on the same cell.
    for (const finding of this.#state?.findings.toSorted((a, b) => Number(a.isError) - Number(b.isError)) ?? []) {
      finding.points.forEach((point) => board.drawTile(severity(finding), point));
    }
    this.#highlighted.forEach((point) => board.outline(grownCell(point), "solid"));
    if (this.#hovered) board.outline(spanning(this.#hovered, this.#hovered), "faint");
    if (selection) board.outline(selection, "dashed");
    else if (this.#cursor.isShown) board.outline(spanning(this.#cursor.point, this.#cursor.point), "solid");
    return false;
  }
}

/**
 * A little more than a cell, so that its outline lies around the mark of its finding.
 * @param {Point} point
 */
function grownCell(point) {
  return grown(spanning(point, point), 0.15);
}
