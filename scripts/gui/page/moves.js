// Playing the game and stepping through it: what a person, the computer and the rules may do next.
import { Refusal } from "./engine.js";
import { ask, change, edit, game, step } from "./game.js";
import { listOf, withFouls } from "./position.js";
import { scoreGame } from "./score.js";

/** @param {import("./position.js").Position} position */
export function isComputers(position) {
  return (
    game.players.opponent === "computer" && !position.isOver && position.seat !== game.players.side
  );
}

/**
 * Makes a move, a choice of swap2 or a resignation. It must be this caller's turn with the game.
 * @param {string} request
 */
export async function act(request) {
  const { result } = (await edit(request)).fields;
  game.isBrowsing = false;
  if (result !== "none") scoreGame(result);
}

/**
 * A person's move. One that comes while the computer thinks is dropped.
 * @param {string} cell
 */
export function play(cell) {
  return change(async () => {
    const { position } = game;
    if (
      position.isOver ||
      position.task === "choose" ||
      (isComputers(position) && !game.isBrowsing)
    )
      return;
    if (position.forbidden.includes(cell)) await ask(`explain ${cell} ${position.words}`);
    if (cell === "pass" || position.at(cell) === ".") await act(`move ${cell}`);
  });
}

export function resign() {
  const { position, players } = game;
  const side = players.opponent === "computer" ? position.sideOf(players.side) : position.turn;
  return change(() => act(`resign ${side}`));
}

/**
 * Returns false at either end of the line.
 * @param {"undo" | "redo"} request
 */
async function tryStep(request) {
  try {
    await step(request);
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.code === `nothing-to-${request}`) return false;
    throw error;
  }
}

async function isPersonsTurn() {
  const position = await withFouls((await ask("show")).fields, (requests) => ask(...requests));
  return !isComputers(position) && !position.mustPass;
}

/** Goes back to a person's last turn, if there is one. */
export function undo() {
  return change(async () => {
    while (await tryStep("undo")) if (await isPersonsTurn()) return;
    await step(`goto node=${game.line.node}`);
  });
}

export function redo() {
  return change(async () => {
    while (await tryStep("redo")) if (await isPersonsTurn()) return;
  });
}

/**
 * Goes somewhere to look, where the computer waits.
 * @param {string[]} requests
 */
export function browse(...requests) {
  return change(async () => {
    for (const request of requests) {
      await (request === "undo" || request === "redo" ? tryStep(request) : step(request));
    }
    game.isBrowsing = true;
  });
}

export function playOn() {
  return change(async () => {
    game.isBrowsing = false;
  });
}

export const hasLaterMoves = () => listOf(game.line.moves).length > game.position.moves.length;
