import { execFileSync } from "node:child_process";
import { PROGRAM } from "./browser.js";
import { PACK, expect, test } from "./fixture.js";

test("a win can be copied and stored, marks its level, and leads on", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.move("rRR");
  await expect(page.locator("#win")).toContainText("3 moves, 2 pushes");
  await expect(page.locator("#announcer")).toContainText("Solved");
  await user.press("Copy moves");
  expect(await user.clipboard()).toBe("rRR");
  await user.press("Store");
  await expect(page.locator("#win-store")).toBeDisabled();
  const saved = String(await user.save("a.xsb"));
  expect(saved).toContain("Solution 3/2\nrRR");
  expect(saved).toContain(PACK.slice(PACK.indexOf("; Corridor")));
  await page.locator("#win-next").click();
  await expect(page.locator("#play-title")).toHaveText("2. Corridor");
  await expect((await user.levels()).first()).toContainText("Solved");
});

test("a click walks, and the trip of a box is one step of undo", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.tap([1, 4]);
  await expect(page.locator("#moves")).toHaveText("4");
  await user.tap([2, 3]);
  await expect(page.locator("#play-status")).toHaveText("This box can go to 14 cells.");
  await user.tap([1, 1]);
  await expect(page.locator("#pushes")).toHaveText("3");
  await expect(page.locator("#play-status")).toContainText("Deadlock");
  await user.press("Undo");
  await expect(page.locator("#moves")).toHaveText("4");
  await user.press("Redo");
  await expect(page.locator("#pushes")).toHaveText("3");
  await user.press("Restart");
  await expect(page.locator("#moves")).toHaveText("0");
  await user.press("Undo");
  await expect(page.locator("#pushes")).toHaveText("3");
  await user.press("Restart");
  await expect(page.locator("#moves")).toHaveText("0");
  await user.tap([2, 3]);
  await user.drag([2, 3], [2, 4], [2, 5]);
  await expect(page.locator("#win")).toBeVisible();
});

test("fast keys all count, and the wheel undoes", async ({ user, page, hasTouch }) => {
  test.skip(hasTouch);
  await user.open({ "a.xsb": PACK });
  await page.evaluate(() => {
    for (const key of "wdddaaas".repeat(25))
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  await expect(page.locator("#moves")).toHaveText("200");
  await page.locator("#play-board").hover();
  await page.mouse.wheel(0, -120);
  await expect(page.locator("#moves")).toHaveText("199");
});

test("a hint shows a push, or the way back", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.press("Hint");
  await expect(page.locator("#play-status")).toHaveText("Push the box at row 3, column 4 right.");
  await user.move("urrDl");
  await expect(page.locator("#moves")).toHaveText("5");
  await user.press("Hint");
  await user.press("Go back 2 moves");
  await expect(page.locator("#moves")).toHaveText("3");
});

test("a solution is found and played back, and is no win of the player's", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.press("Solution");
  await expect(page.locator("#on-goals")).toHaveText("1/1");
  await page.getByRole("slider").fill("1");
  await expect(page.locator("#moves")).toHaveText("1");
  await user.press("Close the solution");
  await expect(page.locator("#moves")).toHaveText("0");
  await expect(page.locator("#best li")).toHaveCount(0);
});

test("pasted moves are played, or the step that fails is named", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.paste("ruu");
  await expect(page.locator("#play-status")).toContainText("Step 3");
  await user.paste("Solution: r2R");
  await expect(page.locator("#win")).toBeVisible();
});

test("a reload goes on where the game was", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  await user.move("rR");
  await expect(page.locator("#moves")).toHaveText("2");
  await user.settle();
  await page.reload();
  await expect(page.locator("#play-title")).toHaveText("1. Hall");
  await expect(page.locator("#moves")).toHaveText("2");
});

test("progress is shared with the terminal", async ({ user, page, host }) => {
  test.skip(host !== "server");
  await user.open({ "a.xsb": PACK });
  const env = { ...process.env, HOME: user.folder, XDG_DATA_HOME: user.path("data") };
  execFileSync(PROGRAM, ["play", "a.xsb"], { cwd: user.folder, env, input: "d d d\n" });
  await page.reload();
  await expect(page.locator("#best")).toContainText("3 moves, 2 pushes");
});

test("a large board follows the player, and can be shown whole", async ({ user, page }) => {
  const rows = [
    "#".repeat(200),
    `#@$.${" ".repeat(195)}#`,
    ...Array(197).fill(`#${" ".repeat(198)}#`),
    "#".repeat(200),
  ];
  await user.open({ "hall.xsb": rows.join("\n") });
  await user.tap([5, 5]);
  await expect(page.locator("#moves")).toHaveText("8");
  await user.press("Show the whole board");
  await user.tap([150, 150]);
  await expect(page.locator("#moves")).toHaveText(/^29\d$/);
});
