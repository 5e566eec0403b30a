// The game in progress. Its tree is in an engine that never searches, so it always answers at once.
// Changes take turns, and after each the game is read back, stored and shown.
import { Engine, Refusal, bytesOf, dataLines, textOf } from "./engine.js";
import { FIRST_BOARD, Position, listOf, withFouls } from "./position.js";
import { claimGame, keepGame, newName, readGame, remember } from "./store.js";
import { interrupt, nextSeed } from "./thinker.js";

const NODES_SHOWN = 400;
const QUICKLY_STORED_BYTES = 200000; // a larger record is stored only when its tree changes

/** @typedef {import("./engine.js").Fields} Fields */

const engine = new Engine();

export const game = {
  isReady: false,
  /** Counts the games, so that what was found out about one is not shown for the next. */
  number: 0,
  position: new Position(FIRST_BOARD),
  /** @type {Fields} the reply to `line` */
  line: {},
  /** @type {Fields[]} */
  nodes: [],
  /** @type {Fields} */
  header: {},
  comment: "",
  /** The level and the person's seat are kept, unused, while two people play. */
  players: { opponent: "human", level: "medium", side: "x" },
  /** An earlier position was gone to, where the computer waits. */
  isBrowsing: false,
};

const stored = { name: "", isWanted: false, isStale: false, isOpen: true, bytes: 0, error: "" };

export const listeners = {
  /** @type {(hasMoved: boolean) => void} */
  onChange: () => {},
  /** @type {(cause: string) => void} */
  onStoreFailure: () => {},
};

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Waits for its turn with the engine.
 * @template T
 * @param {() => Promise<T>} act
 */
export function inTurn(act) {
  const done = queue.then(act);
  queue = done.catch(() => {});
  return done;
}

/** @param {string[]} requests that leave the record alone */
export const ask = (...requests) => engine.ask(requests);

/**
 * Goes to another place in the tree.
 * @param {string} request
 */
export async function step(request) {
  const reply = await engine.ask([request]);
  engine.journal.push(request);
  return reply;
}

/**
 * Changes the tree.
 * @param {string} request
 * @param {Uint8Array} [data]
 */
export async function edit(request, data = new Uint8Array()) {
  const requests = [...dataLines(data), request];
  const reply = await engine.ask(requests);
  engine.journal = engine.journal.concat(requests);
  stored.isWanted = stored.isStale = true;
  if (reply.fields.result) stored.isOpen = reply.fields.result === "none";
  return reply;
}

/** @param {string[]} requests that replace the record */
async function replace(requests) {
  const reply = await engine.ask(requests);
  engine.journal = requests;
  beginAnother(reply.fields);
  return reply;
}

/** @param {Fields} shown */
function beginAnother(shown) {
  if (game.number++ > 0) nextSeed();
  game.isBrowsing = false;
  Object.assign(stored, {
    name: "",
    isWanted: false,
    isStale: true,
    isOpen: shown.result === "none",
  });
}

/** @param {string} keys the arguments of `new` */
export async function start(keys) {
  const { fields } = await replace([`new ${keys}`]);
  stored.isWanted = Boolean(fields.moves || fields.start);
}

/**
 * Returns the reader's notes.
 * @param {Uint8Array} bytes
 * @param {string} [keys] for `read`
 */
export async function open(bytes, keys = "") {
  const { fields, sentences } = await replace([...dataLines(bytes), `read ${keys}`]);
  const { opponent = "human", level = game.players.level, side = game.players.side } = fields;
  game.players = { opponent, level, side };
  game.isBrowsing = listOf((await ask("line")).fields.moves).length > listOf(fields.moves).length;
  stored.isWanted = true;
  return sentences;
}

/** @param {string} number of a game of the file that is open */
export async function openOther(number) {
  beginAnother((await step(`goto game=${number}`)).fields);
  game.players.opponent = "human";
}

/** @param {string} name of a stored game */
export async function resume(name) {
  const own = await claimGame(name);
  const bytes = await readGame(own);
  if (!bytes) throw new Refusal("that game has been taken up elsewhere; see the list under Games");
  await open(bytes);
  stored.name = own;
}

/** @param {string} keys for `write` */
export function write(keys) {
  const { opponent, level, side } = game.players;
  return ask(`write ${keys} opponent=${opponent} level=${level} side=${side}`);
}

/** The position at the end of the line's moves. It must be this caller's turn. */
export async function wholeLine() {
  const { fields } = await step(`goto ${listOf(game.line.moves).length}`);
  const end = (await ask("line")).fields.node;
  await step(`goto node=${game.line.node}`);
  return { position: new Position(fields), node: end };
}

async function readBack() {
  const position = await withFouls((await ask("show")).fields, (requests) => ask(...requests));
  const line = (await ask("line")).fields;
  const { nodes } = await ask(`tree most=${NODES_SHOWN}`);
  const header = (await ask("header")).fields;
  const comment = textOf((await ask("comment")).data);
  Object.assign(game, { position, line, nodes, header, comment, isReady: true });
  if (position.moves.length === listOf(line.moves).length) game.isBrowsing = false;
}

async function keep() {
  if (stored.isWanted && (stored.isStale || stored.bytes < QUICKLY_STORED_BYTES)) {
    // The other games of a file may have been edited too, and so are kept with it.
    const bytes = bytesOf((await write(game.isBrowsing ? "at=end" : "at=here")).data);
    stored.name ||= newName();
    await keepGame(stored.name, bytes, stored.isOpen);
    Object.assign(stored, { isStale: false, bytes: bytes.length });
  }
}

/** Whatever a search for this game depends on. */
const situation = () =>
  JSON.stringify([game.number, game.line.node, game.players, game.isBrowsing]);

/**
 * Does something to the game, in its turn. If that throws, the game is as it was.
 * @template T
 * @param {() => Promise<T>} act
 */
export function change(act) {
  return inTurn(async () => {
    const before = situation();
    const result = await act();
    await readBack();
    const hasMoved = situation() !== before;
    if (hasMoved) interrupt();
    await keep().catch(({ message }) => {
      if (!stored.error) listeners.onStoreFailure(message);
      stored.error = message;
    });
    remember("game", { name: stored.name, keys: game.position.keys, players: game.players });
    listeners.onChange(hasMoved);
    return result;
  });
}
