// What holds for the static site alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BUILD, ROOT, closingBrowser, serveSite, visit } from "./harness.js";

closingBrowser();

const SITE = join(BUILD, "web");

test("it is at most 2 MB compressed, and names each module for preloading", () => {
  const files = readdirSync(SITE);
  const bytes = files.reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length,
    0,
  );
  assert.ok(bytes < 2e6, `${bytes} bytes`);
  const named = readFileSync(join(SITE, "index.html"), "utf8").match(/\w+\.js/g);
  assert.deepEqual(
    [...named, "offline.js", "worker.js"].sort(),
    files.filter((file) => file.endsWith(".js")),
  );
});

test("it replies as the native engine does", async (t) => {
  const script = readFileSync(join(ROOT, "tests/data/searches.txt"), "utf8");
  const native = execFileSync(join(BUILD, "ttt-engine"), {
    input: script,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const { page } = await (await visit(t, await serveSite(t))).ready();
  const replies = await page.evaluate(async (script) => {
    const { openChannel } = await import("./channel.js");
    let output = "";
    let finish;
    const onText = (text) => (text.startsWith("ok name=") ? finish() : (output += text));
    (await openChannel({ onText, onFailure: () => finish() })).send(`${script}id\n`);
    await new Promise((resolve) => (finish = resolve));
    return output;
  }, script);
  assert.equal(replies, native);
});

test("text in another encoding is read, and threads are refused", async (t) => {
  const tab = await (await visit(t, await serveSite(t))).ready();
  await tab.openFile("a.sgf", Buffer.from("(;SZ[15]CA[gb2312]PB[\xcc\xec\xd4\xaa])", "latin1"));
  await tab.says("天元", "header");
  assert.match(
    await tab.page.evaluate(async () => {
      const { Engine } = await import("./engine.js");
      return new Engine().ask(["set threads=2"]).catch(({ message }) => message);
    }),
    /thread/,
  );
});

test("the board takes moves while the engine is still loading", async (t) => {
  const site = await serveSite(t);
  const release = site.hold("engine.wasm");
  const tab = await visit(t, site);
  await tab.play("5", "1");
  release();
  await tab.press("Undo");
  await tab.has("5X");
});

test("it works offline after the first visit", async (t) => {
  const site = await serveSite(t);
  const tab = await visit(t, site, { serviceWorkers: "allow" });
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  const offline = await tab.another("#size=15&moves=h8");
  await offline.says("White to move");
  await offline.press("Hint");
  await offline.says("Hint:", "told");
});

test("a crashed engine loses nothing", async (t) => {
  const tab = await (await visit(t, await serveSite(t))).ready();
  await tab.play("5", "1");
  await tab.press("Undo");
  await tab.has("5X");
  await tab.page.workers()[0].evaluate(() => {
    onmessage = () => reportError(new Error("crash"));
  });
  await tab.press("Redo");
  await tab.has("1O 5X");
});

test("a browser that stores nothing says so once, and plays on", async (t) => {
  const tab = await visit(t, await serveSite(t));
  await tab.page.addInitScript(() => {
    for (const name of ["indexedDB", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new Error("denied");
        },
      });
    }
  });
  await tab.page.reload();
  await (await tab.ready()).play("5");
  await tab.says("Games cannot be stored (denied)", "told");
  await tab.play("1");
  assert.equal(await tab.page.locator("#told").innerText(), "");
});
