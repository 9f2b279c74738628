import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { PROGRAM } from "./browser.js";
import { PACK, expect, test } from "./fixture.js";

const ORIGINAL = "; <b>Yard\n########\n#   #  #\n# $ $ .#\n#@    .#\n########\n";
const COPY = "; Copy\n########\n#      #\n#. $ $ #\n#.    @#\n########\n";

/** A hall with so many boxes that no search of it ends soon. */
const HARD = [
  "####################",
  "#@                 #",
  ...Array(4).fill("# $ $ $ $ #  . . ..#\n#  #   #     #  #  #"),
  "####################\n",
].join("\n");

async function choose(user, tool, files) {
  await user.open(files);
  await user.view("Tools");
  await user.press(tool);
}

/** Runs the tool, and checks that its report is accessible and fits the screen. */
async function run(user, button, summary) {
  await user.press(button);
  await expect(user.page.locator("#tool-summary:focus")).toContainText(summary);
  await user.expectAccessible();
  expect(await user.page.locator("#tools").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
  return user.page.locator("#tool-results li");
}

test("optimizing stores what is better, in one step of undo", async ({ user, page }) => {
  await choose(user, "Optimize", { "a.xsb": `${PACK}\n${ORIGINAL}`.replace("\n\n", "\nSolution: udrRR\n\n") });
  await page.getByLabel("The whole pack (").check();
  const items = await run(
    user,
    "Optimize solutions",
    "Stored 2 better solutions. Proved the fewest moves in 3 levels.",
  );
  await expect(items.nth(0)).toContainText("Before: 5 moves, 2 pushes. After: 3 moves, 2 pushes.");
  await expect(items.nth(1)).toContainText("Nothing better");
  await expect(items.nth(2)).toContainText("3. <b>Yard");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator("#pack option:checked")).toHaveText("a.xsb");
  await user.press("Redo");
  await expect(page.locator("#pack option:checked")).toContainText("unsaved");
  expect(String(await user.save("a.xsb"))).toContain("Solution 3/2\nrRR");
});

test("a solution that the file cannot hold is still shown, and can be watched", async ({ user, page }) => {
  const level = '<Level Id="1"><L>######</L><L>#@ $.#</L><L>######</L></Level>';
  const slc = `<SokobanLevels><LevelCollection>${level}</LevelCollection></SokobanLevels>`;
  await choose(user, "Optimize", { "a.slc": slc });
  await expect(page.locator("#optimize-form")).toContainText("cannot be stored");
  await run(user, "Optimize solutions", "Found 1 better solution, but stored nothing.");
  await user.press("Watch");
  await expect(page.locator("#playback")).toBeVisible();
  await expect(page.locator("#moves")).toHaveText("2");
});

test("a run that is stopped keeps the levels that are done", async ({ user, page }) => {
  await choose(user, "Optimize", { "a.xsb": `${PACK}\n${HARD}` });
  await page.getByLabel("The whole pack (").check();
  await page.getByLabel("six times").check();
  await user.press("Optimize solutions");
  await expect(page.getByRole("dialog")).toContainText("2 of 3 done");
  await run(user, "Stop", "Stopped after 2 levels. Stored 1 better solution.");
});

test("solutions are imported from a mail and from a file", async ({ user, page }) => {
  await choose(user, "Sort", { "a.xsb": PACK });
  await user.paste("Hello,\n\nSolution: rRR\n\nSolution: rR\n\nSolution: uuuuLLdd\n");
  await page.getByLabel("Sender").fill("Ann");
  const items = await run(user, "Import solutions", "Stored 1 new solution.");
  await expect(items).toHaveText([/New best in moves and pushes1\. Hall.*Line 3/, /Known/, /Wins nothing.*Line 7/]);
  writeFileSync(user.path("more.txt"), "Solution: udrRR\n");
  await page.getByLabel("Or a file").setInputFiles(user.path("more.txt"));
  await expect(await run(user, "Import solutions", "Stored 1")).toHaveText([/^New1\. Hall: 5 moves/]);
  expect(String(await user.save("a.xsb"))).toContain("Solution 3/2 by Ann");
});

