// Puzzles and practice. They are set on the thinker, so the game waits as it is.
import { Refusal, bytesOf, dataLines } from "./engine.js";
import { game, inTurn, wholeLine } from "./game.js";
import { Position, withFouls } from "./position.js";
import { backToGame, draw, enter, tell } from "./stage.js";
import { keepDeck, listGames, readDeck, readGame } from "./store.js";
import { Job, nextSeed } from "./thinker.js";

const LAST_CLUE = 3;
const MOST_PUZZLE_MOVES = 7;
const MOST_GAMES_PRACTISED = 50;
const MS_PER_DAY = 86400000;

/** @typedef {import("./engine.js").Reply} Reply */
/** @typedef {import("./stage.js").View["actions"]} Actions */

/** One position at a time, from the wait for it to the last answer. */
class Exercise {
  name = "exercise";
  position = game.position;
  status = "";
  goal = "best";
  clues = 0;
  isOpen = false;
  isBusy = false;
  hasMissed = false;

  /**
   * @param {(exercise: Exercise) => Actions} more the buttons that lead on
   * @param {() => unknown} [onEnd] when the position is solved or given up
   */
  constructor(more, onEnd = () => {}) {
    this.more = more;
    this.onEnd = onEnd;
    enter(this);
    this.job = new Job();
  }

  /** @returns {import("./stage.js").View} */
  view() {
    const { position, status, isOpen, isBusy } = this;
    return {
      position,
      status,
      actions: [
        isOpen && { label: "Hint", act: () => this.giveClue(this.clues + 1), isOff: isBusy },
        isOpen && { label: "Show the answer", act: () => this.giveClue(LAST_CLUE), isOff: isBusy },
        ...(isBusy && !isOpen ? [] : this.more(this)),
        { label: "Back to the game", act: backToGame },
      ],
    };
  }

  /**
   * The thinker takes one thing at a time, so what comes meanwhile is dropped.
   * @param {() => Promise<unknown>} act
   * @param {string} [waiting] the status, where there is no position yet
   */
  async work(act, waiting) {
    if (this.isBusy) return;
    this.isBusy = true;
    if (waiting) Object.assign(this, { status: waiting, isOpen: false });
    draw();
    try {
      await act();
    } finally {
      this.isBusy = false;
      if (this.status === waiting) this.status = "There is nothing to solve.";
      draw();
    }
  }

  /** @param {import("./engine.js").Fields} fields */
  async show(fields) {
    const { request } = new Position(fields);
    this.position = await withFouls(fields, (requests) => this.job.ask([request, ...requests]));
  }

  /**
   * @param {import("./engine.js").Fields} fields of the position
   * @param {string} goal as `try` takes it
   * @param {import("./engine.js").Sentence[]} sentences that state it
   */
  async set(fields, goal, [first, ...rest]) {
    await this.show(fields);
    Object.assign(this, { goal, status: first.text, clues: 0, isOpen: true, hasMissed: false });
    tell(rest);
  }

  /** @param {string} request */
  ask(request) {
    const { position, goal } = this;
    return this.job.ask([position.request, `${request} goal=${goal} ${position.words}`]);
  }

  /** @param {number} step */
  giveClue(step) {
    return this.work(async () => {
      tell((await this.ask(`clue step=${step}`)).sentences);
      this.clues = step;
      this.hasMissed ||= step >= LAST_CLUE;
    });
  }

  /** @param {string} cell */
  onCell(cell) {
    return (
      this.isOpen &&
      this.position.at(cell) === "." &&
      this.work(async () => {
        const { fields, sentences } = await this.ask(`try ${cell}`);
        await this.show(fields);
        this.hasMissed ||= fields.verdict === "wrong";
        if (fields.goal)
          Object.assign(this, { goal: fields.goal, clues: 0, status: "Right. Go on." });
        tell(sentences);
        if (fields.verdict !== "solved") return;
        Object.assign(this, { isOpen: false, status: "Solved!" });
        await this.onEnd();
      })
    );
  }
}

// ---- Puzzles

let lastLength = 2;

