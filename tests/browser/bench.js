// Usage: node tests/browser/bench.js   (after `make all web node-tools`)
// The page's engine against the native one, and how soon a slow phone can move.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { BUILD, PHONE, browser, closeBrowser, serveSite } from "./harness.js";

const RUNS = 7;
const SEARCH = ["new size=15 moves=h8,i9,c3,e10", "hint nodes=500000"];
// Lighthouse's slow 4G, without its allowances for simulated throttling.
const NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1.6e6 / 8,
  uploadThroughput: 750e3 / 8,
};
const CPU_SLOWDOWN = 4;

const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1]);

async function timed(act) {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

async function compareSearches(address) {
  const page = await (await browser()).newPage();
  await page.goto(address);
  const [native, wasm] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    native.push(
      await timed(() => execFileSync(join(BUILD, "ttt-engine"), { input: SEARCH.join("\n") })),
    );
    wasm.push(
      await timed(() =>
        page.evaluate(async (requests) => {
          window.engine ??= new (await import("./engine.js")).Engine();
          await window.engine.ask(requests);
        }, SEARCH),
      ),
    );
  }
  const share = Math.round((100 * median(native)) / median(wasm));
  console.log(
    `500,000 nodes: ${median(wasm)} ms, native ${median(native)} ms; ${share}% of its speed`,
  );
}

async function firstVisit(address) {
  const page = await (await browser()).newPage({ ...PHONE, serviceWorkers: "block" });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", NETWORK);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.addInitScript(() =>
    new MutationObserver(() => {
      const cell = document.querySelector('[aria-label^="5, "]');
      if (cell && !window.hasClicked) {
        window.hasClicked = true;
        cell.click();
      } else if (cell?.ariaLabel.includes("X")) {
        window.movedAt ??= performance.now();
      }
      if (document.querySelector("#actions button")) window.readyAt ??= performance.now();
    }).observe(document, { subtree: true, childList: true }),
  );
  await page.goto(address);
  await page.waitForFunction(() => window.readyAt);
  const times = await page.evaluate(() => [window.movedAt, window.readyAt]);
  await page.close();
  return times;
}

const cleanUps = [];
const { address } = await serveSite({ after: (act) => cleanUps.push(act) });
await compareSearches(address);
const visits = [];
for (let run = 0; run < 3; run++) visits.push(await firstVisit(address));
console.log(
  `slow phone: first move after ${median(visits.map(([moved]) => moved))} ms, ` +
    `engine ready after ${median(visits.map(([, ready]) => ready))} ms`,
);
await closeBrowser();
cleanUps.forEach((act) => act());
