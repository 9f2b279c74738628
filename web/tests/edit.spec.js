import { PACK, expect, test } from "./fixture.js";

test("a level is drawn from nothing, proved, tested and saved", async ({ user, page }) => {
  await user.open();
  await user.menu("New pack");
  await user.isShown("edit");
  await user.drag([-1, -3], [-1, 2], [1, 2], [1, -3], [0, -3]);
  for (const [tool, cell] of [
    ["Player", [0, -2]],
    ["Box", [0, 1]],
    ["Goal", [0, 0]],
  ]) {
    await user.press(tool);
    await user.tap(cell);
  }
  await expect(page.locator("#edit-findings")).toContainText("stuck in a corner");
  await user.press("Select");
  await user.tap([0, 1]);
  await user.drag([0, 1], [0, 0], [0, -1]);
  await expect(page.locator("#verdict")).toContainText("It can be won");
  await user.press("Store proof");
  await expect(page.locator("#verdict")).toContainText("Proved");
  await page.getByLabel("Title", { exact: true }).fill("First");
  await page.getByLabel("Pack title").fill("Mine");
  await user.press("Test");
  await user.isShown("play");
  await user.move("R");
  await user.press("Back to the editor");
  const saved = String(await user.save());
  for (const part of ["Mine", "First", "######\n#@$. #\n######\n", "Solution 1/1"]) expect(saved).toContain(part);
});

test("untouched levels keep their bytes, in a broken file too", async ({ user, page }) => {
  const rest = "\r\n\r\n; Caf\xE9 cr\xE8me\r\n  #####\r\n  #@x.#\r\n  #####  \r\n\r\n; Broken\r\n5#|#@2($.#|5#\r\n";
  await user.open({ "a.xsb": Buffer.from(`; One\r\n#####\r\n#@$ #\r\n#####${rest}`, "latin1") });
  await user.view("Edit");
  await user.press("Goal");
  await user.tap([1, 3]);
  await expect(page.locator("#verdict")).toContainText("It can be won");
  expect((await user.save("a.xsb")).toString("latin1")).toBe(`; One\r\n#####\r\n#@$.#\r\n#####${rest}`);
});

test("levels are pasted, duplicated, turned, moved and deleted, and all of it is undone", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.view("Edit");
  await user.paste("; A\n#####\n#@$.#\n#####\nSolution: R\n\n; B\n#####\n#.$@#\n#####\nSolution: L\n");
  await expect(page.locator("#toast")).toHaveText("Added 2 levels.");
  await user.press("Turn clockwise");
  await user.press("Duplicate");
  await expect(page.locator("#level-title")).toHaveValue("A (copy)");
  await user.press("Delete");
  await expect(page.locator("#level-title")).toHaveValue("B");
  await user.press("Move the level later");
  await expect(page.locator("#level-position")).toHaveValue("4");
  const saved = String(await user.save("a.xsb"));
  expect(saved.match(/^; \w+/gm)).toEqual(["; Hall", "; A", "; Corridor", "; B"]);
  expect(saved).toMatch(/#@#\n#\$#\n#\.#\n###\n+Solution:?\s+D\n/);
  for (let step = 0; step < 5; step++) await user.press("Undo");
  await expect(page.locator("#edit-undo")).toBeDisabled();
  expect(String(await user.save("a.xsb"))).toBe(PACK);
});

test("the keyboard alone edits a level", async ({ user, page, hasTouch }) => {
  test.skip(hasTouch);
  await user.open({ "a.xsb": PACK });
  await page.getByRole("button", { name: "Edit", exact: true }).press("Enter");
  await user.isShown("edit");
  for (const key of ["ArrowDown", "ArrowRight", "$"]) await page.keyboard.press(key);
  await expect(page.locator("#announcer")).toContainText("stuck in a corner");
  for (const key of ["Shift+ArrowLeft", "ArrowRight", "Escape", "ArrowRight", "ArrowRight", "3", "Enter"]) {
    await page.keyboard.press(key);
  }
  expect(String(await user.save("a.xsb"))).toContain("# $ . #\n#@ $ .#");
});

test("a part is copied and pasted", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.view("Edit");
  await user.press("Select");
  await user.drag([2, 3], [2, 5]);
  await user.press("Copy");
  await expect(page.locator("#toast")).toContainText("Copied");
  expect(await user.clipboard()).toBe("$-.\n");
  await user.press("Paste");
  await user.settle();
  await user.drag([2, 3], [3, 3]);
  await user.press("Mirror left to right");
  expect(String(await user.save("a.xsb"))).toContain("#@ $ .#\n#  . $#");
});

test("the check leads to a cell, and fixes what it can", async ({ user, page }) => {
  const cornered = "\n; Cellar\n#####\n#$ .#\n# @ #\n#####\n";
  await user.open({ "a.xsb": PACK.replace("rR", "Rr") + cornered });
  await user.view("Check");
  await expect(page.locator("#check-summary")).toHaveText("1 error, 1 warning");
  await user.press("Fix 1 finding");
  await expect(page.locator("#check-summary")).toHaveText("1 error");
  await user.press("Show on the board");
  await expect(page.locator("#level-title")).toHaveValue("Cellar");
  await expect(page.locator("#edit-status")).toContainText("stuck in a corner");
  expect(String(await user.save("a.xsb"))).toBe(PACK + cornered);
});

test("a file in which no level is found opens as text, and is mended there", async ({ user, page }) => {
  const whole = '{\n  "version": 1,\n  "levels": [{ "rows": ["#####", "#@$.#", "#####"] }]\n}\n';
  await user.open({ "a.sok.json": whole.replace('"levels":', '"levels"') });
  await expect(page.locator("#text-marks .is-error")).toContainText(/^3/);
  await page.getByLabel("The text of the file").fill(whole);
  await expect(page.locator("#text-summary")).toHaveText("No findings");
  expect(String(await user.save("a.sok.json"))).toBe(whole);
});

test("text from a file stays text", async ({ user, page }) => {
  const markup = `<img src=x onerror="console.error('ran')"></script>`;
  await user.open({
    "a.sok": `Collection: ${markup}\n\n######\n#@ $ #\n######\nTitle: ${markup}\nAuthor: ${markup}\n`,
  });
  await expect(page.locator("#play-title")).toHaveText(`1. ${markup}`);
  for (const view of ["Edit", "Check", "Text"]) await user.view(view);
  await expect(page.locator("#check-findings")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a copy that is turned on its way erases nothing that it passes over", async ({ user, page, hasTouch }) => {
  test.skip(hasTouch);
  await user.open({ "a.xsb": "#########\n#@ ##   #\n#   $ . #\n#       #\n#########\n" });
  await user.view("Edit");
  await user.press("Select");
  await user.drag([1, 3], [1, 4]);
  for (const key of ["d", "r", "m", "ArrowRight", "ArrowRight", "ArrowRight", "Escape"]) await page.keyboard.press(key);
  expect(String(await user.save("a.xsb"))).toContain("#@ ##   #\n#   $ .##\n#      ##\n");
});
