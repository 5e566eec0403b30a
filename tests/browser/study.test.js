// Studying, files, and games that keep themselves, by both ways to the engine.
import assert from "node:assert/strict";

import { bothWays, closingBrowser } from "./harness.js";

closingBrowser();

const MARKUP = "<img src=x onerror=alert(1)>五";
const RECORD =
  `(;FF[4]SZ[15]PB[${MARKUP}]XY[z]CA[UTF-8]\n` +
  `;B[hh]C[${MARKUP}](;W[ig])(;W[aa]))\n(;SZ[9]\n;B[aa])\n`;

bothWays("variations and comments are made, walked and saved", async (tab) => {
  await tab.play("5", "1", "9");
  await tab.press("Study");
  await tab.press("1. X 5");
  await tab.has("5X");
  await tab.play("2");
  await tab.page.getByLabel("Comment", { exact: true }).fill("a slip ]");
  await tab.press("2. O 1");
  await tab.has("1O 5X");
  await tab.press("Make main line");
  await tab.page
    .locator(".variation")
    .getByRole("button", { name: "O 2, has a comment" })
    .waitFor();
  await tab.press("End");
  await tab.has("1O 5X 9X");
  tab.page.once("dialog", (question) => question.accept());
  await tab.press("Delete move");
  await tab.has("1O 5X");
  await tab.press("Games");
  await tab.page.getByLabel("Format").selectOption("sgf");
  assert.match(String(await tab.download("Save")), /;B\[bb]\(;W\[aa]\)\(;W\[ba]C\[a slip \\]]\)\)/);
});

bothWays("analysis and proved values follow the position", async (tab) => {
  await tab.play("5", "2");
  await tab.press("Study");
  await tab.page.getByLabel("Proved values").check();
  await tab.says("6 win, 1 draw, 0 lose", "proved");
  await tab.shows("8", /draw/);
  await tab.page.getByLabel("Proved values").uncheck();
  await tab.page.getByLabel("Analysis").check();
  await tab.says("X can win in 3 moves", "outlook");
  await tab.follow("size=15&moves=h8,a1");
  await tab.says(/Black is .*ahead/, "outlook");
  assert.match(await tab.page.locator("#bar").getAttribute("style"), /--share: (9\d|100)%/);
  await tab.page.locator("#lines button").first().click();
  await tab.says("White to move");
});

bothWays("a position is set up, and its win is found", async (tab) => {
  await tab.press("Study");
  await tab.press("Set up");
  await tab.play("1", "2", "3");
  await tab.press("Put O");
  await tab.play("7", "8", "9");
  await tab.press("Done");
  await tab.says("That position cannot be played", "told");
  for (const cell of ["7", "8", "9"]) await tab.cell(cell).click();
  await tab.press("Put X");
  await tab.cell("3").click();
  await tab.press("Done");
  await tab.says("X to move");
  await tab.press("Find the win");
  await tab.says("win in 1 move");
  await tab.play("3");
  await tab.says("Solved!");
});

bothWays("a record comes back whole, and its names stay text", async (tab) => {
  await tab.openFile("two.sgf", RECORD);
  await tab.says(`Black: ${MARKUP}`, "header");
  await tab.press("Back");
  await tab.has("h8B");
  assert.equal(await tab.page.locator("#comment").inputValue(), MARKUP);
  await tab.press("Study");
  await tab.says(MARKUP, "told");
  assert.equal(await tab.page.locator("img").count(), 0);
  await tab.openFile("bad.sgf", "(;B[hh];W[hh])");
  await tab.says(/bad.sgf cannot be opened: line 1.*already taken/, "told");
  await tab.press("Games");
  await tab.page.getByLabel("Format").selectOption("sgf");
  assert.equal(String(await tab.download("Save")), RECORD);
  await tab.page.getByLabel("Format").selectOption("psq");
  await tab.download("Save");
  await tab.says("leaves out the other games", "games-note");
  assert.equal(String((await tab.download("Picture")).subarray(1, 4)), "PNG");
  await tab.press("Close");
  await tab.press("Study");
  await tab.page.locator("#game-number").fill("2");
  await tab.page.keyboard.press("Enter");
  await tab.has("a9B");
});

bothWays("text is pasted, a file is dropped, and a link opens the position again", async (tab) => {
  const give = (kind, text) =>
    tab.page.evaluate(
      ([kind, text]) => {
        const data = new DataTransfer();
        data.items.add(...(kind === "drop" ? [new File([text], "game")] : [text, "text/plain"]));
        document.body.dispatchEvent(
          kind === "drop"
            ? new DragEvent(kind, { dataTransfer: data, bubbles: true })
            : new ClipboardEvent(kind, { clipboardData: data, bubbles: true }),
        );
      },
      [kind, text],
    );
  await give("paste", "5,1");
  await tab.has("1O 5X");
  await give("drop", "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n-1\r\n");
  await tab.has("i9W h8B");
  await tab.press("Games");
  const link = await tab.page.locator("#link").inputValue();
  assert.match(link, /^(index.html|http:.*\/some\/folder\/)#size=15x15&k=5&first=x&moves=h8,i9$/);
  await tab.press("Close");
  await give("paste", "1. a1 b2");
  await tab.has("b2W a1B");
  await give("paste", link);
  await tab.has("i9W h8B");
});

bothWays("a reload, a link, a second tab and a closed one lose nothing", async (tab) => {
  await tab.play("5", "1", "9");
  await tab.press("Undo");
  await tab.has("1O 5X");
  await tab.page.reload();
  await tab.press("Redo");
  await tab.has("1O 5X 9X");
  const second = await tab.another();
  await second.press("Resume last game");
  await second.says("O to move");
  await second.play("2");
  await tab.play("3", "7");
  await tab.follow("size=4&moves=1");
  await tab.has("1X");
  await tab.page.close();
  await second.press("Games");
  await second.says("moves", "stored");
  const rows = await second.page.locator("#stored button").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.split("\n")[0]),
    [
      "4x4, two people, 1 move, unfinished",
      "3x3, two people, 4 moves, unfinished",
      "3x3, two people, 5 moves, unfinished",
    ],
  );
  await second.page.getByRole("button", { name: "5 moves" }).click();
  await second.has("1O 3O 5X 7X 9X");
});
