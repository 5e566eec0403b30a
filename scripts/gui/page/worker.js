// Runs the engine, compiled to WebAssembly. The first message is the module, and each later one
// is lines of requests.

const REQUEST_ROOM = 1 << 15;
const NO_SUCH_CALL = 52; // WASI's ENOSYS

/** @typedef {{memory: WebAssembly.Memory, _initialize(): void, request_room(): number,
 *             answer_request(): number}} Exports */

/** @type {Exports} */
let engine;

/** @type {Promise<void>} */
let loaded;

/** @param {WebAssembly.Module} module */
async function load(module) {
  const decoder = new TextDecoder();
  /** @type {WebAssembly.ModuleImports} */
  const system = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => NO_SUCH_CALL;
  system.clock_time_get = (
    /** @type {number} */ _clock,
    /** @type {bigint} */ _precision,
    /** @type {number} */ at,
  ) => {
    const nanoseconds = BigInt(Math.round((performance.timeOrigin + performance.now()) * 1e6));
    new DataView(engine.memory.buffer).setBigUint64(at, nanoseconds, true);
    return 0;
  };
  const line = (/** @type {number} */ at, /** @type {number} */ length) =>
    postMessage(`${decoder.decode(new Uint8Array(engine.memory.buffer, at, length))}\n`);
  const instance = await WebAssembly.instantiate(module, {
    env: { page_line: line },
    wasi_snapshot_preview1: system,
  });
  engine = /** @type {Exports} */ (instance.exports);
  engine._initialize();
}

/** @param {string} lines */
function answer(lines) {
  const encoder = new TextEncoder();
  for (const request of lines.split("\n")) {
    const room = new Uint8Array(engine.memory.buffer, engine.request_room(), REQUEST_ROOM);
    room[encoder.encodeInto(request, room.subarray(0, -1)).written] = 0;
    if (!engine.answer_request()) throw new Error("no memory");
  }
}

// A rejected promise would not reach the page, as an uncaught error does.
onmessage = ({ data }) => {
  loaded = (typeof data === "string" ? loaded.then(() => answer(data)) : load(data)).catch(
    reportError,
  );
};
