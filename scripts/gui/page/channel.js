// The two ways to an engine: a worker that runs it, or a socket to ttt-gui's bridge. Closing either
// ends the engine at once, even in a search.
import { bridge } from "./config.js";

/** @typedef {{send(lines: string): void, close(): void}} Channel */
/** @typedef {{onText(text: string): void, onFailure(): void}} Listener */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch("engine.wasm");
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {Listener} listener
 * @returns {Promise<Channel>}
 */
async function startWorker({ onText, onFailure }) {
  compiled ??= compile();
  const module = await compiled.catch((error) => {
    compiled = undefined;
    throw error;
  });
  const worker = new Worker("worker.js");
  worker.onmessage = ({ data }) => onText(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure();
  };
  worker.postMessage(module);
  return { send: (lines) => worker.postMessage(lines), close: () => worker.terminate() };
}

/**
 * @param {Listener} listener
 * @returns {Promise<Channel>}
 */
function openSocket({ onText, onFailure }) {
  const socket = new WebSocket(new URL("engine", location.href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => onText(data);
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error("ttt-gui has ended"));
    socket.onopen = () => {
      socket.onclose = onFailure;
      resolve({ send: (lines) => socket.send(lines), close: () => socket.close() });
    };
  });
}

export const openChannel = bridge ? openSocket : startWorker;
