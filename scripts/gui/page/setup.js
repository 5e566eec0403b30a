// The dialog that chooses the board, the rule and the opponent.
import { byId, dialog, field, setText } from "./dom.js";
import { ask, change, game, inTurn, start } from "./game.js";
import { Position, FIRST_BOARD } from "./position.js";
import { settings } from "./searches.js";
import { attempt } from "./stage.js";
import { remember } from "./store.js";

const BOARD_FIELDS = ["width", "height", "k", "rule"];

const boardChosen = () => BOARD_FIELDS.map((id) => field(id).value).join(" ");

function refresh() {
  const presets = byId("presets").querySelectorAll("button");
  for (const button of presets)
    button.setAttribute("aria-pressed", String(button.value === boardChosen()));
  const [width, height] = ["width", "height"].map((id) => Math.min(Number(field(id).value), 99));
  const like = new Position({
    ...FIRST_BOARD,
    size: `${width}x${height}`,
    board: ".".repeat(Math.max(width * height, 0)),
  });
  for (const option of dialog("setup").querySelectorAll("option")) {
    if (option.value === "x" || option.value === "o") option.text = like.sideName(option.value);
  }
  byId("computer").hidden = field("opponent").value === "human";
}

export async function openSetup() {
  const { position, players } = game;
  const { k, first, opening = "free" } = position.fields;
  const rule = position.rule === "unknown" ? "freestyle" : position.rule;
  const values = {
    ...players,
    side: position.sideOf(players.side),
    width: position.width,
    height: position.height,
    k,
    rule,
    first,
    opening,
    seconds: settings.seconds || "",
  };
  for (const [id, value] of Object.entries(values)) field(id).value = String(value);
  byId("keep-game").hidden = position.moves.length === 0 && !position.fields.start;
  setText(byId("setup-fault"), "");
  refresh();
  dialog("setup").showModal();
}

export async function openHelp() {
  dialog("help").showModal();
  const names = game.position.hasStones ? "stones" : "marks";
  const { sentences } = await inTurn(() => ask(`rules names=${names}`));
  setText(byId("rules"), sentences.map(({ text }) => text).join(" "));
}

/** @param {boolean} startsAnew */
async function apply(startsAnew) {
  const value = (/** @type {string} */ id) => field(id).value;
  const opening = value("opening") === "swap2" ? "opening=swap2" : "";
  await change(async () => {
    if (startsAnew) {
      await start(
        `size=${value("width")}x${value("height")} ${value("k") && `k=${value("k")}`} ` +
          `rule=${value("rule")} first=${value("first")} ${opening}`,
      );
    }
    const side = startsAnew ? value("side") : game.position.sideOf(value("side"));
    game.players = { opponent: value("opponent"), level: value("level"), side };
    settings.seconds = Number(value("seconds"));
    remember("seconds", settings.seconds);
  });
  dialog("setup").close();
}

for (const button of byId("presets").querySelectorAll("button")) {
  button.onclick = () => {
    button.value.split(" ").forEach((value, index) => (field(BOARD_FIELDS[index]).value = value));
    refresh();
  };
}

for (const id of ["width", "height"]) byId(id).oninput = () => (field("k").value = "");

byId("setup-form").oninput = refresh;

byId("setup-form").onsubmit = (event) => {
  event.preventDefault();
  attempt(
    () => apply(event.submitter?.id !== "keep-game"),
    "That game cannot be played",
    ([{ text }]) => setText(byId("setup-fault"), text),
  );
};
