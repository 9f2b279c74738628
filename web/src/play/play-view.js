// The game: keys and buttons become actions, and the core's answers are shown.

import { BoardView } from "../board/board-view.js";
import { isSame } from "../board/geometry.js";
import { paste } from "../clipboard.js";
import { button, byId, onClick } from "../dom.js";
import { openText } from "../files/opening.js";
import { announce } from "../notices.js";
import { remember, remembered } from "../preferences.js";
import { Debouncer } from "../timing.js";
import { counted, levelName, place } from "../wording.js";
import {
  describeMove,
  showAbout,
  showCounts,
  showDescription,
  showProblem,
  showSolutions,
  showStatus,
} from "./panel.js";
import { Playback } from "./playback.js";
import { setUpPointer } from "./pointer.js";
import { Scene } from "./scene.js";
import { WinCard } from "./win.js";

/** @import { App, Purpose } from "../app.js" */
/** @import { Action, GameState, Mode, Point, SearchResult, Started, Task } from "../protocol.js" */

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowUp: "u", ArrowRight: "r", ArrowDown: "d", ArrowLeft: "l", w: "u", d: "r", s: "d", a: "l" };

const DEADLOCK = "Deadlock: this position cannot be won.";

export class PlayView {
  #app;
  #board = new BoardView(byId("play-board", HTMLCanvasElement));
  #scene = new Scene(this.#board);
  #playback = new Playback((count) => this.#act({ kind: "seek", count }));
  #win;
  #undo = this.#tool("play-undo", () => this.#act({ kind: "undo" }));
  #redo = this.#tool("play-redo", () => this.#act({ kind: "redo" }));
  #restart = this.#tool("restart", () => this.#act({ kind: "restart" }));
  #hint = this.#tool("hint", () => this.#askForHint());
  #watch = this.#tool("watch", () => this.#watchAnySolution());
  #describing = new Debouncer(300);
  /** Longer than the time between the repeats of a key, which so never wait for the deadlock tests. */
  #deadlockPause = new Debouncer(60);
  /** @type {Started | null} */
  #started = null;
  /** @type {Purpose} */
  #purpose = {};
  /** The steps of keys that have come while an earlier request was on its way. @type {{ letters: string } | null} */
  #waitingSteps = null;
  #searching = new AbortController();
  /** The solution that the last hint came from. @type {string | null} */
  #hintSolution = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#win = new WinCard(app);
    setUpPointer(this.#board, this.#scene, {
      act: (action) =>
        this.#playback.isOpen ? this.#playback.stepBy(action.kind === "undo" ? -1 : 1) : this.#act(action),
      step: (letter) => this.#step(letter),
      pick: (point) => this.#pick(point),
      isWatching: () => this.#playback.isOpen,
    });
    onClick("previous-level", () => app.goToNeighbour(-1));
    onClick("next-level", () => app.goToNeighbour(1));
    onClick("end-test", () => app.go({ view: "edit" }));
    onClick("playback-close", () => this.#leave());
    this.#tool("paste-moves", async () => this.onPaste((await paste()) ?? ""));
    const deadSquares = byId("dead-squares", HTMLInputElement);
    deadSquares.checked = remembered("dead-squares") === "true";
    this.#board.marksDeadSquares = deadSquares.checked;
    deadSquares.addEventListener("change", () => {
      remember("dead-squares", String(deadSquares.checked));
      this.#board.marksDeadSquares = deadSquares.checked;
      this.#board.redraw();
    });
  }

  /** @param {Purpose} purpose */
  async show(purpose) {
    const { pack, level, client } = this.#app;
    /** @type {Mode} */
    const mode =
      purpose.moves === undefined
        ? { kind: purpose.isTest ? "test" : "play" }
        : { kind: "watch", moves: purpose.moves };
    this.#waitingSteps = null;
    await client.ask({ type: "start", pack: pack.id, level, mode }, (started) => {
      this.#purpose = purpose;
      this.#begin(started, levelName(level, started.texts.title));
    });
  }

  hide() {
    this.#searching.abort();
    this.#playback.close();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const hasCommandKey = event.ctrlKey || event.metaKey;
    if (event.altKey || (hasCommandKey && key !== "z" && key !== "y")) return false;
    if (key === " " && event.target instanceof HTMLElement && event.target.matches("button, input")) return false;
    const action =
      (this.#playback.isOpen ? this.#watchingKey(key) : this.#playingKey(key, event.shiftKey)) ?? this.#commonKey(key);
    action?.();
    return action !== undefined || this.#board.zoomByKey(key);
  }

  /** @param {string} text */
  async onPaste(text) {
    if (!text.trim()) return;
    if (await this.#app.client.ask({ type: "holdsLevels", text })) return openText(this.#app, text);
    if (this.#playback.isOpen) await this.#app.go({}, { isTest: this.#purpose.isTest });
    await this.#act({ kind: "paste", text });
  }

  /**
   * @param {string} key
   * @param {boolean} hasShift
   */
  #playingKey(key, hasShift) {
    const letter = STEP_KEYS[key];
    if (letter) return () => this.#step(letter);
    if (key === "y" || (key === "z" && hasShift)) return () => this.#act({ kind: "redo" });
    if (["z", "u", "Backspace"].includes(key)) return () => this.#act({ kind: "undo" });
    if (key === "r") return () => this.#act({ kind: "restart" });
    if (key === "h") return () => this.#askForHint();
    return key === "Escape" && this.#scene.picked ? () => this.#pick(null) : undefined;
  }

  /** @param {string} key */
  #watchingKey(key) {
    /** @type {Record<string, number>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    const count = moves[key];
    if (count) return () => this.#playback.stepBy(count);
    return key === " " ? () => this.#playback.toggle() : undefined;
  }

  /** @param {string} key */
  #commonKey(key) {
    if (key === "n" || key === "PageDown") return () => this.#app.goToNeighbour(1);
    if (key === "p" || key === "PageUp") return () => this.#app.goToNeighbour(-1);
    return key === "Escape" && (this.#purpose.isTest || this.#playback.isOpen) ? () => this.#leave() : undefined;
  }

  /**
   * A button that gives the focus back to the board after a click, so that the keys go on working.
   * @param {string} id
   * @param {() => unknown} action
   */
  #tool(id, action) {
    return onClick(id, (event) => {
      if (event.detail > 0) this.#board.canvas.focus({ preventScroll: true });
      action();
    });
  }

  /** Ends a test or the watching of a solution. */
  #leave() {
    return this.#app.go({ view: this.#purpose.isTest ? "edit" : "play" });
  }

  /**
   * @param {Started} started
   * @param {string} name
   */
  #begin(started, name) {
    const { game, problem, rows, solutions, texts } = started;
    const app = this.#app;
    const isWatched = game !== null && this.#purpose.moves !== undefined;
    this.#started = started;
    this.#hintSolution = null;
    this.#scene.hint = null;
    byId("play-title").textContent = name;
    byId("previous-level", HTMLButtonElement).disabled = !app.neighbour(-1);
    byId("next-level", HTMLButtonElement).disabled = !app.neighbour(1);
    byId("play-tools").hidden = isWatched;
    byId("end-test").hidden = !this.#purpose.isTest;
    this.#watch.disabled = !game;
    showAbout(texts);
    showSolutions("play-solutions", solutions, (moves) => this.#watchMoves(moves));
    showSolutions("best", [], () => {});
    if (isWatched) this.#playback.open(game);
    this.#board.setRows(rows, { row: 0, column: 0 });
    this.#board.fit();
    this.#showState(game);
    if (app.viewName === "play") this.#board.canvas.focus({ preventScroll: true });
    byId("play").scrollTop = 0;

    if (game && game.moves > 0) showStatus("You go on where you left off.");
    announce(`${name}. ${game ? `You are at ${place(game.player)}.` : ""}`);
    const isEmpty = rows.length === 0;
    const edit = button(isEmpty ? "Draw it" : "Mend it", () => app.go({ view: app.pack.isUnread ? "text" : "edit" }));
    if (problem) showProblem(problem, edit);
  }

  /** @param {GameState | null} state */
  #showState(state) {
    const scene = this.#scene;
    if (state?.pushes !== scene.state?.pushes || state?.moves === 0) scene.hint = null;
    if (state?.id !== scene.state?.id || state?.boxes.join() !== scene.state?.boxes.join()) scene.deadlock = null;
    if (state) this.#deadlockPause.schedule(() => this.#markDeadlock(state));
    scene.picked = null;
    scene.show(state, this.#playback.isPlaying ? this.#playback.stepTime : undefined);
    if (state) this.#board.reveal(state.player);
    showCounts(state);
    this.#undo.disabled = !state?.canUndo;
    this.#restart.disabled = !state || state.moves === 0;
    this.#redo.disabled = !state || state.moves === state.length;
    this.#hint.disabled = !state || state.win !== null;
    if (state?.best) showSolutions("best", state.best, (moves) => this.#watchMoves(moves));
    this.#describing.schedule(() => showDescription(this.#started?.rows ?? [], state));

    if (state && !this.#playback.isPlaying) announce(describeMove(state));
    if (state?.refusal) showStatus(state.refusal);
    else if (scene.deadlock) showProblem(DEADLOCK);
    else if (!scene.hint) showStatus("");
    this.#win.show(this.#playback.isOpen ? null : state, this.#started?.solutions ?? [], !!this.#purpose.isTest);
  }

  /** @param {GameState} state */
  async #markDeadlock(state) {
    const scene = this.#scene;
    await this.#app.client.ask({ type: "deadlock", game: state.id }, (deadlock) => {
      if (!deadlock || scene.deadlock || scene.state !== state) return;
      scene.deadlock = deadlock;
      this.#board.draw();
      // An error of the level says more than that its start is lost.
      if (state.moves > 0 || !this.#started?.problem) showProblem(DEADLOCK);
    });
  }

  /** @param {Action | (() => Action)} action */
  async #act(action) {
    if (!this.#scene.state) return;
    this.#searching.abort();
    this.#waitingSteps = null;
    const request = () => {
      const game = this.#scene.state?.id ?? 0;
      return /** @type {const} */ ({ type: "act", game, action: typeof action === "function" ? action() : action });
    };
    await this.#app.client.ask(request, (state) => this.#showState(state));
    if (!this.#playback.isOpen) this.#app.emit("progress");
  }

  /**
   * Keys that come faster than their answers travel together, so the game never falls behind.
   * @param {string} letter
   */
  #step(letter) {
    if (this.#waitingSteps) {
      this.#waitingSteps.letters += letter;
    } else if (this.#scene.state) {
      const steps = { letters: letter };
      this.#act(() => {
        if (this.#waitingSteps === steps) this.#waitingSteps = null;
        return { kind: "steps", ...steps };
      });
      this.#waitingSteps = steps;
    }
  }

  /** @param {Point | null} from */
  async #pick(from) {
    const scene = this.#scene;
    scene.picked = from && { from, targets: [] };
    this.#board.draw();
    if (!from || !scene.state) return;
    const targets = await this.#app.client.ask({ type: "targets", game: scene.state.id, from });
    if (!scene.picked || !isSame(scene.picked.from, from)) return;
    if (targets.length === 0) scene.picked = null;
    else scene.picked.targets = targets;
    showStatus(
      targets.length === 0
        ? "This box cannot be pushed now."
        : `This box can go to ${counted(targets.length, "cell")}.`,
    );
    this.#board.draw();
  }

  /** @param {string} moves */
  #watchMoves(moves) {
    return this.#app.go({}, { moves, isTest: this.#purpose.isTest });
  }

  async #watchAnySolution() {
    const { solutions = [], game, task } = this.#started ?? {};
    const known = solutions[0] ?? game?.best?.[0];
    if (known) await this.#watchMoves(known.lurd);
    else if (task) await this.#search(task, "Looking for a solution…");
  }

  async #askForHint() {
    const game = this.#scene.state?.id;
    if (game === undefined) return;
    this.#deadlockPause.flush();
    await this.#search(
      await this.#app.client.ask({ type: "hintTask", game, previous: this.#hintSolution }),
      "Looking for a hint…",
    );
  }

  /**
   * @param {Task} task
   * @param {string} text
   */
  async #search(task, text) {
    this.#searching.abort();
    const searching = new AbortController();
    this.#searching = searching;
    showStatus(
      text,
      button("Stop", () => searching.abort()),
    );
    searching.signal.onabort = () => showStatus("");
    const result = await this.#app.client.search(task, searching.signal);
    searching.signal.onabort = null;
    if (result?.kind === "unknown") {
      const longer =
        result.isOutOfTime &&
        !task.isLong &&
        button("Search longer", () => this.#search({ ...task, isLong: true }, text));
      showStatus(`No answer: ${result.reason}.`, longer);
    } else if (result) {
      await this.#showResult(result);
    }
  }

  /** @param {Exclude<SearchResult, { kind: "unknown" }>} result */
  async #showResult(result) {
    switch (result.kind) {
      case "solved":
        return this.#watchMoves(result.solution.lurd);
      case "unsolvable":
        return showProblem("This level cannot be won.");
      case "push":
        this.#hintSolution = result.solution;
        this.#scene.hint = result;
        this.#board.reveal(result.from);
        this.#board.draw();
        return showStatus(`Push the box at ${place(result.from)} ${result.direction}.`);
      case "lost": {
        const count = (this.#scene.state?.moves ?? 0) - result.stepsBack;
        const text = `Go back ${result.isProved ? "" : "at least "}${counted(result.stepsBack, "move")}`;
        return showProblem(
          "This position cannot be won.",
          button(text, () => this.#act({ kind: "seek", count })),
        );
      }
    }
  }
}
