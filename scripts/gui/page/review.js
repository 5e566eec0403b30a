// The review of a line of play: the coach's remarks beside their positions, and a graph.
import { byId, svg } from "./dom.js";
import { game, inTurn, wholeLine } from "./game.js";
import { browse } from "./moves.js";
import { listOf } from "./position.js";
import { think, whileWaiting } from "./searches.js";
import { attempt, draw, tell } from "./stage.js";
import { interrupt } from "./thinker.js";

/** @typedef {import("./engine.js").Sentence} Sentence */

/**
 * @type {{number: number, node: string, start: string, moves: string[], grades: string[],
 *         chances: number[], sentences: Sentence[]} | undefined}
 */
let last;

/** The review, if the position on the board is one of those that it went through. */
function current() {
  const { position, number } = game;
  const review = last;
  const fits =
    review?.number === number &&
    review.start === (position.fields.start ?? "") &&
    position.moves.every((move, ply) => move === review.moves[ply]);
  return fits ? review : undefined;
}

/** @param {number} ply */
const visit = (ply) => browse(`goto node=${last?.node}`, `goto ${ply}`);

/** The plies that have a remark, with the one that mattered most first. */
function remarked() {
  const review = current();
  const plies = review?.sentences.map(({ ply }) => ply).filter((ply) => ply < review.moves.length);
  return [...new Set(plies)];
}

export const hasRemarks = () => remarked().length > 0;

export const remarksHere = () =>
  current()?.sentences.filter(({ ply }) => ply === game.position.moves.length) ?? [];

/**
 * The grade of a move of the line that is shown, or "".
 * @param {number} ply
 */
export function gradeOf(ply) {
  const review = current();
  const line = listOf(game.line.moves).slice(0, ply + 1);
  return review && line.every((move, at) => move === review.moves[at]) ? review.grades[ply] : "";
}

export function nextRemark() {
  const plies = remarked();
  return visit(plies[(plies.indexOf(game.position.moves.length) + 1) % plies.length]);
}

function callOff() {
  interrupt();
  think();
  draw();
}

export async function review() {
  const { number, players } = game;
  const { position, node } = await inTurn(wholeLine);
  const side = players.opponent === "computer" ? `side=${players.side}` : "";
  const wait = { status: "Going through the game.", label: "Stop", end: callOff };
  const { fields, sentences } = await whileWaiting(wait, (job) =>
    job.ask([position.request, `review ${position.words} ${side}`]),
  );
  const { moves } = position;
  const [grades, chances] = [listOf(fields.grades), listOf(fields.chances).map(Number)];
  // The sentences about one move stand together, so only the first need name it.
  sentences.forEach((sentence, at) => {
    if (sentence.ply === sentences[at - 1]?.ply)
      sentence.text = sentence.text.replace(/^Move \d+: /, "");
  });
  last = { number, node, start: position.fields.start ?? "", moves, grades, chances, sentences };
  await visit(sentences[0]?.ply ?? moves.length);
  if (!hasRemarks()) tell(sentences);
  think();
}

export function showGraph() {
  const review = current();
  const holder = byId("graph");
  holder.hidden = !review?.moves.length;
  if (!review || holder.hidden) return;
  const { chances, grades, moves } = review;
  const [width, height] = [320, 72];
  const x = (/** @type {number} */ ply) => 6 + ((width - 12) * ply) / moves.length;
  const y = (/** @type {number} */ ply) =>
    6 + ((height - 12) * (100 - chances[Math.max(ply - 1, 0)])) / 100;
  const curve = Array.from({ length: moves.length + 1 }, (_, ply) => `L${x(ply)} ${y(ply)}`).join(
    "",
  );
  const name = game.position.sideName("x");
  const label = `${name}'s chances after each move, in percent: ${chances.join(", ")}`;
  const graph = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    svg("path", { class: "area", d: `M${x(0)} ${height / 2}${curve}V${height / 2}z` }),
    svg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
    svg("path", { class: "curve", d: `M${curve.slice(1)}` }),
    svg("path", { class: "here", d: `M${x(game.position.moves.length)} 0V${height}` }),
    ...grades.flatMap((grade, ply) =>
      grade === "mistake" || grade === "blunder"
        ? [
            svg("circle", {
              class: grade,
              cx: x(ply),
              cy: y(ply),
              r: grade === "blunder" ? 4.5 : 3,
            }),
          ]
        : [],
    ),
  );
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    const share = ((width * (clientX - box.left)) / box.width - 6) / (width - 12);
    attempt(() => visit(Math.round(Math.min(Math.max(share, 0), 1) * moves.length)));
  };
  holder.replaceChildren(graph, `Above the middle, ${name} is ahead. Dots are mistakes.`);
}
