// The running score, which counts each game once, by its first ending.
import { byId, setText } from "./dom.js";
import { game } from "./game.js";
import { remember } from "./store.js";

const STREAK = 3;
const LADDERS = [
  ["random", "easy", "medium", "hard", "best"],
  ["random", ..."123456789", "best"],
];

/** @type {Record<string, number>} */
const counts = remember("score") ?? {};
let scoredGame = 0;
let streak = { level: "", hasWon: false, length: 0 };

export function showScore() {
  const { position, players } = game;
  const columns =
    players.opponent === "computer"
      ? { you: "You", computer: "Computer", tie: "Ties" }
      : { x: position.sideName("x"), o: position.sideName("o"), draw: "Draws" };
  const hasAny = Object.keys(columns).some((key) => counts[key]);
  const parts = Object.entries(columns).map(([key, name]) => `${name} ${counts[key] ?? 0}`);
  setText(byId("score"), hasAny ? parts.join(" · ") : "");
}

/** @param {string} result of a game that was just played to its end */
export function scoreGame(result) {
  const { position, players, number } = game;
  if (scoredGame === number) return;
  scoredGame = number;
  let key = result;
  if (players.opponent === "computer") {
    const hasWon = result === position.sideOf(players.side);
    key = result === "draw" ? "tie" : hasWon ? "you" : "computer";
    const goesOn = streak.level === players.level && streak.hasWon === hasWon;
    if (key !== "tie")
      streak = { level: players.level, hasWon, length: goesOn ? streak.length + 1 : 1 };
  }
  counts[key] = (counts[key] ?? 0) + 1;
  remember("score", counts);
}

/** After a few wins or losses in a row, the level to try next; otherwise "". */
export function nextLevel() {
  const { opponent, level } = game.players;
  const ladder = LADDERS.find((levels) => levels.includes(level)) ?? [];
  const isDue = opponent === "computer" && streak.level === level && streak.length >= STREAK;
  return (isDue && ladder[ladder.indexOf(level) + (streak.hasWon ? 1 : -1)]) || "";
}
