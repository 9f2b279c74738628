import { PACK, expect, test } from "./fixture.js";

for (const colorScheme of ["light", "dark"]) {
  test(`every view passes axe in the ${colorScheme} theme, and fits the screen`, async ({ user, page }) => {
    const check = async () => {
      await user.settle();
      await user.expectAccessible();
      expect(await page.evaluate(() => document.body.scrollWidth - innerWidth)).toBe(0);
    };
    await page.emulateMedia({ colorScheme });
    await user.open({ "a.xsb": `${PACK.replace("rR", "Rr")}\n; Cellar\n#####\n#$ .#\n# @ #\n#####\n` });
    await user.move("rRR");
    await check();
    await user.press("Solution");
    await check();
    await user.view("Check");
    await check();
    await page.getByRole("button", { name: "Show on the board" }).last().click();
    await check();
    await user.view("Text");
    await user.press("Next finding");
    await check();
    await user.press("Export");
    await check();
    await user.press("Close");
    await user.menu("Keys and gestures");
    await check();
    await user.press("Close");
    await user.levels();
    await check();
  });
}

test("with reduced motion, a walk is shown at its end at once", async ({ user, page }) => {
  await user.open({ "a.xsb": PACK });
  const framesOfWalk = async (cell) => {
    await page.evaluate(() => {
      window.pictures = new Set();
      const look = () => {
        window.pictures.add(document.querySelector("#play-board").toDataURL());
        window.looking = requestAnimationFrame(look);
      };
      look();
    });
    await user.tap(cell);
    await page.waitForTimeout(1500);
    return page.evaluate(() => cancelAnimationFrame(window.looking) ?? window.pictures.size);
  };
  expect(await framesOfWalk([3, 5])).toBeGreaterThan(2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await framesOfWalk([1, 1])).toBe(2);
});
