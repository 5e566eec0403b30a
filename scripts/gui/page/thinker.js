// The engine that searches. It keeps no game, so ending it loses nothing, and that is how a search
// is interrupted: a busy worker cannot be told to stop.
import { bridge } from "./config.js";
import { Cancelled, Engine } from "./engine.js";

const engine = new Engine();
let current = 0;
let seed = bridge?.seed ? BigInt(bridge.seed) : crypto.getRandomValues(new BigUint64Array(1))[0];

/** Each game and each puzzle has a seed of its own. */
export function nextSeed() {
  seed = BigInt.asUintN(64, seed + 1n);
}

/** Ends any search. No job that began before this gives another answer. */
export function interrupt() {
  current++;
  if (engine.isBusy) engine.close();
}

/** Some searches for one purpose. A new job interrupts the one before it. */
export class Job {
  #number;

  constructor() {
    interrupt();
    this.#number = current;
  }

  get isCurrent() {
    return this.#number === current;
  }

  check() {
    if (!this.isCurrent) throw new Cancelled();
  }

  /**
   * @param {string[]} requests
   * @param {(fields: import("./engine.js").Fields) => void} [onProgress]
   */
  async ask(requests, onProgress) {
    this.check();
    // Threads would make a search without a time limit differ from run to run.
    const threads = (requests.at(-1)?.includes("movetime=") && bridge?.threads) || 1;
    const settings = `set seed=${seed} info=on threads=${threads}`;
    try {
      return await engine.ask([settings, ...requests], onProgress);
    } finally {
      this.check();
    }
  }
}
