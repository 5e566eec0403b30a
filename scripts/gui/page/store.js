// The games that keep themselves, and the deck for practice. Under ttt-gui they are the terminal's
// own files; otherwise the browser keeps files of the same names. A game's name tells when it was
// last taken up, and is made by one tab, so no two ever write the same one.
import { bridge } from "./config.js";

const MARKER = "unfinished"; // holds the name of that game

/**
 * @typedef {object} Folder
 * @property {(path: string) => Promise<Uint8Array | undefined>} read
 * @property {(path: string, bytes: Uint8Array<ArrayBuffer>) => Promise<unknown>} write
 * @property {(path: string) => Promise<unknown>} remove
 * @property {(from: string, to: string) => Promise<unknown>} rename
 * @property {() => Promise<string[]>} games the paths of them all
 */

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function call(path, options) {
  const response = await fetch(`state/${path}`, options);
  if (response.status === 204) return undefined; // there is no such file
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
}

/** @type {Folder} */
const disk = {
  read: (path) => call(path),
  write: (path, body) => call(path, { method: "PUT", body }),
  remove: (path) => call(path, { method: "DELETE" }),
  rename: (from, to) => call(to, { method: "POST", body: from }),
  games: async () =>
    new TextDecoder()
      .decode(await call("games"))
      .split("\n")
      .filter(Boolean),
};

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * Resolves once the transaction is on disk.
 * @template T
 * @param {(files: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
async function transact(act) {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("ttt");
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await opened).transaction("files", "readwrite");
  const request = act(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {Folder} */
const browser = {
  read: (path) => transact((files) => files.get(path)),
  write: (path, bytes) => transact((files) => files.put(bytes, path)),
  remove: (path) => transact((files) => files.delete(path)),
  rename: (from, to) =>
    transact((files) => {
      const request = files.get(from);
      request.onsuccess = () => {
        if (!request.result) return;
        files.put(request.result, to);
        files.delete(from);
      };
      return request;
    }),
  games: async () =>
    (await transact((files) => files.getAllKeys()))
      .map(String)
      .filter((path) => path.startsWith("games/")),
};

const folder = bridge ? disk : browser;

/** As the terminal names them, with a random number where it has its process id. */
export function newName() {
  const [date, time] = new Date().toISOString().replace(/[-:Z]/g, "").split("T");
  return `${date}-${time}000-${crypto.getRandomValues(new Uint32Array(1))[0]}.ttt`;
}

/** @param {string} name */
export function dateOf(name) {
  return new Date(name.replace(/^(....)(..)(..)-(..)(..)(..).*/, "$1-$2-$3T$4:$5:$6Z"));
}

/** Newest first. */
export async function listGames() {
  return (await folder.games())
    .map((path) => path.slice("games/".length))
    .sort()
    .reverse();
}

/** @param {string} name */
export const readGame = (name) => folder.read(`games/${name}`);

/** The game that was last left unfinished, or "". */
export async function findUnfinished() {
  return new TextDecoder().decode(await folder.read(MARKER));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {boolean} isUnfinished
 */
export async function keepGame(name, bytes, isUnfinished) {
  await folder.write(`games/${name}`, bytes);
  const isMarked = (await findUnfinished()) === name;
  if (isUnfinished && !isMarked) await folder.write(MARKER, new TextEncoder().encode(name));
  if (!isUnfinished && isMarked) await folder.remove(MARKER);
}

/**
 * Takes a game for this tab's own. Whoever else is playing it goes on under the old name.
 * @param {string} name
 */
export async function claimGame(name) {
  const own = newName();
  await folder.rename(`games/${name}`, `games/${own}`);
  return own;
}

export const readDeck = async () => (await folder.read("practice")) ?? new Uint8Array();

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const keepDeck = (bytes) => folder.write("practice", bytes);

/**
 * What a tab knows again after a reload. A browser may allow no such storage.
 * @param {string} key
 * @param {unknown} [value] to keep
 * @returns {any}
 */
export function remember(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`ttt-${key}`, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(`ttt-${key}`) ?? "null");
  } catch {
    return null;
  }
}