test("ratings equal those of the command line, and the pack is sorted by them", async ({ user, page }) => {
  await choose(user, "Rate", { "a.xsb": `${ORIGINAL}\n${PACK}` });
  const { levels } = JSON.parse(execFileSync(PROGRAM, ["rate", "--output-format", "json", user.path("a.xsb")]));
  const expected = levels.map(({ difficulty }) => `Difficulty ${difficulty.toFixed(1)}`);
  await expect(await run(user, "Rate levels", "Rated 1 level.")).toContainText([expected[0]]);
  await page.getByLabel("The whole pack (").check();
  await expect(await run(user, "Rate levels", "Rated 3 levels.")).toContainText(expected);
  await user.press("Sort");
  await run(user, "Sort the pack", "2 levels changed places");
  await expect(await user.levels()).toContainText(expected.toReversed());
});

test("a level is tidied, and then the pack", async ({ user, page }) => {
  await choose(user, "Tidy", { "a.xsb": "#########\n#@ $ .# #\n#########\n\n".repeat(3) });
  await run(user, "Tidy boards", "Tidied 1 level.");
  await page.getByLabel("The whole pack (").check();
  await run(user, "Tidy boards", "Tidied 2 levels.");
  expect(String(await user.save("a.xsb"))).toBe("#######\n#@ $ .#\n#######\n\n".repeat(3));
});

test("similar levels are found in an open pack and in a picked file", async ({ user, page }) => {
  await choose(user, "Similar", { "a.xsb": `${PACK}\n${COPY}`, "b.xsb": ORIGINAL });
  await run(user, "Find similar levels", "Found no similar level");
  await page.getByLabel("b.xsb", { exact: true }).check();
  const items = await run(user, "Find similar levels", "Found 1 similar level");
  await expect(items).toContainText(/9\d% similar to level 1 of b\.xsb.*1\. <b>Yard in b\.xsb/);
  await expect(items.getByRole("img", { name: "It differs at row 2, column 4" })).toHaveCount(2);
  await page.getByLabel("b.xsb", { exact: true }).uncheck();
  writeFileSync(user.path("c.xsb"), COPY);
  await page.getByLabel("Also against files").setInputFiles(user.path("c.xsb"));
  await expect(await run(user, "Find similar levels", "Found 1")).toContainText("100% similar to level 1 of c.xsb");
  await user.press("Edit level 3");
  await expect(page.locator("#edit-title")).toHaveText("3. Copy");
});

test("generated levels are those of the command line, and open as a pack", async ({ user, page }) => {
  await choose(user, "Generate", { "a.xsb": PACK });
  await page.getByLabel("Number of levels").fill("3");
  await page.getByLabel("Seed").fill("5");
  await run(user, "Generate levels", "Made 3 levels from the seed 5");
  await user.press("Export");
  const expected = String(execFileSync(PROGRAM, ["generate", "--count", "3", "--seed", "5"]));
  const levels = readFileSync(await user.download("Download"), "utf8");
  expect(levels).toBe(expected.slice(expected.indexOf("Level 1")));
});

test("a board that is too small for its boxes is refused", async ({ user, page }) => {
  await choose(user, "Generate", { "a.xsb": PACK });
  await page.getByLabel("Boxes", { exact: true }).fill("63");
  await run(user, "Generate levels", "too few for the boxes");
});

test("the whole pack is exported as a contact sheet", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.press("Export");
  await page.getByLabel("Format").selectOption("svg");
  expect(readFileSync(await user.download("Download"), "utf8")).toContain(">2. Corridor<");
  await page.getByLabel("Format").selectOption("png");
  const sheet = await user.download("Download");
  execFileSync(PROGRAM, ["render", user.path("a.xsb"), "--output", user.path("expected.png")]);
  expect(readFileSync(sheet).equals(readFileSync(user.path("expected.png")))).toBe(true);
});
