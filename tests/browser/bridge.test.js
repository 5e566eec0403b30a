// What holds under ttt-gui alone. tests/process/test_bridge.py has what needs no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BUILD, closingBrowser, scratchHome, startBridge, visit } from "./harness.js";

closingBrowser();

test("the flags choose the first game", async (t) => {
  const tab = await visit(
    t,
    await startBridge(t, ["--level", "best", "--rule", "renju", "--time", ".05"]),
  );
  await tab.says("Your move, as White.");
  assert.match(await tab.marks(), /^\w\d+B$/);
  const file = join(scratchHome(t), "game");
  writeFileSync(file, "h8i9");
  const loaded = await visit(
    t,
    await startBridge(t, ["--load", file, "--rule", "exact", "--vs-ai"]),
  );
  await loaded.says("Your move, as Black.");
  await loaded.press("Help");
  await loaded.says("The rule is exact", "rules");
});

test("a game goes on in the terminal and back, and the bridge ends with the page", async (t) => {
  const site = await startBridge(t);
  const tab = await (await visit(t, site)).ready();
  await tab.play("5", "1");
  await tab.page.close();
  assert.deepEqual(await site.exited, [0, null]);
  const onTerminal = "import pty, sys; pty.spawn(sys.argv[1:])";
  execFileSync("python3", ["-c", onTerminal, join(BUILD, "ttt"), "--resume"], {
    env: site.env,
    input: "9\nquit\n",
  });
  const again = await visit(t, await startBridge(t, [], site.home));
  await again.press("Resume last game");
  await again.has("1O 5X 9X");
});

test("killed engines are replaced, and one that keeps failing is named", async (t) => {
  const home = scratchHome(t);
  const [engine, pids] = [join(home, "engine"), join(home, "pids")];
  writeFileSync(engine, `#!/bin/sh\necho $$ >"${pids}"\nexec "${BUILD}/ttt-engine"\n`, {
    mode: 0o755,
  });
  const tab = await (await visit(t, await startBridge(t, ["--engine", engine]))).ready();
  const kill = () => process.kill(Number(readFileSync(pids)), "SIGKILL");
  await tab.play("5");
  kill();
  await tab.play("1");
  const working = readFileSync(engine);
  writeFileSync(engine, "#!/bin/sh\necho nonsense\nexec cat >/dev/null\n");
  kill();
  await tab.cell("9").click();
  await tab.says("the engine does not speak the protocol", "told");
  writeFileSync(engine, working);
  await tab.play("9");
  await tab.has("1O 5X 9X");
});
