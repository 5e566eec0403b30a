// What is in the middle of the page: a line of status, the board, what the coach says, and the
// buttons. One scene at a time fills it: the game, an exercise or the editor.
import { board, focusBoard, showBoard } from "./board.js";
import { byId, html, setText } from "./dom.js";
import { Cancelled, Refusal, plainly } from "./engine.js";
import { interrupt } from "./thinker.js";

/** @typedef {import("./engine.js").Sentence} Sentence */
/** @typedef {() => unknown} Act */
/**
 * @typedef {{label: string, act: Act, isMain?: boolean, isOff?: boolean, isOn?: boolean}} Action
 */

/**
 * @typedef {object} View
 * @property {import("./position.js").Position} position
 * @property {string} status
 * @property {(Action | false)[]} actions
 * @property {import("./picture.js").Overlay} [overlay]
 * @property {Sentence[]} [sentences] for as long as nothing else has been said
 */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {() => View} view
 * @property {(cell: string) => unknown} onCell
 * @property {() => void} [onEnter]
 */

/** @type {Scene} */
let scene;
/** @type {Scene} */
let gameScene;
/** @type {Sentence[]} */
let told = [];
/** @type {Sentence[]} */
let listed = [];
/** @type {Sentence | undefined} */
let chosen;

/** @param {string} name */
export const isOnStage = (name) => scene?.name === name;

/** @param {Scene} next */
export function enter(next) {
  interrupt();
  scene = next;
  board.onCell = (cell) => attempt(() => scene.onCell(cell));
  told = [];
  document.body.dataset.scene = scene.name;
  board.wantsAim = scene.name !== "editor";
  scene.onEnter?.();
  draw();
}

/** @param {Scene} home */
export function setGameScene(home) {
  gameScene = home;
}

export function backToGame() {
  if (!isOnStage("game")) enter(gameScene);
}

/** @param {(Sentence | string)[]} sentences */
export function tell(sentences) {
  if (!scene) backToGame();
  told = sentences.map((sentence) => (typeof sentence === "string" ? plainly(sentence) : sentence));
  draw();
}

/**
 * Does what a person asked for, and says why if it cannot be done.
 * @param {Act} act
 * @param {string} [failing] what the cause is put after
 * @param {(sentences: Sentence[]) => void} [say]
 */
export async function attempt(act, failing = "That cannot be done", say = tell) {
  try {
    await act();
  } catch (error) {
    if (error instanceof Cancelled) return;
    const { message } = /** @type {Error} */ (error);
    const sentences = error instanceof Refusal ? error.sentences : [];
    say(sentences.length > 0 ? sentences : [plainly(`${failing}: ${message}.`)]);
    if (!(error instanceof Refusal)) console.error(error);
  }
}

/** @param {Sentence} sentence */
const drawsAnything = ({ wrong, steps, cells }) =>
  Boolean(wrong) || steps.length + cells.length > 0;

/** @param {Sentence[]} sentences */
function listSentences(sentences) {
  if (sentences.length !== listed.length || sentences.some((one, at) => one !== listed[at])) {
    listed = sentences;
    const drawn = sentences.filter(drawsAnything);
    chosen = drawn.find(({ wrong, steps }) => wrong && steps.length > 0) ?? drawn[0];
    byId("told").replaceChildren(
      ...sentences.map((sentence) => {
        if (drawn.length < 2 || !drawsAnything(sentence)) return html("p", {}, sentence.text);
        const button = html("button", {}, sentence.text);
        button.onclick =
          button.onfocus =
          button.onmousemove =
            () => {
              if (chosen === sentence) return;
              chosen = sentence;
              draw();
            };
        return button;
      }),
    );
  }
  Array.from(byId("told").children).forEach((child, at) => {
    if (child.tagName === "BUTTON")
      child.setAttribute("aria-pressed", String(listed[at] === chosen));
  });
}

/**
 * A button that stays keeps its element, and so the focus.
 * @param {Action[]} actions
 */
function listActions(actions) {
  const row = byId("actions");
  const hadFocus = row.contains(document.activeElement);
  for (const button of row.querySelectorAll("button")) {
    if (!actions.some(({ label }) => label === button.textContent)) button.remove();
  }
  actions.forEach(({ label, act, isMain = false, isOff = false, isOn }, index) => {
    const button =
      Array.from(row.querySelectorAll("button")).find((old) => old.textContent === label) ??
      html("button", {}, label);
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    button.className = isMain ? "main" : "";
    button.setAttribute("aria-disabled", String(isOff));
    if (isOn !== undefined) button.setAttribute("aria-pressed", String(isOn));
    button.onclick = () => isOff || attempt(act);
  });
  if (hadFocus && !row.contains(document.activeElement)) focusBoard();
}

export function draw() {
  const { position, status, actions, overlay, sentences = [] } = scene.view();
  setText(byId("status"), status);
  listSentences(told.length > 0 ? told : sentences);
  listActions(actions.filter((action) => action !== false));
  // Moves from an earlier position mean nothing on this one, though its lines are still there.
  const sentence =
    chosen?.ply === position.moves.length || !chosen ? chosen : { ...chosen, wrong: "", steps: [] };
  showBoard(position, { ...overlay, sentence });
}
