// A board on a canvas. Its rows are drawn once for each place of the camera, and what moves is drawn over them.

import { element, iconButton } from "../dom.js";
import { themeEvents } from "../theme.js";
import { Camera } from "./camera.js";
import { grown, spanning } from "./geometry.js";
import { palette, plainColor } from "./palette.js";
import { drawPlain } from "./preview.js";
import { LAYERS, contextOf, drawTiles } from "./tiles.js";

/** @import { Point, Selection } from "../protocol.js" */

/** In pixels of the screen. Smaller cells get one colour each. */
const SMALLEST_TILE = 8;
/** In CSS pixels. A board that would need smaller cells is scrolled, until the user asks for all of it. */
const SMALLEST_AT_FIRST = 12;
/** The symbol whose colour stands in for a tile that is too small to draw. @type {Record<string, string>} */
const STAND_INS = { box: "$", placedBox: "*", player: "@", deadlock: "?", error: "?", target: "@" };

export class BoardView {
  camera = new Camera();
  /** Draws what moves, with {@link drawTile} and {@link outline}. Returns whether it needs another frame. */
  overlay = () => false;
  marksDeadSquares = false;
  hasGrid = false;
  /** The cells around the board that a fit shows too. */
  margin = 0;
  /** The rows and columns that a fit shows at least. */
  smallestSide = 1;