/** @param {number} [moves] in the win; 0 takes the position on the board */
export function setPuzzle(moves = lastLength) {
  const { position } = game;
  const exercise = new Exercise(({ isOpen }) =>
    moves === 0
      ? []
      : [
          { label: "Next puzzle", act: () => setPuzzle(moves), isMain: !isOpen },
          { label: "Easier", act: () => setPuzzle(moves - 1), isOff: moves === 1 },
          { label: "Harder", act: () => setPuzzle(moves + 1), isOff: moves === MOST_PUZZLE_MOVES },
        ],
  );
  return exercise.work(async () => {
    if (moves === 0) {
      const { board, turn, k, first } = position.fields;
      const start = `new board=${board} turn=${turn} k=${k} first=${first} rule=${position.rule}`;
      if (position.isOver) throw new Refusal("the game is over");
      const { fields } = await exercise.job.ask([start]);
      const found = await exercise.job.ask([start, `goal ${position.words}`]);
      return exercise.set(fields, found.fields.goal, found.sentences);
    }
    nextSeed();
    const { fields, sentences } = await exercise.job.ask([
      `puzzle moves=${moves} ${position.emptyKeys} ${position.words}`,
    ]);
    lastLength = moves;
    return exercise.set(fields, String(moves), sentences);
  }, "Looking for a puzzle.");
}

// ---- Practice

const DONE = "There is nothing more to practise for now.";

/** By the local clock, so that tomorrow comes at midnight. */
function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / MS_PER_DAY;
}

export function practise() {
  /** @type {Uint8Array} */
  let deck;
  /** @type {string[]} */
  let games;
  const exercise = new Exercise(
    ({ status, isOpen }) => [
      status !== DONE && { label: "Next position", act: next, isMain: !isOpen },
    ],
    () => drawCard(`last=${exercise.hasMissed ? "missed" : "solved"}`),
  );

  /** A deck that cannot be stored lasts for this sitting. @param {string[]} requests */
  async function askWithDeck(...requests) {
    const reply = await exercise.job.ask([
      ...requests.slice(0, -1),
      ...dataLines(deck),
      ...requests.slice(-1),
    ]);
    const bytes = bytesOf(reply.data);
    deck = bytes;
    await keepDeck(bytes).catch(() => {});
    return reply;
  }

  /** The card's board decides how the coach names things, so it is asked for twice. */
  async function drawCard(last = "") {
    const { fields } = await askWithDeck(`practice day=${today()} ${last}`);
    return fields.size
      ? askWithDeck(`practice day=${today()} ${new Position(fields).words}`)
      : undefined;
  }

  /**
   * @param {Position} position
   * @param {Record<string, string>} players
   */
  async function collect(position, { opponent, side }, keys = "") {
    if (position.rule === "unknown") return false;
    const request = `collect ${keys} ${opponent === "computer" ? `side=${side}` : ""}`;
    return (await askWithDeck(position.request, request)).fields.added !== "0";
  }

  /** Goes through the stored games until one adds something. A damaged one is named under Games. */
  async function collectStored() {
    for (let name; (name = games.shift());) {
      try {
        const { fields } = await exercise.job.ask([
          ...dataLines((await readGame(name)) ?? new Uint8Array()),
          "read",
        ]);
        if (await collect(new Position(fields), fields)) return true;
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "bad-record") throw error;
      }
    }
    return false;
  }

  /** A position that was just missed does not come again at once. @param {boolean} hasMissed */
  async function setNext(hasMissed) {
    let card = await drawCard();
    if (Number(card?.fields.due ?? 0) <= Number(hasMissed)) {
      card = (await collectStored()) ? await drawCard() : undefined;
    }
    if (card) return exercise.set(card.fields, "best", card.sentences);
    exercise.status = DONE;
    return tell([]);
  }

  function next() {
    const isGivenUp = exercise.isOpen;
    return exercise.work(async () => {
      if (isGivenUp) await drawCard("last=missed");
      await setNext(isGivenUp || exercise.hasMissed);
    }, "Looking for positions to practise.");
  }

  return exercise.work(async () => {
    deck = await readDeck().catch(() => new Uint8Array());
    games = (await listGames().catch(() => [])).slice(0, MOST_GAMES_PRACTISED);
    await collect((await inTurn(wholeLine)).position, game.players, "again=on");
    await setNext(false);
  }, "Looking for positions to practise.");
}
