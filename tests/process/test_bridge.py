"""ttt-gui without a browser: its flags, and whom and what its bridge answers."""

import http.client
import os
import stat
import subprocess
from urllib.parse import urlsplit

from tests.process.harness import BUILD, ROOT, TIMEOUT
from tests.process.repl_case import ReplCase

GUI = ROOT / "scripts" / "ttt-gui"
GAME = "state/games/20260101-000000.000000-1.ttt"


class BridgeCase(ReplCase):
    def setUp(self):
        super().setUp()
        self.env["TTT_BUILD"] = str(BUILD)

    def start(self, *flags):
        gui = subprocess.Popen([GUI, *flags], env=self.env, stdout=subprocess.PIPE, text=True)
        self.addCleanup(gui.__exit__, None, None, None)
        self.addCleanup(gui.kill)
        self.address = urlsplit(gui.stdout.readline().strip())

    def ask(self, path, method="GET", body=None, **headers):
        """The status and the body. A path that is not absolute gets the token before it."""
        connection = http.client.HTTPConnection(self.address.netloc, timeout=TIMEOUT)
        self.addCleanup(connection.close)
        if method != "GET":
            headers.setdefault("Origin", f"http://{self.address.netloc}")
        connection.request(method, path if path[:1] == "/" else self.address.path + path, body,
                           {name: value for name, value in headers.items() if value})
        response = connection.getresponse()
        return response.status, response.read()


class Guards(BridgeCase):
    def test_it_wants_its_token_its_host_and_its_origin(self):
        self.start("--no-browser")
        self.assertEqual(self.address.hostname, "127.0.0.1")
        self.assertGreater(len(self.address.path), 32)
        self.assertEqual(self.ask(""), (200, (ROOT / "scripts/gui/page/index.html").read_bytes()))
        for path, method, headers in (
            ("/", "GET", {}), ("/main.js", "GET", {}), (self.address.path[:-2] + "/", "GET", {}),
            ("", "GET", {"Host": f"example.org:{self.address.port}"}),
            ("", "GET", {"Origin": "http://example.org"}), ("engine", "GET", {}),
            ("engine", "GET", {"Origin": "null"}), (GAME, "PUT", {"Origin": None}),
            (GAME, "DELETE", {"Origin": "http://127.0.0.1:1"}),
        ):
            with self.subTest(path=path, headers=headers):
                self.assertEqual(self.ask(path, method, **headers)[0], 403)

    def test_it_serves_only_the_page_and_ttts_own_state(self):
        self.start("--no-browser")
        self.assertEqual(self.ask(GAME, "PUT", b"a game"), (200, b""))
        folder = self.home / ".local/state/ttt"
        self.assertEqual(stat.S_IMODE(folder.stat().st_mode), 0o700)
        (folder / "history").write_text("private")
        for path in ("../bridge.py", "%2e%2e/bridge.py", "page/main.js", "state/history",
                     "state/games/../history", "state/games/1/../../history"):
            self.assertIn(self.ask(path), ((404, b""), (204, b"")), path)
        self.assertEqual(self.ask("state/games/../notes.ttt", "PUT", b"x")[0], 404)
        self.ask(GAME, "POST", b"history")
        self.assertEqual(self.ask(GAME), (200, b"a game"))
        self.assertEqual(sorted(os.listdir(folder)), ["games", "history"])

    def test_the_browser_gets_an_address_that_works_once(self):
        self.env["BROWSER"] = self.script_engine(f'echo "$1" >"{self.home}/a"; mv "{self.home}/a" '
                                                 f'"{self.home}/opened"', "browser")[1]
        self.start()
        self.wait_until((self.home / "opened").exists)
        ticket = urlsplit((self.home / "opened").read_text().strip()).path
        self.assertNotEqual(ticket, self.address.path)
        self.assertEqual([self.ask(ticket)[0] for _ in range(2)], [303, 403])


class Flags(BridgeCase):
    def test_a_fault_is_named_before_any_page_is_open(self):
        (self.home / "bad").write_text("h8h8")
        for flags, status, cause in (
            ("--size 27", 2, "3 to 26"), ("--level 10", 2, "--level"), ("--time 0", 2, "above 0"),
            ("--load bad -k 3", 2, "its own"), ("-k 4", 1, "no such game"),
            ("--load none", 1, "No such file"), ("--load bad", 1, "already taken"),
            ("--engine ./none", 1, "cannot be started"), ("--engine cat", 1, "not a reply"),
        ):
            with self.subTest(flags):
                done = self.run_repl(b"", "--no-browser", *flags.split(), program=GUI)
                self.assertEqual((done.returncode, done.stdout), (status, ""))
                self.assertIn(cause, done.stderr)
