// The list of levels. Only the rows in sight exist, so a pack may have any number.

import { drawPreview } from "./board/preview.js";
import { byId, element, fill, icon, onClick } from "./dom.js";
import { themeEvents } from "./theme.js";
import { Debouncer, LatestOnly } from "./timing.js";
import { counted, levelName } from "./wording.js";

/** @import { App } from "./app.js" */
/** @import { LevelSummary } from "./protocol.js" */

const ROW_HEIGHT = 68;
/** Rows that are kept ready above and below those in sight. */
const SPARE_ROWS = 8;
/** Browsers cannot lay out a much taller element. A longer list scrolls faster. */
const MAX_HEIGHT = 8_000_000;

/** @typedef {{ item: HTMLLIElement, button: HTMLButtonElement, isCurrent: boolean, shown: string }} Row */

export class LevelList {
  #app;
  #nav = byId("levels");
  #scroller = byId("level-scroller");
  #list = byId("level-list");
  #toggle = byId("show-levels");
  /** @type {Map<number, Row>} */
  #rows = new Map();
  #packId = "";
  #loading = new LatestOnly();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const reload = new Debouncer(120);
    for (const type of ["packs", "progress", "ratings"])
      app.addEventListener(type, () => reload.schedule(() => this.#reload()));
    app.addEventListener("place", () => this.#showCurrent());
    themeEvents.addEventListener("change", () => {
      this.#rows.forEach((row) => (row.shown = ""));
      this.#reload();
    });
    this.#scroller.addEventListener("scroll", () => this.#render(), { passive: true });
    new ResizeObserver(() => this.#showCurrent()).observe(this.#scroller);
    this.#list.addEventListener("keydown", (event) => this.#onKey(event));
    this.#setUpDrawer();

    const number = byId("go-to-level", HTMLInputElement);
    number.addEventListener("change", () => {
      if (number.value) this.#choose(number.valueAsNumber - 1);
      number.value = "";
    });
    onClick("add-level", async () => {
      this.#setOpen(false);
      await app.edit({ kind: "addLevel" });
      await app.go({ view: "edit" });
    });
  }

  #setUpDrawer() {
    this.#toggle.addEventListener("click", () => this.#setOpen(!this.#nav.classList.contains("is-open")));
    const main = document.querySelector("main");
    const closeOnly = (/** @type {Event} */ event) => {
      if (!this.#nav.classList.contains("is-open")) return;
      event.stopPropagation();
      this.#setOpen(false);
    };
    main?.addEventListener("pointerdown", closeOnly, { capture: true });
    this.#nav.addEventListener("keydown", (event) => event.key === "Escape" && closeOnly(event));
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#nav.classList.toggle("is-open", isOpen);
    this.#toggle.ariaExpanded = String(isOpen);
    if (!isOpen) return;
    this.#showCurrent();
    this.#rows.get(this.#app.level)?.button.focus();
  }

  /** @param {number} level */
  #choose(level) {
    this.#setOpen(false);
    const { viewName } = this.#app;
    return this.#app.go({ level, view: viewName === "check" ? "edit" : viewName }, { isLevelChosen: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [from] = [...this.#rows].find(([, row]) => row.button === event.target) ?? [0];
    const last = this.#app.pack.levelCount - 1;
    /** @type {Record<string, number>} */
    const targets = {
      ArrowUp: from - 1,
      ArrowDown: from + 1,
      PageUp: from - 10,
      PageDown: from + 10,
      Home: 0,
      End: last,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(target, last));
    this.#scrollTo(index);
    this.#rows.get(index)?.button.focus();
  }

  #showCurrent() {
    if (this.#packId !== this.#app.pack.id) {
      this.#packId = this.#app.pack.id;
      this.#rows.clear();
      fill(this.#list);
    }
    this.#scrollTo(this.#app.level);
  }

  /** The pixels of rows that one pixel of scrolling passes. */
  #scale() {
    const height = this.#app.pack.levelCount * ROW_HEIGHT;
    const inSight = this.#scroller.clientHeight;
    this.#list.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    return height > MAX_HEIGHT ? (height - inSight) / (MAX_HEIGHT - inSight) : 1;
  }

  /** @param {number} index */
  #scrollTo(index) {
    const scale = this.#scale();
    const top = index * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - this.#scroller.clientHeight;
    this.#scroller.scrollTop = Math.min(top, Math.max(lowest, this.#scroller.scrollTop * scale)) / scale;
    this.#render();
  }

