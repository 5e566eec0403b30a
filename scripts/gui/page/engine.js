// A client for the engine's protocol, which replaces an engine that fails and asks again.
import { openChannel } from "./channel.js";
import { listOf } from "./position.js";

const RESTARTS = 3;
const SILENCE_MS = 30000; // a search reports several times a second
const DATA_LINE_BYTES = 4096;
const MOST_DATA_BYTES = 64 << 20;

/** @typedef {Record<string, string>} Fields */

/**
 * @typedef {object} Sentence One of the coach's, with the cells that it speaks of.
 * @property {string} text
 * @property {number} ply after so many moves stands its position; -1 for none
 * @property {string} wrong a move that it finds fault with, or ""
 * @property {string[]} steps
 * @property {string[]} cells
 */

/** @typedef {{fields: Fields, data: string[], sentences: Sentence[], nodes: Fields[]}} Reply */

/** Something cannot be done, for a reason that a person should read. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [code] the engine's
   * @param {Sentence[]} [sentences]
   */
  constructor(message, code = "", sentences = []) {
    super(message);
    this.code = code;
    this.sentences = sentences;
  }
}

/** The engine was closed while it worked, so its answer is no longer wanted. */
export class Cancelled extends Error {}

class Failure extends Error {}

/** @param {string[]} words */
const fieldsOf = (words) => Object.fromEntries(words.map((word) => word.split(/=(.*)/)));

/** @returns {Reply} */
const emptyReply = () => ({ fields: {}, data: [], sentences: [], nodes: [] });

const ENCODED = Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte);
  return /[!-$&-<>-~]/.test(letter) ? letter : `%${byte.toString(16).padStart(2, "0")}`;
});

/**
 * The requests that bring these bytes to the next one.
 * @param {Uint8Array} bytes
 */
export function dataLines(bytes) {
  if (bytes.length > MOST_DATA_BYTES) throw new Refusal("the file is larger than 64 MB");
  const lines = [];
  for (let start = 0; start < bytes.length; start += DATA_LINE_BYTES) {
    const piece = bytes.subarray(start, start + DATA_LINE_BYTES);
    lines.push(`data ${Array.from(piece, (byte) => ENCODED[byte]).join("")}`);
  }
  return lines;
}

/** @param {string[]} pieces percent-encoded */
export function bytesOf(pieces) {
  const text = pieces.join("");
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at += text[at] === "%" ? 3 : 1) {
    bytes[length++] =
      text[at] === "%" ? parseInt(text.slice(at + 1, at + 3), 16) : text.charCodeAt(at);
  }
  return bytes.slice(0, length);
}

/** @param {string[]} pieces percent-encoded */
export const textOf = (pieces) => new TextDecoder().decode(bytesOf(pieces));

/** One run of an engine, which answers one batch of requests at a time. */
class Run {
  /** @type {import("./channel.js").Channel | undefined} */
  #channel;
  #unread = "";
  #timer = 0;
  #reply = emptyReply();
  /** @type {Error | undefined} */
  #end;
  /** @type {{left: number, refusal?: Refusal, onProgress(fields: Fields): void,
   *          resolve(reply: Reply): void, reject(error: Error): void} | undefined} */
  #batch;

  /**
   * Resolves to the last reply, or rejects with the first refusal.
   * @param {string[]} requests
   * @param {(fields: Fields) => void} onProgress
   * @returns {Promise<Reply>}
   */
  async exchange(requests, onProgress) {
    this.#channel ??= await openChannel({
      onText: (text) => this.#receive(text),
      onFailure: () => this.close(new Failure("stopped running")),
    }).catch((error) => {
      throw this.#end ?? new Failure(`cannot be started (${error.message})`);
    });
    if (this.#end) {
      this.#channel.close();
      throw this.#end;
    }
    this.#channel.send(`${requests.join("\n")}\n`);
    this.#watch();
    return new Promise((resolve, reject) => {
      this.#batch = { left: requests.length, onProgress, resolve, reject };
    });
  }

  /** @param {Error} reason */
  close(reason) {
    this.#end ??= reason;
    clearTimeout(this.#timer);
    this.#channel?.close();
    this.#batch?.reject(this.#end);
    this.#batch = undefined;
  }

  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(new Failure("does not answer")), SILENCE_MS);
  }

  /** @param {string} text */
  #receive(text) {
    const lines = (this.#unread + text).split("\n");
    this.#unread = lines.pop() ?? "";
    if (this.#batch) this.#watch();
    for (const line of lines) {
      const [kind, ...words] = line.split(" ");
      if (kind === "info") this.#takeInfo(words);
      else if (kind === "ok" || kind === "error") this.#takeReply(kind === "ok", words);
      else this.close(new Failure("does not speak the protocol"));
    }
  }

  /** @param {string[]} words */
  #takeInfo([kind, ...words]) {
    const { data, sentences, nodes } = this.#reply;
    if (kind === "data") {
      data.push(words[0]);
    } else if (kind === "node") {
      nodes.push(fieldsOf(words));
    } else if (kind === "text") {
      sentences.push(plainly(words.join(" ")));
    } else if (kind === "draw") {
      const { ply, wrong = "", steps, cells } = fieldsOf(words);
      Object.assign(sentences.at(-1) ?? {}, {
        ply: Number(ply),
        wrong,
        steps: listOf(steps),
        cells: listOf(cells),
      });
    } else {
      this.#batch?.onProgress(fieldsOf(words));
    }
  }

  /**
   * @param {boolean} isOk
   * @param {string[]} words
   */
  #takeReply(isOk, words) {
    const batch = this.#batch;
    const reply = { ...this.#reply, fields: fieldsOf(words) };
    this.#reply = emptyReply();
    if (!batch) return;
    if (!isOk) batch.refusal ??= new Refusal(words.slice(1).join(" "), words[0], reply.sentences);
    if (--batch.left > 0) return;
    clearTimeout(this.#timer);
    this.#batch = undefined;
    if (batch.refusal) batch.reject(batch.refusal);
    else batch.resolve(reply);
  }
}

/**
 * A sentence that draws nothing.
 * @param {string} text
 * @returns {Sentence}
 */
export const plainly = (text) => ({ text, ply: -1, wrong: "", steps: [], cells: [] });

/** It is started when it is first asked. A caller waits for each answer before it asks again. */
export class Engine {
  /**
   * The requests that bring a new engine to where the last one was.
   * @type {string[]}
   */
  journal = [];
  isBusy = false;
  /** @type {Run | undefined} */
  #run;

  /**
   * @param {string[]} requests
   * @param {(fields: Fields) => void} [onProgress]
   */
  async ask(requests, onProgress = () => {}) {
    if (requests.some((request) => /[\n\r\0]/.test(request))) {
      throw new Refusal("it holds a line end or a NUL");
    }
    for (let restarts = 0; ; restarts++) {
      const before = this.#run ? [] : this.journal;
      const run = (this.#run ??= new Run());
      this.isBusy = true;
      try {
        return await run.exchange([...before, ...requests], onProgress);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (this.#run !== run) throw new Cancelled();
        this.close();
        if (restarts === RESTARTS) throw new Refusal(`the engine ${error.message}`, "failure");
      } finally {
        if (this.#run === run) this.isBusy = false;
      }
    }
  }

  close() {
    this.#run?.close(new Cancelled());
    this.#run = undefined;
    this.isBusy = false;
  }
}
