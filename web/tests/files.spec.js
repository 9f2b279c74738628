import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PROGRAM } from "./browser.js";
import { PACK, expect, test } from "./fixture.js";

async function renameLevel(user, title) {
  await user.view("Edit");
  await user.page.getByLabel("Title", { exact: true }).fill(title);
  await expect(user.page.locator("#pack option:checked")).toContainText("unsaved");
  await user.settle();
}

test("a reload and a closed tab bring back unsaved work, half-drawn levels too", async ({ user, page, context }) => {
  await user.open({ "a.xsb": PACK });
  await renameLevel(user, "Mine");
  await user.press("New");
  await expect(page.locator("#level-position")).toHaveValue("2");
  await user.drag([0, 0], [0, 2]);
  await user.settle();
  await page.reload();
  await expect(page.locator("#edit-status")).toContainText("3 × 1");
  await page.close();
  user.page = await context.newPage();
  await user.page.goto(user.address);
  await user.isShown("edit");
  await user.press("Save");
  await expect(user.page.locator("#toast")).toContainText("level 2 needs three rows");
  await user.press("Delete");
  expect(String(await user.save("a.xsb"))).toBe(PACK.replace("Hall", "Mine"));
});

test("two tabs do not overwrite each other's work", async ({ user, page, context, host }) => {
  test.skip(host !== "file");
  await user.open({ "a.xsb": PACK });
  const second = await context.newPage();
  await second.goto(user.address);
  await expect(second.locator("#play-title")).toHaveText("1. Hall");
  await renameLevel(user, "First tab");
  user.page = second;
  await renameLevel(user, "Second tab");
  await page.reload();
  await expect(page.locator("#pack option")).toHaveText(["a.xsb (unsaved)", "a.xsb (2) (unsaved)"]);
});

test("a file that has changed on disk is not overwritten", async ({ user, page, host }) => {
  test.skip(host !== "server");
  await user.open({ "a.xsb": PACK });
  await renameLevel(user, "Mine");
  writeFileSync(user.path("a.xsb"), PACK.replace("Hall", "Theirs"));
  await user.press("Save");
  expect(readFileSync(await user.download("Download my version"), "utf8")).toContain("Mine");
  await user.press("Save");
  await user.press("Load the file from disk");
  await expect(page.locator("#level-title")).toHaveValue("Theirs");
  await user.press("Undo");
  await expect(page.locator("#level-title")).toHaveValue("Mine");
  expect(readFileSync(user.path("a.xsb"), "utf8")).toContain("Theirs");
});

test("a stopped server is said so, and the work can be downloaded", async ({ user, page, host }) => {
  test.skip(host !== "server");
  await user.open({ "a.xsb": PACK });
  await renameLevel(user, "Mine");
  user.isServerStopped = true;
  await user.server.stop();
  await expect(page.getByRole("alert")).toContainText("The server has stopped");
  expect(readFileSync(await user.download("Download a.xsb"), "utf8")).toBe(PACK.replace("Hall", "Mine"));
});

test("a pack is exported in every format, and as pictures", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await page.locator("#next-level").click();
  await user.press("Export");
  const exported = async (format, button = "Download") => {
    await page.getByLabel("Format").selectOption(format);
    if (button !== "Download") await user.press("Download");
    return user.download(button);
  };
  const ids = (...args) =>
    JSON.parse(execFileSync(PROGRAM, ["info", "--output-format", "json", ...args])).levels.map(({ id }) => id);
  const expected = ids(user.path("a.xsb"));
  for (const format of ["sok", "xsb", "json", "toml"]) expect(ids(await exported(format))).toEqual(expected);
  expect(ids(await exported("slc", "Export anyway"))).toEqual(expected);
  expect(ids(await exported("grid:gym"), "--legend", "gym")).toEqual(expected);
  for (const [format, start] of [
    ["svg", "<svg"],
    ["png", "\x89PNG"],
    ["gif", "GIF8"],
  ]) {
    expect(readFileSync(await exported(format), "latin1").slice(0, 4)).toBe(start);
  }
});

