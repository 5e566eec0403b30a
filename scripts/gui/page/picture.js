// Draws a board as SVG, in units of a hundredth of a cell. Whatever a colour tells, a shape or a
// letter tells too.
import { svg } from "./dom.js";
import { listOf, other } from "./position.js";

const CELL = 100;
const HALF = CELL / 2;

/** @typedef {import("./position.js").Position} Position */

/**
 * @typedef {object} Overlay
 * @property {import("./engine.js").Sentence} [sentence] whose cells to draw
 * @property {Map<string, {text: string, kind: string}>} [labels] for free cells
 * @property {boolean} [hasNumbers] on the stones
 * @property {string} [aimed] a cell that one more tap will play
 */

/** The room round the cells; coordinates stand on the left and below. @param {Position} position */
export function marginsOf(position) {
  const wide = position.hasStones ? 62 : 6;
  return {
    left: wide,
    bottom: wide,
    top: position.hasStones ? 14 : 6,
    right: position.hasStones ? 14 : 6,
  };
}

/**
 * @param {Position} position
 * @param {string} cell
 */
function centreOf({ width }, cell) {
  const index = Number(cell) - 1;
  return [(index % width) * CELL + HALF, Math.floor(index / width) * CELL + HALF];
}

/**
 * @param {Position} position
 * @param {string} cell
 * @param {string} kind
 * @param {SVGElement[]} shapes
 */
const placed = (position, cell, kind, ...shapes) =>
  svg("g", { class: kind, transform: `translate(${centreOf(position, cell)})` }, ...shapes);

/**
 * @param {string} text
 * @param {string} kind
 */
const lettering = (text, kind, x = 0, y = 0) =>
  svg("text", { class: kind, x, y, dy: "0.35em" }, text);

/**
 * @param {Position} position
 * @param {string} side
 */
function piece({ hasStones }, side) {
  if (hasStones) return svg("circle", { class: `stone ${side}`, r: 46 });
  return side === "x"
    ? svg("path", { class: "mark x", d: "M-23-23l46 46m0-46l-46 46" })
    : svg("circle", { class: "mark o", r: 25 });
}

/** @param {string} kind */
const tile = (kind) => svg("rect", { class: kind, x: -47, y: -47, width: 94, height: 94, rx: 11 });

/** @param {Position} position */
function lines(position) {
  const { width, height } = position;
  const columns = Array.from({ length: width }, (_, column) => column * CELL + HALF);
  const rows = Array.from({ length: height }, (_, row) => row * CELL + HALF);
  const path =
    columns.map((x) => `M${x} ${HALF}V${rows.at(-1)}`).join("") +
    rows.map((y) => `M${HALF} ${y}H${columns.at(-1)}`).join("");
  const stars = (/** @type {number[]} */ along) =>
    along.filter(
      (_, at) => along.length >= 13 && [3, (along.length - 1) / 2, along.length - 4].includes(at),
    );
  return [
    svg("path", { class: "lines", d: path }),
    ...stars(columns).flatMap((cx) =>
      stars(rows).map((cy) => svg("circle", { class: "star", cx, cy, r: 8 })),
    ),
    ...columns.map((x, at) =>
      lettering(String.fromCharCode(97 + at), "edge", x, height * CELL + 24),
    ),
    ...rows.map((y, at) => lettering(String(height - at), "edge", -27, y)),
  ];
}

/**
 * @param {Position} position
 * @param {string[]} line
 */
function tiles(position, line) {
  return position.cells.map((cell) => {
    const kind = line.includes(cell) ? "won" : cell === position.moves.at(-1) ? "last" : "";
    const number = position.at(cell) === "." ? [lettering(cell, "corner", -34, -35)] : [];
    return placed(position, cell, "", tile(`tile ${kind}`), ...number);
  });
}

/**
 * @param {Position} position
 * @param {string[]} line
 * @param {boolean} hasNumbers
 */
function pieces(position, line, hasNumbers) {
  return position.cells
    .filter((cell) => position.at(cell) !== ".")
    .map((cell) => {
      const side = position.at(cell);
      const number = position.moves.indexOf(cell) + 1;
      const isLast = cell === position.moves.at(-1);
      const shapes = /** @type {SVGElement[]} */ ([piece(position, side)]);
      if (position.hasStones && (line.includes(cell) || isLast)) {
        const isWon = line.includes(cell);
        const r = isWon || hasNumbers ? 46 : 17;
        shapes.push(
          svg("circle", { class: isWon ? "won-ring" : `last-ring ${hasNumbers ? "" : side}`, r }),
        );
      }
      if (hasNumbers && number > 0) {
        shapes.push(
          position.hasStones
            ? lettering(String(number), `count ${side} ${number > 99 ? "long" : ""}`)
            : lettering(String(number), "corner", 34, 35),
        );
      }
      return placed(position, cell, "", ...shapes);
    });
}

