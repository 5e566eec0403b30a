// What the thinker does for the game: the computer's moves, hints, and live analysis.
import { change, game } from "./game.js";
import { act, isComputers } from "./moves.js";
import { listOf } from "./position.js";
import { attempt, draw, isOnStage, tell } from "./stage.js";
import { remember } from "./store.js";
import { Job } from "./thinker.js";

const PAUSE_MS = 250; // so that the computer's move is seen to follow the person's
const HURRIED = "movetime=30";
const VALUES_MS = 2000;
const FIRST_LOOK_MS = 100;
const LAST_LOOK_MS = 30000;

/** @typedef {import("./engine.js").Fields} Fields */
/** @typedef {import("./engine.js").Sentence} Sentence */

export const settings = {
  seconds: Number(remember("seconds")),
  analyses: false,
  showsValues: false,
};

/** What is known of the position on the board. */
export const found = {
  /** @type {{fields: Fields, sentences: Sentence[]} | undefined} */
  ranking: undefined,
  /** @type {string[][]} each cell and its value */
  values: [],
};

/** @type {{status: string, label: string, end: () => unknown, job: Job} | undefined} */
let waiting;

export const listeners = { onFinding: () => {} };

/** The search that a person is waiting for, and how to end it early. */
export const awaited = () => (waiting?.job.isCurrent ? waiting : undefined);

/**
 * @template T
 * @param {{status: string, label: string, end: () => unknown}} wait
 * @param {(job: Job) => Promise<T>} search
 */
export async function whileWaiting(wait, search) {
  const job = new Job();
  waiting = { ...wait, job };
  draw();
  try {
    return await search(job);
  } finally {
    if (waiting?.job === job) waiting = undefined;
    draw();
  }
}

const timeLimit = () =>
  settings.seconds > 0 ? `movetime=${Math.ceil(settings.seconds * 1000)}` : "";

/** @param {Fields} fields */
const requestFor = ({ choice, move }) => (choice ? `choose ${choice}` : `move ${move}`);

/**
 * @param {Job} job
 * @param {Fields} fields
 */
function playFound(job, fields) {
  return change(() => {
    job.check();
    return act(requestFor(fields));
  });
}

function computerMoves(limit = timeLimit()) {
  const { position, players } = game;
  let best = "";
  const end = () => (best ? playFound(new Job(), { move: best }) : computerMoves(HURRIED));
  return whileWaiting(
    { status: "The computer is thinking.", label: "Move now", end },
    async (job) => {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const { fields } = await job.ask(
        [position.request, `hint level=${players.level} ${limit}`],
        ({ move = best }) => (best = position.task === "play" ? move : ""),
      );
      await pause;
      await playFound(job, fields);
    },
  );
}

/** @param {string} [request] */
export async function hint(request = `hint ${timeLimit()}`) {
  const { position } = game;
  let best = "";
  const end = () => hint(best ? `explain ${best}` : `hint ${HURRIED}`);
  const wait = { status: "Looking for a good move.", label: "Show it now", end };
  const { sentences } = await whileWaiting(wait, (job) =>
    job.ask(
      [position.request, `${request} ${position.words}`],
      ({ move = best }) => (best = position.task === "play" ? move : ""),
    ),
  );
  tell(sentences);
  think();
}

/** Ever longer looks, which keep their table, until all that is shown is proved. */
async function analyse() {
  const job = new Job();
  const { position } = game;
  if (settings.showsValues && found.values.length === 0) {
    const { fields } = await job.ask([position.request, `analyze movetime=${VALUES_MS}`]);
    found.values = listOf(fields.values).map((entry) => entry.split(":"));
    listeners.onFinding();
  }
  for (let ms = FIRST_LOOK_MS; settings.analyses && ms < LAST_LOOK_MS; ms *= 2) {
    found.ranking = await job.ask([
      position.request,
      `evaluate top=3 movetime=${ms} ${position.words}`,
    ]);
    listeners.onFinding();
    if (!listOf(found.ranking.fields.values).includes("unknown")) return;
  }
}

/** Starts whatever search the game now calls for. */
export function think() {
  const { position, isBrowsing, isReady } = game;
  if (!isOnStage("game") || !isReady || position.isOver || awaited()) return;
  if (position.mustPass && !isBrowsing) {
    attempt(async () => {
      await playFound(new Job(), { move: "pass" });
      tell([`Every free cell is forbidden to ${position.sideName(position.turn)}, who passes.`]);
    });
  } else if (isComputers(position) && !isBrowsing) {
    attempt(computerMoves, "The computer cannot move");
  } else {
    attempt(analyse, "There is no analysis");
  }
}

export function forgetFindings() {
  found.ranking = undefined;
  found.values = [];
}
