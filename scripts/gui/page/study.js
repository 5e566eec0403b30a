// The panel beside the board: stepping, analysis, the tree, the comment and the record's header.
import { byId, field, html, setText } from "./dom.js";
import { textOf } from "./engine.js";
import { change, edit, game, openOther } from "./game.js";
import { browse, play } from "./moves.js";
import { listOf } from "./position.js";
import { showGraph } from "./review.js";
import { found, listeners, settings, think } from "./searches.js";
import { attempt, draw, isOnStage } from "./stage.js";
import { showTree } from "./tree.js";

const TYPING_PAUSE_MS = 300;

/** @type {Record<string, string>} */
const VALUE_LETTERS = { win: "W", draw: "D", loss: "L" };

const panel = byId("study");
const comment = field("comment");
let commented = { number: 0, node: "" }; // whose comment is in the field
let typing = 0;

export const isStudying = () => !panel.hidden;

export function toggleStudy(isOpen = panel.hidden) {
  panel.hidden = !isOpen;
  byId("open-study").setAttribute("aria-expanded", String(isOpen));
  applySwitches();
  showStudy();
}

/** What the panel draws on the board. @returns {import("./picture.js").Overlay} */
export function studyOverlay() {
  const labels = new Map();
  if (settings.analyses) {
    listOf(found.ranking?.fields.moves).forEach((cell, index) =>
      labels.set(cell, { text: String(index + 1), kind: index === 0 ? "best" : "next best" }),
    );
  }
  // Where most moves lose, the others are the ones to see.
  const losses = found.values.filter(([, value]) => value === "loss").length;
  const hidesLosses = game.position.hasStones && 2 * losses > found.values.length;
  for (const [cell, value] of settings.showsValues ? found.values : []) {
    if (value === (hidesLosses ? "loss" : "unknown")) continue;
    labels.set(cell, { text: VALUE_LETTERS[value] ?? "?", kind: value });
  }
  labels.delete("pass");
  return { labels, hasNumbers: isStudying() && field("numbers").checked };
}

function showFindings() {
  const { position } = game;
  const ranking = settings.analyses ? found.ranking : undefined;
  const [outlook, ...lines] = ranking?.sentences ?? [];
  byId("bar").hidden = !settings.analyses;
  byId("bar").className = position.hasStones ? "stones" : "";
  if (ranking) byId("bar").style.setProperty("--share", `${ranking.fields.chances}%`);
  setText(byId("outlook"), outlook?.text ?? "");
  const buttons = byId("lines").querySelectorAll("button");
  buttons.forEach((button, index) => {
    button.hidden = !lines[index];
    button.textContent = lines[index]?.text ?? "";
    button.onclick = () => attempt(() => play(listOf(ranking?.fields.moves)[index]));
  });
  const count = (/** @type {string} */ kind) =>
    found.values.filter(([, value]) => value === kind).length;
  setText(
    byId("proved"),
    settings.showsValues && found.values.length > 0
      ? `Moves for ${position.sideName(position.turn)}: ${count("win")} win, ` +
          `${count("draw")} draw, ${count("loss")} lose, ${count("unknown")} not proved.`
      : "",
  );
}

function showHeader() {
  const { header, position } = game;
  const text = (/** @type {string} */ key) => textOf([header[key] ?? ""]);
  const players = ["x", "o"]
    .filter(text)
    .map((side) => `${position.sideName(side)}: ${text(side)}`);
  const parts = [...players, ...["name", "event", "date"].map(text)].filter(Boolean);
  byId("header").replaceChildren(...parts.map((part) => html("bdi", {}, part)));
  byId("other-game").hidden = !(Number(header.games) > 1);
  Object.assign(field("game-number"), { max: header.games, value: header.game });
  setText(byId("game-count"), `of ${header.games}`);
}

export function showStudy() {
  if (!isStudying() || !game.isReady) return;
  showHeader();
  showGraph();
  showTree();
  showFindings();
  if (commented.number !== game.number || commented.node !== game.line.node) {
    comment.value = game.comment;
    commented = { number: game.number, node: game.line.node };
  }
  field("promote").disabled = game.line.main === "yes";
  field("delete").disabled = game.line.node === game.nodes[0].id;
}

function applySwitches() {
  settings.analyses = isStudying() && field("analyses").checked;
  settings.showsValues = isStudying() && field("values").checked;
  showFindings();
  draw();
  think();
}

/** @param {string} id of a check box */
export function flip(id) {
  field(id).checked = !isStudying() || !field(id).checked;
  toggleStudy(true);
}

function keepComment() {
  if (!typing) return;
  clearTimeout(typing);
  typing = 0;
  const [{ number, node }, bytes] = [commented, new TextEncoder().encode(comment.value)];
  attempt(
    () =>
      change(async () => number === game.number && edit(`comment node=${node} from=data`, bytes)),
    "The comment cannot be kept",
  );
}

comment.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(keepComment, TYPING_PAUSE_MS);
};
comment.onblur = keepComment;

for (const id of ["analyses", "values", "numbers"]) byId(id).onchange = applySwitches;

for (const button of byId("stepping").querySelectorAll("button")) {
  button.onclick = () => attempt(() => browse(button.value), "That move cannot be shown");
}

byId("promote").onclick = () => attempt(() => change(() => edit("promote")));

byId("delete").onclick = () =>
  confirm("Delete this move and all that follows it?") &&
  attempt(() =>
    change(async () => {
      await edit("delete");
      game.isBrowsing = true;
    }),
  );

byId("game-number").onchange = () =>
  attempt(() => change(() => openOther(field("game-number").value)), "That game cannot be opened");

listeners.onFinding = () => {
  showFindings();
  if (isOnStage("game")) draw();
};