  /** @type {string[]} */
  #rows = [];
  #origin = { row: 0, column: 0 };
  #context;
  #ground = element("canvas", "");
  #isGroundStale = true;
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #spriteSize = 0;
  #frame = 0;
  /** The user has not zoomed or scrolled, so a new size of the canvas fits the board again. */
  #isFitted = true;
  /** What stays in sight when the board does not fit. @type {Point | null} */
  #followed = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#context = contextOf(canvas);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    window.addEventListener("resize", () => this.#resize());
    themeEvents.addEventListener("change", () => {
      this.#sprites.clear();
      this.redraw();
    });
    const zoomOut = iconButton("minus", "Zoom out", () => this.zoom(1 / 1.3));
    const zoomIn = iconButton("plus", "Zoom in", () => this.zoom(1.3));
    canvas.after(
      element(
        "div",
        "zoom",
        zoomOut,
        zoomIn,
        iconButton("fit", "Show the whole board", () => this.fit(0)),
      ),
    );
    canvas.addEventListener("keyup", ({ key }) => key === "Tab" && canvas.classList.add("is-tabbed-to"));
    canvas.addEventListener("blur", () => canvas.classList.remove("is-tabbed-to"));
  }

  /** @returns {Selection} */
  get area() {
    return { corner: this.#origin, width: this.#rows[0]?.length ?? 0, height: this.#rows.length };
  }

  /**
   * @param {string[]} rows
   * @param {Point} origin
   */
  setRows(rows, origin) {
    this.#rows = rows;
    this.#origin = origin;
    this.redraw();
  }

  /** @param {Point} point */
  symbolAt({ row, column }) {
    return this.#rows[row - this.#origin.row]?.[column - this.#origin.column];
  }

  /** @param {number} smallest The least size of a cell, in CSS pixels. */
  fit(smallest = SMALLEST_AT_FIRST) {
    this.#measure();
    const { corner, width, height } = grown(this.area, this.margin);
    const extraColumns = Math.max(0, this.smallestSide - width);
    const extraRows = Math.max(0, this.smallestSide - height);
    const start = { row: corner.row - extraRows / 2, column: corner.column - extraColumns / 2 };
    this.camera.fit({ corner: start, width: width + extraColumns, height: height + extraRows }, smallest);
    this.#isFitted = true;
    this.redraw();
  }

  /** Fits a board that has grown to the edge of the canvas, unless the user has chosen what to see. */
  keepFitted() {
    const isScrolled = this.camera.cell <= SMALLEST_AT_FIRST * devicePixelRatio;
    if (this.#isFitted && !isScrolled && !this.camera.shows(grown(this.area, 1))) this.fit();
  }

  /**
   * Scrolls to `point` if it is out of sight, or near the edge of a board that is not all in sight.
   * @param {Point} point
   */
  reveal(point) {
    this.#followed = point;
    const { camera } = this;
    const margin = camera.shows(this.area)
      ? 0
      : Math.min(2, Math.floor(Math.min(camera.width, camera.height) / camera.cell / 4));
    if (camera.shows(grown(spanning(point, point), margin))) return;
    camera.centre(point.row + 0.5, point.column + 0.5);
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {{ clientX: number, clientY: number }} [around]
   */
  zoom(factor, around) {
    const { camera } = this;
    const wanted = camera.cell * factor;
    const { x, y } = around ? this.#pixelAt(around) : { x: camera.width / 2, y: camera.height / 2 };
    camera.zoomTo(factor > 1 ? Math.ceil(wanted) : Math.floor(wanted), x, y);
    this.pan(0, 0);
    if (!around && this.#followed) this.reveal(this.#followed);
  }

  /**
   * @param {number} right In CSS pixels.
   * @param {number} down
   */
  pan(right, down) {
    this.camera.x += right * devicePixelRatio;
    this.camera.y += down * devicePixelRatio;
    this.camera.clampTo(this.area);
    this.#isFitted = false;
    this.redraw();
  }

  /**
   * Zooms by a key, and returns whether it was one for that.
   * @param {string} key
   */
  zoomByKey(key) {
    if (key === "0") this.fit(0);
    else if (key === ">" || key === "<") this.zoom(key === ">" ? 1.3 : 1 / 1.3);
    else return false;
    return true;
  }

  /** @param {{ clientX: number, clientY: number }} event */
  pointAt(event) {
    const { x, y } = this.#pixelAt(event);
    return this.camera.pointAt(x, y);
  }

  /** Draws the rows too in the next frame. */
  redraw() {
    this.#isGroundStale = true;
    const { x, y, cell } = this.camera;
    this.canvas.dataset.camera = [x, y, cell].map((length) => length / devicePixelRatio).join(" ");
    this.draw();
  }

  /** Draws the overlay in the next frame. */
  draw() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  /**
   * @param {string} name
   * @param {Point} point It may lie between cells.
   */
  drawTile(name, { row, column }) {
    const { x, y, cell, width, height } = this.camera;
    const left = Math.round(x + column * cell);
    const top = Math.round(y + row * cell);
    if (left <= -cell || top <= -cell || left >= width || top >= height) return;
    if (cell >= SMALLEST_TILE) return this.#context.drawImage(this.#sprite([name]), left, top);
    const color = plainColor(STAND_INS[name.split(" ")[0] ?? ""] ?? "");
    if (!color) return;
    this.#context.fillStyle = color;
    this.#context.fillRect(left, top, cell, cell);
  }

  /**
   * @param {Selection} area
   * @param {"solid" | "dashed" | "faint"} style
   */
  outline({ corner, width, height }, style) {
    const { x, y, cell } = this.camera;
    const context = this.#context;
    context.save();
    context.strokeStyle = palette().accent;
    context.fillStyle = `${palette().accent}22`;
    context.lineWidth = (style === "faint" ? 1 : 2.5) * devicePixelRatio;
    if (style === "dashed") context.setLineDash([7 * devicePixelRatio, 5 * devicePixelRatio]);
    context.beginPath();
    context.rect(x + corner.column * cell, y + corner.row * cell, width * cell, height * cell);
    context.fill();
    context.stroke();
    context.restore();
  }

  /** @param {{ clientX: number, clientY: number }} event */
  #pixelAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: (clientX - left) * devicePixelRatio, y: (clientY - top) * devicePixelRatio };
  }

  /** Returns whether the size of the canvas has changed. */
  #measure() {
    const bounds = this.canvas.getBoundingClientRect();
    const width = Math.round(bounds.width * devicePixelRatio);
    const height = Math.round(bounds.height * devicePixelRatio);
    if (width === 0 || height === 0 || (width === this.camera.width && height === this.camera.height)) return false;
    for (const sized of [this.camera, this.canvas, this.#ground]) Object.assign(sized, { width, height });
    return true;
  }

  #resize() {
    if (!this.#measure()) return;
    if (this.#isFitted) this.fit();
    if (this.#isFitted && this.#followed) this.reveal(this.#followed);
    this.redraw();
    // A new size has cleared the canvas, and the next frame would be too late.
    this.#paint();
  }

  /** @param {string[]} names */
  #sprite(names) {
    if (this.#spriteSize !== this.camera.cell) this.#sprites.clear();
    this.#spriteSize = this.camera.cell;
    const key = names.join();
    const sprite = this.#sprites.get(key) ?? drawTiles(element("canvas", ""), names, this.#spriteSize);
    this.#sprites.set(key, sprite);
    return sprite;
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.#isGroundStale) this.#paintGround();
    this.#isGroundStale = false;
    this.#context.clearRect(0, 0, this.camera.width, this.camera.height);
    this.#context.drawImage(this.#ground, 0, 0);
    if (this.overlay()) this.draw();
  }

  #paintGround() {
    const { x, y, cell, width, height } = this.camera;
    const context = contextOf(this.#ground);
    context.reset();
    if (this.hasGrid && cell >= SMALLEST_TILE) {
      context.fillStyle = palette().grid;
      for (let left = x % cell; left < width; left += cell) context.fillRect(left, 0, 1, height);
      for (let top = y % cell; top < height; top += cell) context.fillRect(0, top, width, 1);
    }
    const first = this.camera.pointAt(0, 0);
    const firstRow = Math.max(0, first.row - this.#origin.row);
    const firstColumn = Math.max(0, first.column - this.#origin.column);
    const inSight = this.#rows
      .slice(firstRow, firstRow + height / cell + 2)
      .map((symbols) => symbols.slice(firstColumn, firstColumn + width / cell + 2));
    context.translate(x + (this.#origin.column + firstColumn) * cell, y + (this.#origin.row + firstRow) * cell);
    if (cell < SMALLEST_TILE) return drawPlain(context, inSight, cell);
    const patterns = new Map();
    inSight.forEach((symbols, row) => {
      for (const { 0: run, index } of symbols.matchAll(/([^ ])\1*/g)) {
        const symbol = run[0] === "x" && !this.marksDeadSquares ? "-" : run.charAt(0);
        if (!patterns.has(symbol))
          patterns.set(symbol, context.createPattern(this.#sprite(LAYERS[symbol] ?? []), "repeat"));
        context.fillStyle = patterns.get(symbol);
        context.fillRect(index * cell, row * cell, run.length * cell, cell);
      }
    });
  }
}
