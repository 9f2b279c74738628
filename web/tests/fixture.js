// The page on the host of the project, driven as a user would. Every test fails on a console error or a foreign request.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { SINGLE_FILE, serve } from "./browser.js";

export { expect };

export const PACK = `; Hall
#######
#     #
#@ $ .#
#     #
#######

; Corridor
  ######
  #@ $.#
  ######
Solution: rR
`;

class Driver {
  constructor(page, host, folder, hasTouch) {
    Object.assign(this, { page, host, folder, hasTouch });
  }

  /** Opens the page with `files`, which maps names to contents. */
  async open(files = {}) {
    mkdirSync(this.folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) writeFileSync(this.path(name), content);
    const names = Object.keys(files);
    this.server = this.host === "server" ? await serve(this.folder, names) : null;
    this.address = this.server?.address ?? SINGLE_FILE;
    await this.page.goto(this.address);
    await expect(this.page.locator("#pack option")).not.toHaveCount(0);
    if (names.length === 0) return this.isShown("play");
    if (!this.server) await this.page.locator("#file").setInputFiles(names.map((name) => this.path(name)));
    await expect(this.page.locator("#pack option:checked")).toHaveText(names[0]);
    await expect(this.page.locator("#play-board:focus, #text-summary:visible:not(:empty)")).toHaveCount(1);
    await this.settle();
  }

  path(name) {
    return path.join(this.folder, name);
  }

  async isShown(view) {
    await expect(this.page.locator(`#${view}-board`)).toBeFocused();
  }

  /** Waits for the answers that are on their way, and for the frame that shows them. */
  settle() {
    return this.page.waitForTimeout(400);
  }

  async press(name) {
    const button = this.page.getByRole("button", { name, exact: true });
    await (this.hasTouch ? button.tap() : button.click());
  }

  async menu(name) {
    await this.press("Menu");
    await this.press(name);
  }

  async view(name) {
    await this.press(name);
    if (name === "Play" || name === "Edit") await this.isShown(name.toLowerCase());
  }

  async levels() {
    if (this.hasTouch) await this.press("Levels");
    return this.page.locator("#level-list button");
  }

  async #middleOf([row, column]) {
    const board = this.page.locator(".board canvas:visible");
    await board.scrollIntoViewIfNeeded();
    const [x, y, cell] = (await board.getAttribute("data-camera")).split(" ").map(Number);
    const box = await board.boundingBox();
    return { x: box.x + x + (column + 0.5) * cell, y: box.y + y + (row + 0.5) * cell };
  }

  async tap(cell) {
    const { x, y } = await this.#middleOf(cell);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async drag(...cells) {
    const points = [];
    for (const cell of cells) points.push(await this.#middleOf(cell));
    await this.#trace(points);
    await this.settle();
  }

  async #trace([first, ...rest]) {
    if (this.hasTouch) {
      const session = await this.page.context().newCDPSession(this.page);
      const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", first);
      for (const point of rest) await touch("touchMove", point);
      // A finger that is lifted in full flight would keep the next tap from counting.
      await this.page.waitForTimeout(120);
      await touch("touchEnd");
    } else {
      await this.page.mouse.move(first.x, first.y);
      await this.page.mouse.down();
      for (const { x, y } of rest) await this.page.mouse.move(x, y);
      await this.page.mouse.up();
    }
  }

  /** Makes the moves by swiping or with the arrow keys. */
  async move(letters) {
    const steps = { u: ["Up", 0, -1], r: ["Right", 1, 0], d: ["Down", 0, 1], l: ["Left", -1, 0] };
    for (const [key, right, down] of [...letters.toLowerCase()].map((letter) => steps[letter])) {
      if (this.hasTouch)
        await this.#trace([
          { x: 190, y: 400 },
          { x: 190 + 50 * right, y: 400 + 50 * down },
        ]);
      else await this.page.keyboard.press(`Arrow${key}`);
    }
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Presses a button, and returns the path of what that downloads. */
  async download(button) {
    const started = this.page.waitForEvent("download");
    await this.press(button);
    const download = await started;
    const file = this.path(`downloads/${download.suggestedFilename()}`);
    await download.saveAs(file);
    return file;
  }

  /** Saves the pack, and returns its bytes. */
  async save(name) {
    if (!this.server || !name) return readFileSync(await this.download("Save"));
    await this.press("Save");
    await expect(this.page.locator("#toast")).toContainText("Saved");
    await expect(this.page.locator("#pack option:checked")).toHaveText(name);
    return readFileSync(this.path(name));
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)).toEqual([]);
  }
}

export const test = base.extend({
  host: ["server", { option: true }],
  async user({ page, context, host, hasTouch }, use, info) {
    const driver = new Driver(page, host, info.outputPath(), hasTouch);
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => {
      // The browser itself logs each request that a stopped server does not answer.
      if (message.type() === "error" && !driver.isServerStopped) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(driver.address) && !/^(blob|data|file):/.test(url)) faults.push(`Requested ${url}`);
    });
    await use(driver);
    await context.close();
    await driver.server?.stop();
    expect(faults).toEqual([]);
  },
});
