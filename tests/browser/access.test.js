// Phones, the keyboard and screen readers.
import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { PHONE, closingBrowser, serveSite, visit } from "./harness.js";

closingBrowser();

test("on a phone the board fills the width, and a finger aims before it plays", async (t) => {
  const tab = await (await visit(t, await serveSite(t), PHONE)).ready();
  await tab.cell("5").tap();
  await tab.has("5X");
  await tab.press("Study");
  for (const [size, corner] of [
    ["26", "z1"],
    ["15", "o1"],
  ]) {
    await tab.follow(`size=${size}`);
    await tab.shows(corner, /free/);
    assert.equal((await tab.page.locator("#board").boundingBox()).width, 360);
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
  for (const cell of ["g8", "h8", "h8"]) await tab.cell(cell).tap();
  await tab.has("h8B");
  await tab.cell("i9").tap();
  await tab.press("Place at i9");
  await tab.has("i9W h8B");
});

test("the keyboard alone plays and studies", async (t) => {
  const tab = await (await visit(t, await serveSite(t))).ready();
  const type = async (keys) => {
    for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab Tab Tab Space ArrowUp ArrowLeft ArrowLeft Enter 9");
  await tab.has("1O 5X 9X");
  await type("u PageUp 2 s");
  await tab.page
    .getByRole("button", { name: "2. O 2" })
    .and(tab.page.locator("[aria-current=true]"))
    .focus();
  await type("ArrowDown");
  await tab.has("1O 5X");
  await type("ArrowRight");
  await tab.has("1O 5X 9X");
  await type("n");
  await tab.has("");
});

for (const [colorScheme, screen] of [
  ["light", {}],
  ["dark", PHONE],
]) {
  test(`axe finds nothing in ${colorScheme}`, async (t) => {
    const tab = await (
      await visit(t, await serveSite(t), { colorScheme, reducedMotion: "reduce", ...screen })
    ).ready();
    await tab.page.evaluate(axe.source);
    const check = async () =>
      assert.deepEqual(
        await tab.page.evaluate(async () =>
          (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        ),
        [],
      );
    await check();
    await tab.follow("moves=5,2,1,9,4,6,7");
    await tab.press("Review");
    await tab.says("threw the game away", "told");
    await tab.page.getByLabel("Analysis").check();
    await tab.says("draw", "outlook");
    await check();
    for (const name of ["New game", "Games", "Help"]) {
      await tab.press(name);
      await check();
      await tab.page.keyboard.press("Escape");
    }
    await tab.press("Puzzles");
    await tab.says("win in 2");
    await check();
  });
}