  #reload() {
    this.#rows.forEach((row) => (row.isCurrent = false));
    this.#render();
  }

  #render() {
    const { pack, level } = this.#app;
    byId("level-count").textContent = counted(pack.levelCount, "level");
    const { scrollTop, clientHeight } = this.#scroller;
    const top = scrollTop * this.#scale();
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(pack.levelCount, Math.ceil((top + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [index, { item }] of this.#rows) {
      if (index >= first && index < end) continue;
      item.remove();
      this.#rows.delete(index);
    }
    const tabStop = level >= first && level < end ? level : Math.min(first + SPARE_ROWS, end - 1);
    for (let index = first; index < end; index++) {
      const { item, button } = this.#rows.get(index) ?? this.#addRow(index);
      item.style.translate = `0 ${index * ROW_HEIGHT - top + scrollTop}px`;
      item.ariaSetSize = String(pack.levelCount);
      button.ariaCurrent = index === level ? "true" : null;
      button.tabIndex = index === tabStop ? 0 : -1;
    }
    this.#loading.run(() => this.#load());
  }

  /** @param {number} index */
  #addRow(index) {
    const button = element("button", "", levelName(index, ""));
    button.addEventListener("click", () => this.#choose(index));
    const item = element("li", "", button);
    item.ariaPosInSet = String(index + 1);
    this.#list.insertBefore(item, [...this.#list.children].find((other) => Number(other.ariaPosInSet) > index) ?? null);
    const row = { item, button, isCurrent: false, shown: "" };
    this.#rows.set(index, row);
    return row;
  }

  async #load() {
    const stale = [...this.#rows].filter(([, row]) => !row.isCurrent);
    if (stale.length === 0) return;
    stale.forEach(([, row]) => (row.isCurrent = true));
    const indices = stale.map(([index]) => index);
    const first = Math.min(...indices);
    const count = Math.max(...indices) + 1 - first;
    const summaries = await this.#app.client.ask({ type: "levels", pack: this.#packId, first, count });
    for (const [index, row] of stale) {
      const summary = summaries[index - first];
      const shown = JSON.stringify(summary);
      if (summary && shown !== row.shown) fill(row.button, ...contents(index, summary));
      row.shown = shown;
    }
  }
}

/**
 * @param {number} index
 * @param {LevelSummary} summary
 */
function contents(index, { title, rows, boxes, isSolved, isBegun, errors, warnings, difficulty }) {
  const preview = element("canvas", "");
  drawPreview(preview, rows, 56, 52);
  const marks = [
    isSolved && element("span", "is-good", icon("check"), "Solved"),
    !isSolved && isBegun && element("span", "", icon("clock"), "Begun"),
    errors > 0 && element("span", "is-error", icon("error"), counted(errors, "error")),
    errors === 0 && warnings > 0 && element("span", "is-warning", icon("warning"), counted(warnings, "warning")),
  ].filter(Boolean);
  if (marks.length < 2 && errors + warnings === 0) marks.push(element("span", "", counted(boxes, "box")));
  const name = element("span", "level-name", levelName(index, title));
  const rating = difficulty !== null && element("span", "level-marks", `Difficulty ${difficulty.toFixed(1)}`);
  return [preview, element("span", "level-text", name, element("span", "level-marks", ...marks), rating)];
}
