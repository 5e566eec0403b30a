// A real browser on the page, by either way to the engine. Each test gets a profile and a home of
// its own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BUILD = resolve(ROOT, process.env.TTT_BUILD ?? "build");
export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
const TIMEOUT_MS = Number(process.env.TTT_TIMEOUT_MS ?? 120000); // only a hang should reach it

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

// The headless shell takes a third less time.
const FIND_CHROMIUM = ["chromium-headless-shell", "chromium", "chromium-browser"]
  .map((name) => `command -v ${name}`)
  .join(" || ");

let launched;

export function browser() {
  launched ??= chromium.launch({
    executablePath:
      process.env.TTT_CHROMIUM ??
      execFileSync("sh", ["-c", FIND_CHROMIUM], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return launched;
}

export const closeBrowser = async () => (await launched)?.close();

/** A plain static host, with the site in a sub-folder. `site.hold(name)` delays one file. */
export async function serveSite(t) {
  const held = new Map();
  const server = createServer(async (request, response) => {
    const name = request.url.replace("/some/folder/", "") || "index.html";
    await held.get(name);
    try {
      const body = gzipSync(readFileSync(join(BUILD, "web", name)), { level: 1 });
      response.writeHead(200, {
        "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
        "Content-Encoding": "gzip",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  t.after(close);
  const hold = (name) => {
    let release;
    held.set(name, new Promise((done) => (release = done)));
    return release;
  };
  return { address: `http://127.0.0.1:${server.address().port}/some/folder/`, hold, close };
}

export function scratchHome(t) {
  const home = mkdtempSync(join(tmpdir(), "ttt "));
  t.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}

export async function startBridge(t, flags = [], home = scratchHome(t)) {
  const env = { ...process.env, TTT_BUILD: BUILD, XDG_STATE_HOME: home };
  const bridge = spawn(join(ROOT, "scripts/ttt-gui"), ["--no-browser", ...flags], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => bridge.kill());
  const exited = once(bridge, "exit");
  const [address] = await once(createInterface(bridge.stdout), "line");
  return { address, home, env, exited };
}

/** What a person sees and does. */
export class Tab {
  constructor(page, site) {
    Object.assign(this, { page, site });
  }

  async ready() {
    await this.page.locator("#actions button").first().waitFor();
    return this;
  }

  async follow(link) {
    await this.page.evaluate((hash) => (location.hash = hash), link);
  }

  async another(link = "") {
    const page = await this.page.context().newPage();
    await page.goto(this.site.address + link);
    return new Tab(page, this.site).ready();
  }

  cell(name) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  /** Plays each move, and waits until it is on the board. */
  async play(...names) {
    for (const name of names) {
      await this.cell(name).click();
      await this.shows(name, /^\w+, (?!free)/);
    }
  }

  shows(name, label) {
    return this.cell(name)
      .and(this.page.getByRole("gridcell", { name: label }))
      .waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async says(text, id = "status") {
    await this.page.locator(`#${id}`).filter({ hasText: text }).waitFor();
    return this.page.locator(`#${id}`).innerText();
  }

  /** The occupied cells, as "5X 1O" in the order of the board. */
  async marks() {
    const labels = await this.page
      .getByRole("gridcell")
      .evaluateAll((all) => all.map((cell) => cell.ariaLabel));
    return labels
      .map((label) => label.split(", "))
      .filter(([, mark]) => mark !== "free")
      .map(([name, mark]) => name + mark[0])
      .join(" ");
  }

  async has(marks) {
    for (
      const deadline = Date.now() + TIMEOUT_MS;
      (await this.marks()) !== marks && Date.now() < deadline;
    );
    assert.equal(await this.marks(), marks);
  }

  async setUp({ preset, finish = "Start", ...fields }) {
    await this.press("New game");
    if (preset) await this.press(preset);
    await this.page.locator("details").evaluate((details) => (details.open = true));
    for (const [id, value] of Object.entries(fields)) {
      const input = this.page.locator(`#${id}`);
      await ((await input.evaluate(({ tagName }) => tagName === "SELECT"))
        ? input.selectOption(value)
        : input.fill(value));
    }
    await this.press(finish);
  }

  openFile(name, content) {
    return this.page
      .locator("#file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path());
  }
}

/** Opens a page, which must throw nothing and ask nothing of another host. */
export async function visit(t, site, { link = "", ...options } = {}) {
  const context = await (await browser()).newContext({ serviceWorkers: "block", ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "console",
    (message) =>
      message.type() === "error" && /\bat /.test(message.text()) && faults.push(message.text()),
  );
  context.on(
    "request",
    (request) =>
      new URL(request.url()).origin.replace("null", "") &&
      !request.url().includes(new URL(site.address).host) &&
      faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(site.address + link);
  return new Tab(page, site);
}

/** Runs a test on the static site and again under ttt-gui. */
export function bothWays(name, run, options = {}) {
  for (const [way, serve] of [
    ["static", serveSite],
    ["bridge", startBridge],
  ]) {
    test(`${name} (${way})`, async (t) =>
      run(await (await visit(t, await serve(t), options)).ready(), t));
  }
}

export const closingBrowser = () => after(closeBrowser);
