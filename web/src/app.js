// What the views share: the open packs, and the pack, level and view that are shown.

import { Refusal } from "./client.js";
import { toast } from "./notices.js";
import { remember, remembered } from "./preferences.js";
import { Typing } from "./typing.js";

/** @import { Client } from "./client.js" */
/** @import { EditorState, Change, Finding, Library, PackInfo, PackSource } from "./protocol.js" */

/** @typedef {"play" | "edit" | "check" | "text" | "tools"} ViewName */

/**
 * What a view is opened for.
 * @typedef {object} Purpose
 * @property {Finding} [finding] To lead to its place.
 * @property {boolean} [isLevelChosen] To show the level, in a view of the whole pack.
 * @property {boolean} [isTest] To play without recording, and then return to the editor.
 * @property {string} [moves] To watch them.
 */

/**
 * @typedef {object} View
 * @property {(purpose: Purpose) => Promise<void>} show Also called when the pack or the level changes.
 * @property {() => void} [hide]
 * @property {(event: KeyboardEvent) => boolean} [onKey] Returns whether it used the key.
 * @property {(text: string) => Promise<unknown>} [onPaste]
 */

/**
 * Dispatches `place` when another pack, level or view is shown, `packs` when any pack has changed, `progress` when
 * a game has moved on, and `ratings` when a level has been rated.
 */
export class App extends EventTarget {
  /** A new object for each place that the user goes to. A change that leads to another level alters it. */
  #place = { level: 0 };
  /** @type {ViewName} */
  viewName = "play";
  /** @type {Partial<Record<ViewName, View>>} */
  views = {};
  typing = new Typing();
  /** What made the last change, which it may amend. @type {unknown} */
  #lastGesture = null;

  /**
   * @param {Client} client
   * @param {Library} library
   * @param {PackInfo} pack
   */
  constructor(client, library, pack) {
    super();
    this.client = client;
    this.library = library;
    this.pack = pack;
    this.typing.addEventListener("discard", () => this.view?.show({}));
  }

  get level() {
    return this.#place.level;
  }

  get view() {
    return this.views[this.viewName];
  }

  /** @param {"place" | "packs" | "progress" | "ratings"} type */
  emit(type) {
    this.dispatchEvent(new Event(type));
  }

  /**
   * @param {{ pack?: PackInfo, level?: number, view?: ViewName }} place What is left out stays.
   * @param {Purpose} [purpose]
   */
  async go({ pack = this.pack, level = this.level, view = this.viewName }, purpose = {}) {
    // The choice of pack and view is drawn again, since the user has already changed it on the screen.
    if (!this.typing.isSettled && !(await this.typing.settle())) return this.emit("place");
    this.view?.hide?.();
    this.pack = this.library.packs.find(({ id }) => id === pack.id) ?? pack;
    this.#place = { level };
    this.viewName = view;
    this.#setLevel(level);
    await this.view?.show(purpose);
  }

  /**
   * Shows a pack where there is most to do: its text if it has no level, else its first level still to be played.
   * @param {PackInfo} pack
   */
  async goToPack(pack) {
    if (pack.isUnread) return this.go({ pack, level: 0, view: "text" });
    const isPlaying = this.viewName === "play";
    await this.go({ pack, level: isPlaying ? await this.client.ask({ type: "nextToPlay", pack: pack.id }) : 0 });
  }

  /** Returns to where the page was before a reload. */
  async goToRememberedPlace() {
    const [id, level, view] = remembered("place")?.split(" ") ?? [];
    const pack = this.library.packs.find((pack) => pack.id === id);
    if (!pack || !view || !Object.hasOwn(this.views, view)) return this.goToPack(this.pack);
    await this.go({ pack, level: Number(level) || 0, view: /** @type {ViewName} */ (view) });
  }

  /**
   * Goes to the next level or the previous one, which may be in another pack.
   * @param {1 | -1} step
   */
  async goToNeighbour(step) {
    const place = this.neighbour(step);
    if (place) await this.go(place);
  }

  /** @param {1 | -1} step */
  neighbour(step) {
    const level = this.level + step;
    if (level >= 0 && level < this.pack.levelCount) return { pack: this.pack, level };
    const pack = this.library.packs[this.library.packs.indexOf(this.pack) + step];
    return pack?.hasFile && this.pack.hasFile ? { pack, level: step > 0 ? 0 : pack.levelCount - 1 } : null;
  }

  /** @param {PackSource} source */
  async open(source) {
    const { pack, notice } = await this.client.ask({ type: "open", source }, ({ pack }) => this.update(pack));
    toast(notice);
    return pack;
  }

  /**
   * Changes the pack, at the level that is shown now or that an earlier change is about to show.
   * @param {Change | ((level: number) => Change)} change
   * @param {unknown} [gesture] A change with the same gesture as the last one takes its place, in one step of undo.
   * @param {{ isQuiet?: boolean }} [options] If quiet, the caller shows the notice.
   * @returns {Promise<EditorState>}
   */
  async edit(change, gesture = null, { isQuiet = false } = {}) {
    this.typing.flush();
    const id = this.pack.id;
    const place = this.#place;
    let amends = false;
    const request = () => {
      const { level } = place;
      const revision = this.library.packs.find((pack) => pack.id === id)?.revision ?? 0;
      amends = gesture !== null && gesture === this.#lastGesture;
      this.#lastGesture = gesture;
      const made = typeof change === "function" ? change(level) : change;
      return /** @type {const} */ ({ type: "edit", pack: id, level, revision, amends, change: made });
    };
    try {
      const state = await this.client.ask(request, ({ pack, level }) => {
        this.update(pack);
        if (place === this.#place && place.level !== level) this.#setLevel(level);
        place.level = level;
      });
      if (!isQuiet) toast(state.notice);
      return state;
    } catch (error) {
      // The next change of this gesture must not take the place of an earlier one.
      if (!amends && this.#lastGesture === gesture) this.#lastGesture = null;
      if (error instanceof Refusal) this.refresh();
      throw error;
    }
  }

  /** @param {number} level Later changes are made there, though the view stays. */
  turnTo(level) {
    this.#place = { level };
    this.#setLevel(level);
  }

  /** @param {PackInfo} pack */
  update(pack) {
    const { packs } = this.library;
    const index = packs.findIndex(({ id }) => id === pack.id);
    packs[index < 0 ? packs.length : index] = pack;
    if (pack.id === this.pack.id) this.pack = pack;
    this.emit("packs");
  }

  /** Refreshes if another tab has changed a pack. It also shows whether the host still answers. */
  async poll() {
    let isStale = false;
    await this.client.ask({ type: "revisions" }, (revisions) => {
      isStale = revisions.join() !== this.library.packs.map(({ id, revision }) => [id, revision]).join();
    });
    if (isStale) await this.refresh();
  }

  /** Takes in what another tab or program has changed. */
  async refresh() {
    let isStale = false;
    await this.client.ask({ type: "packs" }, (library) => {
      const pack = library.packs.find(({ id }) => id === this.pack.id) ?? library.packs[0];
      if (!pack) return;
      isStale = pack.id !== this.pack.id || pack.revision !== this.pack.revision;
      this.library = library;
      this.pack = pack;
      this.emit("packs");
      toast(library.notice);
    });
    if (!isStale) return;
    this.#lastGesture = null;
    await this.go({});
  }

  /** @param {number} level */
  #setLevel(level) {
    this.#place.level = Math.max(0, Math.min(Math.trunc(level), this.pack.levelCount - 1));
    remember("place", `${this.pack.id} ${this.level} ${this.viewName}`);
    this.emit("place");
  }
}
