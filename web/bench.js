// Times the page on both hosts, beside an idle page in the same browser: `node bench.js LARGE_PACK HARD_LEVEL`.

import { copyFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { LAUNCH_OPTIONS, SINGLE_FILE, SIZES, serve } from "./tests/browser.js";

/** @import { Page } from "@playwright/test" */

const KEYS = 80;

/**
 * A room with pillars, and a box beside a goal in every fourth row and tenth column.
 * @param {number} side
 */
function hall(side) {
  /**
   * @param {number} row
   * @param {number} column
   */
  const cell = (row, column) => {
    if (Math.min(row, column) === 0 || Math.max(row, column) === side - 1) return "#";
    if (row === 3 && column === 3) return "@";
    if (row % 4 === 3 && row < side - 3) return "    $ .   ".charAt(column % 10);
    return row % 8 === 1 && column % 10 === 9 ? "#" : " ";
  };
  const indices = [...Array(side).keys()];
  return indices.map((row) => indices.map((column) => cell(row, column)).join("")).join("\n");
}

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1);
  return `${at(0.5)} / ${at(0.95)} ms`;
}

/**
 * The times between frames during two seconds, in which the list of levels is scrolled by `scroll` pixels a frame.
 * @param {Page} page
 * @param {number} scroll
 */
function frameTimes(page, scroll = 0) {
  return page.evaluate(async (scroll) => {
    const times = [];
    let last = await new Promise(requestAnimationFrame);
    for (const end = last + 2000; last < end;) {
      if (scroll) document.getElementById("level-scroller")?.scrollBy(0, scroll);
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, scroll);
}

/**
 * For each key, the time until its answer is there, and the time that the next frame then takes to draw it. The wait
 * for that frame is left out, since any page has it.
 * @param {Page} page
 */
async function keyTimes(page) {
  const times = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const times = [];
    let pressed = 0;
    let frameBegan = 0;
    // Frames of the benchmark's own would delay the answer: after a key, Chromium draws a pending frame first.
    const requestFrame = requestAnimationFrame;
    window.requestAnimationFrame = (draw) =>
      requestFrame((time) => {
        frameBegan = performance.now();
        draw(time);
      });
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { capture: true });
    const onAnswer = () => {
      const answered = performance.now() - pressed;
      requestFrame(() => times.push(answered + performance.now() - frameBegan));
    };
    new MutationObserver(onAnswer).observe(/** @type {Node} */ (document.getElementById("moves")), { childList: true });
    return times;
  });
  // Each key is a push or takes one back, so the deadlock tests run after each.
  for (let count = 0; count < KEYS; count++) {
    await page.keyboard.press(count % 2 ? "z" : "ArrowRight");
    await page.waitForTimeout(150);
  }
  return times.jsonValue();
}

const [largePack, hardLevel] = process.argv.slice(2);
if (!largePack || !hardLevel) throw new Error("Name a large pack, and a file whose first level takes long to solve.");
const folder = mkdtempSync(path.join(tmpdir(), "sokotool-bench-"));
copyFileSync(largePack, path.join(folder, "large.xsb"));
copyFileSync(hardLevel, path.join(folder, "hard.xsb"));
for (const side of [50, 200]) writeFileSync(path.join(folder, `${side}.xsb`), hall(side));
const browser = await chromium.launch(LAUNCH_OPTIONS);

/**
 * Opens a file on a host, and measures there. On the server, opening includes starting it and loading the page.
 * @param {boolean} isServer
 * @param {string} name
 * @param {(page: Page, openingTime: number) => Promise<string>} measure
 */
async function measured(isServer, name, measure) {
  const page = await browser.newPage(SIZES.desktop);
  if (!isServer) await page.goto(SINGLE_FILE).then(() => page.waitForSelector("#level-list canvas"));
  const began = performance.now();
  const server = isServer ? await serve(folder, [name]) : null;
  await (server ? page.goto(server.address) : page.setInputFiles("#file", path.join(folder, name)));
  await page.waitForFunction(
    (name) =>
      document.querySelector("#pack option:checked")?.textContent === name &&
      document.querySelector("#level-list canvas") &&
      document.getElementById("play-title")?.textContent !== "1. First Push",
    name,
  );
  const openingTime = performance.now() - began;
  await page.waitForTimeout(1000);
  const result = await measure(page, openingTime);
  await page.close();
  await server?.stop();
  return result;
}

/** @type {[string, string, (page: Page, openingTime: number) => Promise<string>][]} */
const jobs = [
  ["A key, answered and drawn, 50 by 50", "50.xsb", async (page) => spread(await keyTimes(page))],
  ["A key, answered and drawn, 200 by 200", "200.xsb", async (page) => spread(await keyTimes(page))],
  ["Opening the large pack", "large.xsb", async (_, openingTime) => `${openingTime.toFixed(0)} ms`],
  ["A frame while its list scrolls", "large.xsb", async (page) => spread(await frameTimes(page, 60))],
  [
    "A frame during a search",
    "hard.xsb",
    async (page) => {
      await page.click("#hint");
      const times = await frameTimes(page);
      await page.getByRole("button", { name: "Stop" }).click();
      return spread(times);
    },
  ],
];
console.log("| Work | `sokotool web` | Single file |\n|---|---|---|");
for (const [work, name, measure] of jobs) {
  console.log(`| ${work} | ${await measured(true, name, measure)} | ${await measured(false, name, measure)} |`);
}
console.log(`\nA frame of an idle page: ${spread(await frameTimes(await browser.newPage(SIZES.desktop)))}.`);
console.log(`The single file: ${(statSync(new URL(SINGLE_FILE)).size / 1e6).toFixed(1)} MB.`);
await browser.close();
rmSync(folder, { recursive: true });
