// The scene of the game itself: whose turn it is, and what can be done about it.
import { byId } from "./dom.js";
import { editPosition } from "./editor.js";
import { plainly } from "./engine.js";
import { practise, setPuzzle } from "./exercise.js";
import { change, game, inTurn, listeners, resume, start } from "./game.js";
import { act, hasLaterMoves, isComputers, play, playOn, redo, resign, undo } from "./moves.js";
import { other } from "./position.js";
import { hasRemarks, nextRemark, remarksHere, review } from "./review.js";
import { nextLevel, showScore } from "./score.js";
import { awaited, forgetFindings, hint, think } from "./searches.js";
import { attempt, backToGame, draw, setGameScene, tell } from "./stage.js";
import { findUnfinished } from "./store.js";
import { isStudying, showStudy, studyOverlay, toggleStudy } from "./study.js";

/** @typedef {import("./position.js").Position} Position */

const FIRST_CHOICE_PLY = 3;

/** @type {Record<string, string>} */
const ENDINGS = {
  resignation: "resigned",
  time: "ran out of time",
  foul: "played a foul",
  forfeit: "forfeited",
};

let unfinished = ""; // the name of a stored game to offer
let comment = plainly("");

/** @param {Position} position */
function resultOf(position) {
  const { result, end } = position.fields;
  if (result === "draw") return "It's a draw!";
  const cause = ENDINGS[end] ? `${position.sideName(other(result))} ${ENDINGS[end]}. ` : "";
  if (game.players.opponent === "human") return `${cause}${position.sideName(result)} wins!`;
  return (
    cause + (result === position.sideOf(game.players.side) ? "You win!" : "The computer wins.")
  );
}

/** @param {Position} position */
function turnOf(position) {
  const side = position.sideName(position.turn);
  const isPeople = game.players.opponent === "human";
  const player = position.seat === position.fields.first ? "First player" : "Second player";
  if (isComputers(position)) return `${side} to move; the computer waits.`;
  if (position.task === "place")
    return `${isPeople ? `${player}: p` : "P"}lace ${side}, for a fair start.`;
  if (position.task === "choose")
    return `${isPeople ? `${player}: c` : "C"}hoose a side. ${side} moves next.`;
  if (isPeople) return `${side} to move`;
  const last = position.moves.at(-1);
  return `${last ? `The computer played ${position.nameOf(last)}. ` : ""}Your move, as ${side}.`;
}

/** @param {Partial<typeof game.players>} [players] what is to change about them */
export function playAgain(players = {}) {
  const { fields, emptyKeys } = game.position;
  return change(async () => {
    await start(`${emptyKeys} first=${fields.first} ${fields.opening ? "opening=swap2" : ""}`);
    Object.assign(game.players, players);
  });
}

export async function reviewOrGoOn() {
  if (hasRemarks() && remarksHere().length > 0) return nextRemark();
  await review();
  return toggleStudy(true);
}

/** @returns {import("./stage.js").View["actions"]} */
function choices() {
  const { position } = game;
  const choose = (/** @type {string} */ choice) => () => change(() => act(`choose ${choice}`));
  return [
    ...["x", "o"].map((side) => ({
      label: `Take ${position.sideName(side)}`,
      act: choose(side),
      isMain: true,
    })),
    position.moves.length === FIRST_CHOICE_PLY && {
      label: "Add two",
      act: choose("add"),
      isMain: true,
    },
  ];
}

/** @returns {import("./stage.js").View["actions"]} */
function actions() {
  const { position, players, isBrowsing, line } = game;
  const wait = awaited();
  const isFresh = position.moves.length === 0 && !position.isOver && !hasLaterMoves();
  const isRemarked = hasRemarks() && remarksHere().length > 0;
  const isDone = position.isOver || isRemarked;
  const level = position.isOver ? nextLevel() : "";
  const faceComputer = () =>
    change(async () => Object.assign(players, { opponent: "computer", side: position.seat }));
  return [
    ...(position.task === "choose" && !isComputers(position) ? choices() : []),
    isRemarked && { label: "Next remark", act: nextRemark, isMain: true },
    position.isOver && { label: "Play again", act: playAgain, isMain: true },
    Boolean(level) && { label: `Try level ${level}`, act: () => playAgain({ level }) },
    isFresh &&
      Boolean(unfinished) && {
        label: "Resume last game",
        act: () => change(() => resume(unfinished)),
        isMain: true,
      },
    isFresh && players.opponent === "human" && { label: "Play the computer", act: faceComputer },
    isComputers(position) && !wait && { label: "Play on", act: isBrowsing ? playOn : think },
    !isFresh && { label: "Undo", act: undo, isOff: line.node === game.nodes[0]?.id },
    hasLaterMoves() && !isRemarked && { label: "Redo", act: redo },
    !isDone &&
      !wait && { label: "Hint", act: () => hint(), isOff: isComputers(position) && !isBrowsing },
    wait !== undefined && { label: wait.label, act: wait.end },
    !isDone && !isFresh && { label: "Resign", act: resign },
    !isDone && isStudying() && { label: "Pass", act: () => play("pass") },
    !isFresh &&
      !isRemarked &&
      (position.isOver || isStudying()) && { label: "Review", act: reviewOrGoOn },
    isDone && { label: "Practise", act: practise },
    position.isOver && { label: "Puzzle", act: () => setPuzzle() },
  ];
}

/** @type {import("./stage.js").Scene} */
const scene = {
  name: "game",
  view() {
    const { position } = game;
    const remarks = remarksHere();
    if (comment.text !== game.comment) comment = plainly(game.comment);
    return {
      position,
      status: awaited()?.status ?? (position.isOver ? resultOf(position) : turnOf(position)),
      actions: actions(),
      overlay: studyOverlay(),
      sentences: remarks.length === 0 && comment.text && !isStudying() ? [comment] : remarks,
    };
  },
  onCell: play,
  onEnter: think,
};

setGameScene(scene);

async function offerUnfinished() {
  unfinished = await findUnfinished().catch(() => "");
  draw();
}

let storeWarning = "";
let shownGame = 0;

listeners.onStoreFailure = (cause) => {
  storeWarning = `Games cannot be stored (${cause}). Save under Games keeps one.`;
};

listeners.onChange = (hasMoved) => {
  if (hasMoved) {
    forgetFindings();
    backToGame();
  }
  if (shownGame !== game.number) {
    shownGame = game.number;
    unfinished = "";
    inTurn(offerUnfinished);
  }
  if (hasMoved || storeWarning) tell(storeWarning ? [storeWarning] : []);
  storeWarning = "";
  showScore();
  showStudy();
  if (hasMoved) think();
  draw();
};

byId("edit").onclick = () => attempt(() => editPosition());
byId("try").onclick = () => attempt(() => setPuzzle(0));
