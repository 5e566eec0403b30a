// Playing, by both ways to the engine.
import assert from "node:assert/strict";

import { bothWays, closingBrowser } from "./harness.js";

closingBrowser();

bothWays("two people play, take back, and are scored once", async (tab) => {
  assert.equal(await tab.says("to move"), "X to move");
  await tab.play("1", "4", "2", "5", "3");
  await tab.says("X wins!");
  await tab.shows("2", /winning line/);
  await tab.press("Undo");
  await tab.has("1X 2X 4O 5O");
  await tab.play("3");
  await tab.press("Play again");
  await tab.play("5");
  await tab.press("Resign");
  await tab.says("O resigned. X wins!");
  assert.equal(await tab.says("X 2", "score"), "X 2 · O 0 · Draws 0");
});

bothWays("a game is lost to the computer, reviewed and practised", async (tab) => {
  await tab.play("2", "5", "8", "1");
  await tab.setUp({ opponent: "computer", level: "best", finish: "Change the opponent only" });
  await tab.play("4");
  await tab.says("The computer wins.");
  await tab.press("Review");
  await tab.says("Move 3: You played 8, which threw the game away.", "told");
  await tab.has("2X 5O");
  assert.equal(await tab.page.locator("#picture .fault").count(), 1);
  await tab.page.getByRole("button", { name: "Better was" }).click();
  await tab.page.locator("#picture .advised").waitFor();
  assert.equal(await tab.page.locator("#picture .fault").count(), 0);
  await tab.page.getByRole("img", { name: "50, 50, 0, 0, 0, 0" }).waitFor();
  await tab.page.getByRole("button", { name: "3. X 8, blunder" }).waitFor();

  await tab.press("Practise");
  await tab.says("Find a better move.");
  await tab.cell("8").click();
  await tab.says("Not 8", "told");
  await tab.play("9");
  await tab.says("Solved!");
  await tab.press("Next position");
  await tab.says("nothing more to practise");
  await tab.press("Back to the game");
  await tab.has("2X 5O");
});

bothWays("a puzzle is solved against the best defence", async (tab) => {
  await tab.setUp({ preset: "Gomoku" });
  await tab.play("h8");
  await tab.press("Puzzles");
  await tab.says("win in 2 moves");
  for (const status of ["Right. Go on.", "Solved!"]) {
    await tab.press("Show the answer");
    const [, cell] = (await tab.says(/^Play /, "told")).match(/^Play (\w+)/);
    await tab.play(cell);
    await tab.says(status);
  }
  await tab.press("Back to the game");
  await tab.has("h8B");
});

bothWays("a foul is marked and named, and costs nothing", async (tab) => {
  await tab.follow("size=15&rule=renju&moves=h9,a1,h10,a15,i8,o1,j8,o15");
  await tab.shows("h8", /forbidden/);
  await tab.cell("h8").click();
  await tab.says("double three", "told");
  await tab.play("b2");
  await tab.says("White to move");
  await tab.follow("rule=renju&board=oxx.oxo/ooooxox/xxx.xxo/xoxoxxx/xoxoooo&moves=4");
  await tab.says("who passes", "told");
  await tab.play("18");
  await tab.says("O wins!");
});

bothWays("swap2 between people and against the computer", async (tab) => {
  await tab.setUp({ preset: "Gomoku", opening: "swap2" });
  await tab.play("h8", "a1", "i9");
  await tab.says("Second player: choose a side.");
  await tab.press("Add two");
  await tab.says("Second player: place White");
  await tab.play("b2", "c3");
  await tab.press("Take White");
  await tab.says("White to move");
  await tab.setUp({ opponent: "computer", side: "x", seconds: "0.05" });
  await tab.says("Place Black");
  await tab.play("h8", "a1", "i9");
  await tab.says("Your move, as White.");
});

bothWays("a search is ended at once, and its answer never comes late", async (tab) => {
  await tab.setUp({ preset: "Gomoku", opponent: "computer", level: "best", seconds: "3600" });
  await tab.play("a1");
  await tab.press("Move now");
  await tab.says("The computer played");
  await tab.play("o15");
  await tab.says("The computer is thinking.");
  await tab.press("Undo");
  await tab.says("The computer played");
  await tab.press("Hint");
  await tab.press("Show it now");
  await tab.says(/\w\d/, "told");
  await tab.play("o1");
  await tab.setUp({ preset: "Tic-tac-toe", opponent: "human" });
  await tab.says("X to move");
  await tab.press("Hint");
  await tab.says("Hint:", "told");
  await tab.has("");
});

bothWays("three losses in a row bring an easier level", async (tab) => {
  await tab.press("Play the computer");
  for (const next of ["Play again", "Play again", "Try level easy"]) {
    await tab.says("Your move");
    await tab.play("5");
    await tab.press("Resign");
    await tab.press(next);
  }
  await tab.says("Your move");
  await tab.press("New game");
  assert.equal(await tab.page.locator("#level").inputValue(), "easy");
});

bothWays("a board that cannot be played is named, and the game stays", async (tab) => {
  await tab.play("5");
  await tab.setUp({ width: "27" });
  await tab.says("26", "setup-fault");
  await tab.press("Cancel");
  for (const [link, cause] of [
    ["moves=5,5", "already taken"],
    ["size=4%0Aquit", "line end"],
    ["<b>=1", "'<b>=1'"],
  ]) {
    await tab.follow(link);
    await tab.says(cause, "told");
  }
  await tab.has("5X");
});