test("links are copied and opened, and a damaged one is said so", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.press("Export");
  await user.press("Copy link");
  await expect(page.locator("#export-result")).toContainText("Copied");
  await user.press("Close");
  const link = await user.clipboard();
  expect(link.startsWith(user.address)).toBe(user.host === "file");
  await page.goto(user.address + new URL(link).hash);
  await expect(page.locator("#pack option:checked")).toHaveText("linked.sok");
  await expect(page.locator("#level-count")).toHaveText("2 levels");
  await page.goto(user.address + new URL(link).hash.slice(0, -9));
  await expect(page.getByRole("dialog")).toContainText("cut short");
  await page.goto(`${user.address}?w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH`);
  await expect(page.locator("#play-rows")).toContainText("wall, player, box, goal, wall");
  await user.paste(`https://example.org/?level=${encodeURIComponent("#####\n#.$@#\n#####")}`);
  await expect(page.locator("#play-rows")).toContainText("wall, goal, box, player, wall");
});

test("a dropped file opens, and a file that is no pack is named", async ({ user, page }) => {
  await user.open();
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.xsb"));
    dataTransfer.items.add(new File([new Uint8Array([0x1f, 0x8b, 8, 0])], "levels.gz"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, PACK);
  await expect(page.locator("#play-title")).toHaveText("1. Hall");
  await expect(page.getByRole("dialog")).toContainText("levels.gz is no level file: it is a compressed archive");
});

test("the page exports itself with a pack inside, which plays offline", async ({ user, page, context, host }) => {
  test.skip(host !== "file");
  await user.open({ "<b>&.xsb": PACK });
  await user.press("Export");
  const file = await user.download("Download a playable page");
  await page.evaluate(() => localStorage.clear());
  await context.setOffline(true);
  user.page = await context.newPage();
  await user.page.goto(pathToFileURL(file).href);
  await expect(user.page.locator("#pack option:checked")).toHaveText("<b>&.sok");
  await user.isShown("play");
  await user.move("rRR");
  await expect(user.page.locator("#win")).toBeVisible();
});

test("text that the file cannot hold stays in sight, and is not dropped without a question", async ({ user, page }) => {
  await user.open({ "a.xsb": Buffer.from(PACK.replace("Hall", "Gr\xF6\xDFe T\xFCr"), "latin1") });
  await user.view("Edit");
  const title = page.getByLabel("Title", { exact: true });
  await title.fill("仓库");
  await expect(page.locator("#refused")).toContainText("cannot be written");
  await user.press("Save");
  await user.press("Go back to it");
  await expect(title).toHaveValue("仓库");
  await user.press("Check");
  await user.press("Discard it");
  await expect(page.locator("#check-summary")).toHaveText("No findings");
  await expect(page.locator("#refused")).toBeHidden();
});

test("a second tab follows the changes of the first", async ({ user, context, host }) => {
  test.skip(host !== "server");
  await user.open({ "a.xsb": PACK });
  const second = await context.newPage();
  await second.goto(user.address);
  await expect(second.locator("#play-title")).toHaveText("1. Hall");
  await renameLevel(user, "Mine");
  await expect(second.locator("#play-title")).toHaveText("1. Mine");
});

test("a file that was cut short says so, and its first levels can be taken out", async ({ user, page }) => {
  const level = '<Level Id="A"><L>#####</L><L>#@$.#</L><L>#####</L></Level>';
  await user.open({ "a.slc": `<SokobanLevels><LevelCollection>${level}${level.slice(0, 25)}` });
  await expect(page.locator("#read-error")).toContainText("Not all of this file was read");
  await user.menu("Edit a copy as SOK");
  await expect(page.locator("#toast")).toContainText("the part of the file that could not be read");
  await expect(page.locator("#read-error")).toBeHidden();
});

test("a file in other symbols is read with a legend", async ({ user, page }) => {
  await user.open({ "a.xsb": "XXXXX\nXmotX\nXXXXX\n" });
  await user.menu("Read with other symbols");
  await page.locator("#question-input").fill("wall=X,floor=-,player=m,box=o,goal=t");
  await user.press("Read");
  await expect(page.locator("#verdict")).toContainText("It can be won");
});

test("a solution in a side file proves its level, and is exported with it", async ({ user, page, host }) => {
  test.skip(host !== "server");
  mkdirSync(user.folder, { recursive: true });
  writeFileSync(user.path("1.sol"), "rR\n");
  await user.open({ "1.xsb": "######\n#@ $.#\n######\n" });
  await user.view("Edit");
  await expect(page.locator("#move-lists")).toContainText("in a side file");
  await user.press("Export");
  expect(readFileSync(await user.download("Download"), "utf8")).toContain("rR");
});
