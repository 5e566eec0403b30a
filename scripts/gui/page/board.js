// The board: its picture, and over that a grid for the pointer, the keyboard and screen readers.
import { byId, html } from "./dom.js";
import { drawBoard, marginsOf } from "./picture.js";
import { FIRST_BOARD, Position, listOf } from "./position.js";

const FINGER_PIXELS = 40; // in a smaller cell, a first tap only aims

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grid = byId("grid");
let position = new Position(FIRST_BOARD);
/** @type {import("./picture.js").Overlay} */
let overlay = {};
/** @type {HTMLElement[]} */
let squares = [];
let cursor = 0;
let aimed = "";
let isTouched = false;

export const board = {
  /** @type {(cell: string) => void} */
  onCell: () => {},
  /** Whether a tap that misses would cost anything. */
  wantsAim: true,
};

function layOut() {
  const { width, height } = position;
  const { left, top, right, bottom } = marginsOf(position);
  const [across, down] = [width * 100 + left + right, height * 100 + top + bottom];
  const percent = (/** @type {number} */ part, /** @type {number} */ whole) =>
    `${(100 * part) / whole}%`;
  grid.style.inset = [
    percent(top, down),
    percent(right, across),
    percent(bottom, down),
    percent(left, across),
  ].join(" ");
  byId("stage").style.setProperty("--ratio", String(across / down));
  byId("stage").style.setProperty("--columns", String(width));
  const hadFocus = grid.contains(document.activeElement);
  squares = position.cells.map((cell) =>
    html("div", { role: "gridcell", tabindex: -1, "data-cell": cell }),
  );
  grid.replaceChildren(
    ...Array.from({ length: height }, (_, row) =>
      html("div", { role: "row" }, ...squares.slice(row * width, (row + 1) * width)),
    ),
  );
  cursor = 0;
  moveCursor(Math.floor(height / 2) * width + Math.floor(width / 2));
  if (hadFocus) focusBoard();
}

/** @param {number} index */
function moveCursor(index) {
  squares[cursor].tabIndex = -1;
  squares[(cursor = index)].tabIndex = 0;
}

export function focusBoard() {
  squares[cursor].focus({ preventScroll: true });
}

/** @param {string} cell */
function describe(cell) {
  const side = position.at(cell);
  return [
    position.nameOf(cell),
    side === "." ? "free" : position.sideName(side),
    cell === position.moves.at(-1) && "last move",
    listOf(position.fields.line).includes(cell) && "winning line",
    position.forbidden.includes(cell) && "forbidden",
    overlay.labels?.get(cell)?.kind,
  ]
    .filter(Boolean)
    .join(", ");
}

function paint() {
  byId("picture").replaceChildren(drawBoard(position, { ...overlay, aimed }));
  byId("place").hidden = !aimed;
  if (aimed) byId("place").textContent = `Place at ${position.nameOf(aimed)}`;
}

/**
 * @param {Position} shown
 * @param {import("./picture.js").Overlay} over
 */
export function showBoard(shown, over) {
  const isNewShape = squares.length === 0 || shown.fields.size !== position.fields.size;
  if (shown.marks !== position.marks || isNewShape) aimed = "";
  [position, overlay] = [shown, over];
  if (isNewShape) layOut();
  position.cells.forEach((cell, index) =>
    squares[index].setAttribute("aria-label", describe(cell)),
  );
  paint();
}

/** @param {string} cell */
function choose(cell) {
  aimed = "";
  paint();
  board.onCell(cell);
}

grid.addEventListener("pointerdown", (event) => {
  isTouched = event.pointerType === "touch";
});

grid.addEventListener("click", ({ target }) => {
  const square = /** @type {HTMLElement} */ (target);
  const { cell } = square.dataset;
  const mustAim = isTouched && board.wantsAim && square.offsetWidth < FINGER_PIXELS;
  isTouched = false;
  if (!cell) return;
  moveCursor(Number(cell) - 1);
  if (mustAim && cell !== aimed && position.at(cell) === ".") {
    aimed = cell;
    paint();
  } else {
    choose(cell);
  }
});

byId("place").addEventListener("click", () => choose(aimed));

grid.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (arrow) {
    const { width, height } = position;
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.min(Math.max(at, 0), size - 1);
    moveCursor(
      within(Math.floor(cursor / width) + arrow[1], height) * width +
        within((cursor % width) + arrow[0], width),
    );
    squares[cursor].focus();
  } else if (event.key === " " || event.key === "Enter") {
    choose(String(cursor + 1));
  } else {
    return;
  }
  event.preventDefault();
});
