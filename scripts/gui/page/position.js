// A position as the engine describes it, and the names that people see. Cells are the protocol's
// numbers, as text, so that "pass" is a move too.

const MOST_MARKED_CELLS = 49;
const MOST_MARKED_SIDE = 11;

/** @typedef {import("./engine.js").Fields} Fields */

/** The keys of `show` that rebuild a game, and what `new` calls them. */
const REBUILT_BY = {
  size: "size",
  k: "k",
  first: "first",
  rule: "rule",
  start: "board",
  starter: "turn",
  opening: "opening",
  choices: "choices",
  moves: "moves",
  result: "result",
  end: "end",
};

/** @param {string | undefined} value */
export const listOf = (value) => (value ? value.split(",") : []);

/** @param {string} side */
export const other = (side) => (side === "x" ? "o" : "x");

export class Position {
  /**
   * @param {Fields} fields of `show`
   * @param {string[]} [legal] the cells that may be played, where not all free ones may
   */
  constructor(fields, legal) {
    this.fields = fields;
    this.width = Number(fields.size.split("x")[0]);
    this.height = Number(fields.size.split("x")[1]);
    this.marks = fields.board.replaceAll("/", "");
    this.moves = listOf(fields.moves);
    this.turn = fields.turn;
    this.rule = fields.rule ?? "freestyle";
    this.isOver = fields.result !== "none";
    /** Who acts next, and how. A seat plays its own side, unless swap2 has swapped them. */
    this.seat = fields.seat ?? fields.turn;
    this.task = fields.task ?? "play";
    this.hasStones =
      this.marks.length > MOST_MARKED_CELLS || Math.max(this.width, this.height) > MOST_MARKED_SIDE;
    this.cells = Array.from(this.marks, (_, index) => String(index + 1));
    this.mustPass = !this.isOver && legal?.length === 0;
    this.forbidden =
      legal && !this.isOver
        ? this.cells.filter((cell) => this.at(cell) === "." && !legal.includes(cell))
        : [];
  }

  /** @param {string} cell */
  at(cell) {
    return this.marks[Number(cell) - 1];
  }

  /** The side that a seat plays, and likewise the seat of a side. @param {string} seat */
  sideOf(seat) {
    return this.fields.swapped === "yes" ? other(seat) : seat;
  }

  /** @param {string} cell */
  coordinate(cell) {
    const index = Number(cell) - 1;
    const column = String.fromCharCode(97 + (index % this.width));
    return cell === "pass" ? cell : column + (this.height - Math.floor(index / this.width));
  }

  /** @param {string} cell */
  nameOf(cell) {
    return this.hasStones ? this.coordinate(cell) : cell;
  }

  /** @param {string} side */
  sideName(side) {
    if (!this.hasStones) return side.toUpperCase();
    return side === "x" ? "Black" : "White";
  }

  /** What makes the coach use those names. */
  get words() {
    return `words=on names=${this.hasStones ? "stones" : "marks"}`;
  }

  /** The arguments of `new` that rebuild it. */
  get keys() {
    /** @type {Fields} */
    const fields = { ...this.fields, moves: this.moves.map((move) => this.nameOf(move)).join() };
    if (!fields.end) delete fields.result;
    return Object.entries(REBUILT_BY)
      .filter(([key]) => fields[key])
      .map(([key, name]) => `${name}=${fields[key]}`);
  }

  get request() {
    return `new ${this.keys.join(" ")}`;
  }

  /** The arguments for an empty board like it. */
  get emptyKeys() {
    const rule = this.rule === "unknown" ? "freestyle" : this.rule;
    return `size=${this.fields.size} k=${this.fields.k} rule=${rule}`;
  }
}

/**
 * Asks what may be played, where that is not just the free cells.
 * @param {Fields} fields of `show`
 * @param {(requests: string[]) => Promise<import("./engine.js").Reply>} ask
 */
export async function withFouls(fields, ask) {
  const legal = fields.rule === "renju" ? listOf((await ask(["legal"])).fields.moves) : undefined;
  return new Position(fields, legal);
}

export const FIRST_BOARD = {
  size: "3x3",
  k: "3",
  first: "x",
  board: ".../.../...",
  turn: "x",
  result: "none",
};
