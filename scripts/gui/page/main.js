// Opens the first game, and connects the page's buttons and keys.
import { board } from "./board.js";
import { bridge } from "./config.js";
import { byId, field } from "./dom.js";
import { practise, setPuzzle } from "./exercise.js";
import { openGames, save, startLinked } from "./files.js";
import { earlyMoves } from "./first.js";
import { ask, change, game, open, resume, start } from "./game.js";
import { act, browse, playOn, redo, undo } from "./moves.js";
import { playAgain, reviewOrGoOn } from "./play.js";
import { Position } from "./position.js";
import { awaited, hint, settings } from "./searches.js";
import { openHelp, openSetup } from "./setup.js";
import { attempt, backToGame, isOnStage, tell } from "./stage.js";
import { remember } from "./store.js";
import { flip, toggleStudy } from "./study.js";

/** @typedef {import("./engine.js").Sentence} Sentence */

// ---- The first game

/**
 * @param {import("./config.js").Bridge} flags
 * @returns {Promise<Sentence[]>}
 */
async function openAsFlagged(flags) {
  /** @type {Sentence[]} */
  let notes = [];
  if (flags.loads) {
    const bytes = new Uint8Array(await (await fetch("load")).arrayBuffer());
    notes = await open(bytes, flags.rule && `rule=${flags.rule}`);
  } else {
    await start(flags.game);
    // Among stones, Black starts.
    if (flags.mayTurn && new Position((await ask("show")).fields).hasStones) {
      await start(flags.game.replace("first=o", "first=x"));
      game.players.side = "o";
    }
  }
  if (flags.computer) game.players.opponent = "computer";
  game.players.level = flags.level || game.players.level;
  settings.seconds = remember("seconds", flags.seconds) ?? flags.seconds;
  return notes;
}

/** @param {{name: string, keys: string[], players: typeof game.players}} shown before a reload */
async function openAgain({ name, keys, players }) {
  try {
    await (name ? resume(name) : start(keys.join(" ")));
  } catch {
    await start(keys.join(" ")); // the line that was on the board, if the stored tree is gone
  }
  game.players = players;
}

/** The address loses the link, or a reload would go back to it. */
function openLink() {
  const { hash } = location;
  history.replaceState(null, "", location.pathname + location.search);
  return attempt(() => change(() => startLinked(hash)), "The link cannot be opened");
}

/** Plays those that are waiting, as far as the game allows. */
async function playEarlyMoves(from = 0) {
  let count = from;
  for (; count < earlyMoves.length; count++) {
    if ((await ask("show")).fields.result === "none") await act(`move ${earlyMoves[count]}`);
  }
  return count;
}

async function begin() {
  const before = remember("game");
  const hasLink = location.hash.length > 1;
  const isPlain =
    !before && (!bridge || (!bridge.loads && !bridge.computer && bridge.game === "first=x"));
  await attempt(async () => {
    let played = 0;
    const notes = await change(async () => {
      const notes = await (before ? openAgain(before) : bridge ? openAsFlagged(bridge) : start(""));
      if (isPlain) played = await playEarlyMoves();
      return notes;
    });
    if (isPlain && played < earlyMoves.length) await change(() => playEarlyMoves(played));
    if (notes) tell(notes);
  }, "The game cannot be opened");
  if (hasLink) await openLink();
  // It comes last, so that its downloads do not hold up the engine's.
  if (!bridge) await navigator.serviceWorker?.register("offline.js").catch(() => {});
}

addEventListener("hashchange", () => location.hash.length > 1 && openLink());

// ---- Buttons and keys

/** @param {() => unknown} wanted */
const whenReady = (wanted) => () => game.isReady && attempt(wanted);

byId("open-setup").onclick = whenReady(openSetup);
byId("open-games").onclick = whenReady(openGames);
byId("open-help").onclick = whenReady(openHelp);
byId("open-puzzle").onclick = whenReady(() => setPuzzle());
byId("open-practice").onclick = whenReady(practise);
byId("open-study").onclick = whenReady(() => {
  toggleStudy(isOnStage("game") ? undefined : true);
  backToGame();
});
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  n: playAgain,
  u: undo,
  d: redo,
  h: () => hint(),
  r: reviewOrGoOn,
  p: playOn,
  l: openGames,
  m: () => awaited()?.end(),
  escape: () => awaited()?.end(),
  s: () => toggleStudy(),
  "?": openHelp,
  a: () => flip("analyses"),
  v: () => flip("values"),
  "#": () => flip("numbers"),
  pageup: () => browse("undo"),
  pagedown: () => browse("redo"),
  home: () => browse("goto 0"),
  end: () => browse("goto end"),
  "^z": undo,
  "^y": redo,
  "^s": save,
  "^o": () => field("file").click(),
};

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey } = event;
  const isTyping =
    target instanceof Element && target.closest("textarea, select, input:not([type=checkbox])");
  if (isTyping || altKey || document.querySelector("dialog[open]")) return;
  const key = (ctrlKey || metaKey ? "^" : "") + event.key.toLowerCase();
  if (/^[1-9]$/.test(key) && byId("grid").querySelectorAll("[data-cell]").length === 9) {
    board.onCell(key);
  } else if (isOnStage("game") && Object.hasOwn(KEYS, key)) {
    whenReady(KEYS[key])();
  } else {
    return;
  }
  event.preventDefault();
});

begin();