/**
 * @param {Position} position
 * @param {import("./engine.js").Sentence} sentence
 */
function drawing(position, { wrong, steps, cells }) {
  const { hasStones, turn } = position;
  const isFree = (/** @type {string} */ cell) => position.at(cell) === ".";
  const outline = (/** @type {string} */ kind) =>
    hasStones ? svg("circle", { class: kind, r: 45 }) : tile(kind);
  const ghost = (/** @type {string} */ side, /** @type {string} */ text) => [
    svg("g", { class: "faint" }, piece(position, side)),
    hasStones ? lettering(text, `count ${side}`) : lettering(text, "step-count", 34, 34),
  ];
  const reach = hasStones ? 26 : 12;
  const diamond = () =>
    svg("path", { class: "spoken", d: `M0 ${-reach}L${reach} 0 0 ${reach} ${-reach} 0z` });
  const shapes = cells
    .filter((cell) => position.at(cell) && !steps.includes(cell))
    .map((cell) => placed(position, cell, "", isFree(cell) ? diamond() : outline("spoken-of")));
  steps.forEach((cell, index) => {
    if (!isFree(cell) || cell === wrong) return;
    const count = steps.length > 1 ? String(wrong ? index : index + 1) : "";
    shapes.push(
      placed(
        position,
        cell,
        "step",
        ...ghost(index % 2 ? other(turn) : turn, count),
        ...(index === 0 ? [outline("advised")] : []),
      ),
    );
  });
  if (isFree(wrong))
    shapes.push(placed(position, wrong, "", ...ghost(turn, "?"), outline("fault")));
  return shapes;
}

/**
 * @param {Position} position
 * @param {string} cell
 */
function aim(position, cell) {
  const [x, y] = centreOf(position, cell);
  const d = `M${x} 0V${position.height * CELL}M0 ${y}H${position.width * CELL}`;
  return [
    svg("path", { class: "aim", d }),
    placed(position, cell, "faint", piece(position, position.turn)),
  ];
}

/**
 * @param {Position} position
 * @param {Overlay} overlay
 */
export function drawBoard(position, { sentence, labels = new Map(), hasNumbers = false, aimed }) {
  const { left, top, right, bottom } = marginsOf(position);
  const width = position.width * CELL + left + right;
  const height = position.height * CELL + top + bottom;
  const line = listOf(position.fields.line);
  return svg(
    "svg",
    { viewBox: `${-left} ${-top} ${width} ${height}`, "aria-hidden": "true" },
    svg("rect", {
      class: position.hasStones ? "wood" : "paper",
      x: -left,
      y: -top,
      width,
      height,
      rx: 14,
    }),
    ...(position.hasStones ? lines(position) : tiles(position, line)),
    ...(aimed ? aim(position, aimed) : []),
    ...pieces(position, line, hasNumbers),
    ...position.forbidden.map((cell) =>
      placed(position, cell, "forbidden", svg("path", { d: "M-17-17l34 34m0-34l-34 34" })),
    ),
    ...Array.from(labels, ([cell, { text, kind }]) =>
      placed(
        position,
        cell,
        `label ${kind}`,
        svg("circle", { r: position.hasStones ? 38 : 27 }),
        lettering(text, position.hasStones ? "" : "small"),
      ),
    ),
    ...(sentence ? drawing(position, sentence) : []),
  );
}

const PAINTED = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-dasharray",
  "opacity",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];

/**
 * An image cannot see the page's style, so the copy carries its own.
 * @param {SVGSVGElement} picture
 * @returns {Promise<Blob | null>}
 */
export async function toPng(picture) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  picture.querySelectorAll("*").forEach((shape, index) => {
    const style = getComputedStyle(shape);
    for (const name of PAINTED) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  const { width, height } = picture.viewBox.baseVal;
  const scale = 1200 / Math.max(width, height);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  copy.setAttribute("width", String(canvas.width));
  copy.setAttribute("height", String(canvas.height));
  const image = new Image();
  const source = new XMLSerializer().serializeToString(copy);
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
