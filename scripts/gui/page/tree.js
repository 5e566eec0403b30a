// The list of moves, with each variation set in below the move that it replaces.
import { byId, html } from "./dom.js";
import { game } from "./game.js";
import { browse } from "./moves.js";
import { gradeOf } from "./review.js";
import { attempt } from "./stage.js";

/** @typedef {import("./engine.js").Fields} Fields */

/** @type {Record<string, string>} */
const SIGNS = { mistake: "?", blunder: "??" };

/** @type {Record<string, string>} */
const KINDS = { setup: "set-up", choice: "choice", end: "end", none: "·", bad: "bad move" };

const list = byId("tree");

/**
 * @param {Fields} node
 * @param {number} ply its own move included
 */
function buttonFor(node, ply) {
  const { position, line, nodes } = game;
  const grade = node.side && node.line ? gradeOf(ply - 1) : "";
  const name = node === nodes[0] ? "Start" : (KINDS[node.move] ?? position.nameOf(node.move));
  const side = node.side && position.sideName(node.side);
  const count = side ? `${ply}. ${position.hasStones ? "" : `${side} `}` : "";
  const label = [
    count + name,
    position.hasStones && side,
    SIGNS[grade] && grade,
    node.comment && "has a comment",
    node.more && "goes on",
  ];
  const isHere = node.id === line.node;
  return html(
    "button",
    {
      class: [node.side, grade, node.comment && "commented"].filter(Boolean).join(" "),
      "data-node": node.id,
      "aria-label": label.filter(Boolean).join(", "),
      "aria-current": String(isHere),
      tabindex: isHere ? 0 : -1,
    },
    html("small", {}, count),
    name + (SIGNS[grade] ?? "") + (node.more ? " …" : ""),
  );
}

export function showTree() {
  const hadFocus = list.contains(document.activeElement);
  /** @type {Map<string, {holder: HTMLElement, ply: number, first?: Element}>} */
  const parents = new Map();
  list.replaceChildren();
  for (const node of game.nodes) {
    const parent = parents.get(node.parent) ?? { holder: list, ply: 0 };
    const ply = node.move === "setup" ? 0 : parent.ply + (node.side ? 1 : 0);
    const button = buttonFor(node, ply);
    let { holder } = parent;
    if (parent.first) {
      holder = html("div", { class: "variation" });
      parent.first.after(holder);
    }
    holder.append(button);
    parent.first = holder === parent.holder ? button : holder;
    parents.set(node.id, { holder, ply });
  }
  const here = list.querySelector('[aria-current="true"]');
  if (!(here instanceof HTMLElement)) return;
  list.scrollTop = here.offsetTop - list.clientHeight / 2;
  if (hadFocus) here.focus({ preventScroll: true });
}

/** @param {number} offset */
function toSibling(offset) {
  const here = game.nodes.find(({ id }) => id === game.line.node);
  const siblings = game.nodes.filter(({ parent }) => parent === here?.parent);
  const sibling = here && siblings[siblings.indexOf(here) + offset];
  return sibling && browse(`goto node=${sibling.id}`);
}

list.addEventListener("click", ({ target }) => {
  const node = /** @type {HTMLElement} */ (target).closest("button")?.dataset.node;
  if (node) attempt(() => browse(`goto node=${node}`), "That move cannot be shown");
});

list.addEventListener("keydown", (event) => {
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => browse("undo"),
    ArrowRight: () => browse("redo"),
    ArrowUp: () => toSibling(-1),
    ArrowDown: () => toSibling(1),
  };
  if (!keys[event.key] || event.altKey) return;
  event.preventDefault();
  attempt(keys[event.key], "That move cannot be shown");
});
