// Games that come in and go out: files, pasted text, links, pictures, and the stored games.
import { bridge } from "./config.js";
import { byId, dialog, field, html, setText } from "./dom.js";
import { Engine, Refusal, bytesOf, dataLines } from "./engine.js";
import { change, game, inTurn, open, resume, start, write } from "./game.js";
import { toPng } from "./picture.js";
import { Position } from "./position.js";
import { attempt, tell } from "./stage.js";
import { dateOf, listGames, readGame } from "./store.js";
import { toggleStudy } from "./study.js";

const GAMES_LISTED = 10;
const MOST_FILE_BYTES = 64 << 20;

/** @param {import("./engine.js").Sentence[]} sentences */
function say(sentences) {
  if (dialog("games").open)
    setText(byId("games-note"), sentences.map(({ text }) => text).join(" "));
  else tell(sentences);
}

/** @param {import("./engine.js").Sentence[]} notes */
function showOpened(notes) {
  dialog("games").close();
  const { header, nodes } = game;
  if (header.games !== "1" || header.x || nodes.some(({ line, comment }) => comment || !line))
    toggleStudy(true);
  tell(notes);
}

// ---- Opening

/** @param {string} hash the arguments of `new`, after "#" and joined by "&" */
export async function startLinked(hash) {
  const keys = new URLSearchParams(hash.slice(hash.indexOf("#") + 1));
  await start(Array.from(keys, ([key, value]) => `${key}=${value}`).join(" "));
  game.players.opponent = "human";
}

const assumedRule = () => field("assumed").value && `rule=${field("assumed").value}`;

/** @param {File | undefined} file */
function openFile(file) {
  return (
    file &&
    attempt(
      async () => {
        if (file.size > MOST_FILE_BYTES) throw new Refusal("the file is larger than 64 MB");
        const bytes = new Uint8Array(await file.arrayBuffer());
        showOpened(await change(() => open(bytes, assumedRule())));
      },
      `${file.name} cannot be opened`,
      say,
    )
  );
}

/**
 * Cell numbers mean nothing without a board, so they get the one that is shown.
 * @param {string} text
 */
function openText(text) {
  const isLink = /^\S*#\w+=\S*$/.test(text.trim());
  const board = /^[\d\s,]+$/.test(text) ? game.position.emptyKeys : assumedRule();
  return attempt(
    async () =>
      showOpened(
        await change(async () =>
          isLink
            ? startLinked(text.trim()).then(() => [])
            : open(new TextEncoder().encode(text), board),
        ),
      ),
    "That text cannot be opened",
    say,
  );
}

byId("file").onchange = () => {
  openFile(field("file").files?.[0]);
  field("file").value = "";
};

byId("open-text").onclick = () => openText(field("pasted").value);

document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
  if (!openFile(clipboardData.files[0])) openText(clipboardData.getData("text"));
});

document.addEventListener("dragover", (event) => event.preventDefault());

document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file && event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  if (!openFile(file)) openText(event.dataTransfer?.getData("text") ?? "");
});

// ---- Saving

/**
 * @param {Blob} content
 * @param {string} name
 */
function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function save() {
  const format = field("format").value;
  const assumed = format === "moves" ? game.position.emptyKeys : "";
  return attempt(
    async () => {
      const { data, sentences } = await inTurn(() =>
        write(`format=${format} at=${game.isBrowsing ? "end" : "here"} ${assumed}`),
      );
      download(new Blob([bytesOf(data)]), `game.${format === "moves" ? "txt" : format}`);
      say(sentences);
    },
    "The game cannot be saved so",
    say,
  );
}

byId("save").onclick = save;

byId("save-picture").onclick = () =>
  attempt(
    async () => {
      const png = await toPng(/** @type {SVGSVGElement} */ (byId("picture").firstElementChild));
      if (png) download(png, "board.png");
    },
    "There is no picture",
    say,
  );

byId("copy-link").onclick = () =>
  attempt(
    async () => {
      field("link").select();
      await navigator.clipboard.writeText(field("link").value);
      setText(byId("games-note"), "The link is copied.");
    },
    "The link must be copied by hand",
    say,
  );

// ---- Stored games

/** @param {import("./engine.js").Fields} fields of `read` */
function describe(fields) {
  const position = new Position(fields);
  const { size, result, opponent, level, side } = fields;
  const isPeople = opponent !== "computer";
  let outcome = result === "draw" ? "drawn" : "unfinished";
  if (result === "x" || result === "o") {
    const own = result === position.sideOf(side) ? "you won" : "you lost";
    outcome = isPeople ? `${position.sideName(result)} won` : own;
  }
  const count = position.moves.length;
  return [
    `${size}${fields.rule ? ` ${fields.rule}` : ""}`,
    isPeople ? "two people" : `level ${level}`,
    `${count} move${count === 1 ? "" : "s"}`,
    outcome,
  ].join(", ");
}

/**
 * @param {Engine} reader
 * @param {string} name
 */
async function rowFor(reader, name) {
  const text = await reader
    .ask([...dataLines((await readGame(name)) ?? new Uint8Array()), "read"])
    .then(
      ({ fields }) => describe(fields),
      ({ message }) => `It cannot be read: ${message}`,
    );
  const date = dateOf(name).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const button = html("button", {}, text, html("small", {}, date));
  button.onclick = () =>
    attempt(
      async () => {
        await change(() => resume(name));
        showOpened([]);
      },
      "That game cannot be opened",
      say,
    );
  return html("li", {}, button);
}

/** @param {number} most */
async function listStored(most) {
  const names = await listGames();
  const reader = new Engine();
  const rows = [];
  try {
    for (const name of names.slice(0, most)) rows.push(await rowFor(reader, name));
  } finally {
    reader.close();
  }
  byId("stored").replaceChildren(...rows);
  byId("none-stored").hidden = names.length > 0;
  byId("older").hidden = names.length <= most;
  byId("older").onclick = () =>
    attempt(() => listStored(4 * most), "The games cannot be listed", say);
}

export function openGames() {
  // The bridge's address is a secret, and of no use on another machine.
  const hash = `#${game.position.keys.join("&")}`;
  field("link").value = bridge ? `index.html${hash}` : new URL(hash, location.href).href;
  byId("link-note").hidden = !bridge;
  setText(byId("games-note"), "");
  byId("stored").replaceChildren();
  dialog("games").showModal();
  return attempt(() => listStored(GAMES_LISTED), "The games cannot be listed", say);
}
