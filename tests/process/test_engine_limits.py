"""Huge input and deep searches, with little memory and a small stack."""

import resource
import threading
import unittest

from tests.process.harness import INSTRUMENTED, SANITIZED, Engine, fields, run_engine

MB = 1 << 20


def capped(megabytes, kind=resource.RLIMIT_AS):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (megabytes * MB, megabytes * MB))}


@unittest.skipIf(SANITIZED, "a sanitizer needs more address space and stack than these caps leave")
class Limits(unittest.TestCase):
    def test_a_gigabyte_line_is_refused_and_the_next_one_works(self):
        with Engine(**capped(256)) as engine:
            engine.ask("move 5")
            for _ in range(1024):
                engine.process.stdin.write(b"x" * MB)
            self.assertEqual(engine.ask(""), {"error": "bad-line"})
            self.assertEqual(engine.ask("show")["moves"], "5")

    def test_ten_million_requests_wait_behind_a_search(self):
        def flood(pipe):
            for _ in range(100):
                pipe.write(b"isready\n" * 100000)
            pipe.close()

        # The table leaves too little of the cap to hold the 80 MB of requests.
        with Engine(**capped(256)) as engine:
            self.assertEqual(engine.ask("set hash=200")["hash"], "200")
            engine.ask("new size=12")
            engine.send("solve movetime=1000")
            writer = threading.Thread(target=flood, args=[engine.process.stdin])
            writer.start()
            self.assertEqual(engine.reply(), {"value": "unknown"})
            rest = engine.unread + engine.process.stdout.read()
            writer.join()
            self.assertTrue(rest == b"ok\n" * 10000000)
            self.assertEqual(engine.exit_status(), 0)

    def test_a_hash_past_the_cap_is_refused_and_play_goes_on(self):
        with Engine(**capped(256)) as engine:
            before = engine.ask("set hash=200")
            self.assertEqual(engine.ask("set seed=7 hash=300"), {"error": "no-memory"})
            self.assertEqual(engine.ask("set"), before)
            self.assertEqual(engine.ask("solve")["value"], "draw")
            self.assertEqual(engine.ask("set hash=150")["hash"], "150")

    def test_without_room_for_the_default_table_a_smaller_one_serves(self):
        with Engine(**capped(40)) as engine:
            for search in ("ai", "hint", "solve", "analyze"):
                self.assertEqual(engine.ask(search), {"error": "no-memory"})
            self.assertIn("move", engine.ask("ai level=medium"))
            engine.ask("set hash=8")
            self.assertEqual(engine.ask("solve")["value"], "draw")

    def test_a_gomocup_engine_lives_within_max_memory(self):
        # 7 MB is the least that it accepts, which leaves no room for a build that counts lines.
        for limit in (8, 24) if INSTRUMENTED else (7, 8, 24):
            with self.subTest(limit), Engine(**capped(limit)) as engine:
                engine.send("START 20", "INFO timeout_turn 300", f"INFO max_memory {limit * MB}")
                self.assertEqual(engine.line(), "OK")
                engine.send("BOARD", "7,7,2", "8,8,1", "9,6,2", "DONE")
                self.assertRegex(engine.line(), r"^\d+,\d+$")

    def test_the_deepest_searches_fit_a_stack_of_8_mb(self):
        script = "".join(
            f"new size=26 k={k} moves=352\nsolve nodes=300000\nanalyze nodes=300000\n"
            "ai nodes=300000\n" for k in (4, 5, 6, 8, 13, 26))
        result = run_engine(script, "--strict", **capped(8, resource.RLIMIT_STACK))
        self.assertEqual(result.returncode, 0)
        self.assertIn("move", fields(result.stdout.decode().splitlines()[-1]))

        with Engine(**capped(8, resource.RLIMIT_STACK)) as engine:
            engine.send("set info=on", "new size=26 k=26", "perft 676")
            while not engine.line().startswith("info "):
                pass
            self.assertEqual(engine.ask("stop"), {"error": "stopped"})
