// The first screen, which needs few files and no engine. The marks only take turns here: the engine
// judges them once it has loaded.
import { board, showBoard } from "./board.js";
import { byId } from "./dom.js";
import { FIRST_BOARD, Position } from "./position.js";

/** @type {string[]} */
export const earlyMoves = [];

function show() {
  const marks = Array(9).fill(".");
  earlyMoves.forEach((cell, ply) => (marks[Number(cell) - 1] = "xo"[ply % 2]));
  showBoard(new Position({ ...FIRST_BOARD, board: marks.join(""), moves: earlyMoves.join() }), {});
  byId("status").textContent = `${"XO"[earlyMoves.length % 2]} to move`;
}

// A link or a reload brings another game.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (!location.hash && arrival?.type !== "reload") {
  show();
  board.onCell = (cell) => {
    if (!earlyMoves.includes(cell)) earlyMoves.push(cell);
    show();
  };
}
