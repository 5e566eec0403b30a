"""Engines that are missing or fail, output that cannot be written, and the REPL's own end."""

import os
import shutil
import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from tests.process.repl_case import X_WINS, ReplCase, last_board, lines, process_state
from tests.process.harness import ENGINE, REPL, TIMEOUT


class FindingTheEngine(ReplCase):
    def setUp(self):
        super().setUp()
        self.bin = self.home / "bin"
        self.bin.mkdir()
        self.env["PATH"] = f"{self.home}/missing:{self.bin}"

    def test_the_one_beside_it_comes_first_through_a_link_and_through_path(self):
        (self.bin / "game").symlink_to(REPL)
        (self.bin / "ttt-engine").symlink_to(shutil.which("false"))
        for program in ("bin/game", "game"):
            self.assertIn("Player X wins!", self.play(*X_WINS, program=program))

    def test_else_the_one_in_path(self):
        alone = shutil.copy(REPL, self.home)
        done = self.run_repl(b"", program=alone)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("the engine (ttt-engine) cannot be started: No such file", done.stderr)
        (self.bin / "ttt-engine").symlink_to(ENGINE)
        self.assertIn("Player X wins!", self.play(*X_WINS, program=alone))

    def test_a_named_engine_that_is_missing_is_not_replaced_by_another(self):
        done = self.run_repl(b"", "--engine", "./nothing")
        self.assertEqual(done.returncode, 1)
        self.assertIn("(./nothing) cannot be started", done.stderr)


class FailingEngines(ReplCase):
    def test_what_is_no_engine_is_named_and_ended(self):
        for commands, cause in (
            ("exit 0", "died"),
            ("exec cat", "does not speak the protocol: it said 'id'"),
            ("printf '\\033[2J\\n'; sleep 600", r"it said '\x1b[2J'"),
            ("exec yes ok", "does not speak the protocol"),
            ("echo error no thanks; sleep 600", "refused 'id': thanks"),
            ("echo ok protocol=2; sleep 600", "another version"),
        ):
            with self.subTest(commands=commands):
                done = self.run_repl(b"5\n", *self.script_engine(commands))
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertIn(cause, done.stderr)
                self.assert_no_engine_stays()

    def test_silence_is_not_waited_for_without_end(self):
        # The REPL gives each of them five seconds, so they are met at the same time.
        script = lines("5", "1", "undo", "9")
        engines = (self.script_engine("sleep 600", "silent"),
                   self.script_engine("while echo info text busy; do sleep 1; done", "chatty"),
                   self.relayed_engine("move 1", "hang", 1))
        with ThreadPoolExecutor() as pool:
            *never, once = pool.map(lambda flags: self.run_repl(script, *flags), engines)
        for done in never:
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("does not answer", done.stderr)
        self.assertEqual((once.returncode, once.stdout), (0, self.run_repl(script).stdout))
        self.assertEqual(once.stderr.count("starting a new one"), 1)
        self.assert_no_engine_stays()

    def test_a_new_engine_carries_on_with_the_same_game(self):
        script = lines("40", "41", "undo", "0", "new", "1", "undo")
        flags = ("--level", "random", "--zero-based", "--size", "9x8", "-k", "8", "--seed", "5")
        expected = self.run_repl(script, *flags).stdout
        for fault in (
            ("move 41", "die", 1), ("ai", "die", 3), ("undo", "die", 1), ("show", "die", 1),
            ("set seed=6", "die", 1), ("ai", "ok move=72", 1), ("ai", "ok move=3", 1),
            ("move 41", "ok", 1), ("show", "ok size=3x3", 1),
        ):
            with self.subTest(fault=fault):
                done = self.run_repl(script, *flags, *self.relayed_engine(*fault))
                self.assertEqual((done.returncode, done.stdout), (0, expected))
                self.assertEqual(done.stderr.count("starting a new one"), fault[2])
                self.assert_no_engine_stays()

    def test_a_game_that_cannot_be_drawn_is_not_accepted(self):
        sound = "ok size=3x3 k=3 first=x board=.../.../... turn=x result=none moves="
        for reply in (
            sound + "10", sound + " line=0", sound + " start=.", sound.replace("3x3", "27x3"),
            sound.replace("/...", "/....", 1), sound.replace("/...", "/.?.", 1),
            sound.replace("turn=x", "turn=none"),
        ):
            with self.subTest(reply=reply):
                done = self.run_repl(b"5\n", *self.relayed_engine("show", reply, 1))
                self.assertIn("does not speak the protocol", done.stderr)
                self.assertEqual(last_board(done.stdout), "123/4X6/789")

    def test_advice_that_cannot_be_told_is_not_accepted(self):
        script = lines("5", "2", "hint", "review", "analyze")
        expected = self.run_repl(script, "--seed", "1").stdout
        for request, reply in (
            ("hint", "ok move=10"), ("hint", "info text \033[2J"), ("review", "ok key=2"),
            ("analyze", "ok values=1:whim"), ("analyze", "ok values=10:win"),
            ("line", "ok moves=5,10"),
        ):
            with self.subTest(reply=reply):
                done = self.run_repl(script, "--seed", "1", *self.relayed_engine(request, reply, 1))
                self.assertEqual(done.stderr.count("starting a new one"), 1)
                self.assertEqual(done.stdout, expected)

    def test_it_gives_up_on_an_engine_that_refuses_its_own_game(self):
        flags = self.relayed_engine("new size=3x3 k=3", "error no never", 9)
        done = self.run_repl(lines("5", "games"), *flags)
        self.assertEqual(done.returncode, 1)
        self.assertIn("refused 'new size=3x3 k=3 fir': never", done.stderr)

    def test_it_gives_up_on_an_engine_that_keeps_dying(self):
        done = self.run_repl(lines("5", "1", "9"), *self.relayed_engine("move 9", "die", 99))
        self.assertEqual((done.returncode, len(self.engine_pids())), (1, 4))
        self.assertIn("moves=5,1\n", done.stderr)
        self.assertRegex(done.stderr, r"giving up: the engine \(.*\) died\n\Z")

    def test_it_gives_up_on_an_engine_that_refuses_its_settings(self):
        done = self.run_repl(b"", "--seed", "1", *self.relayed_engine("set", "error no never", 9))
        self.assertEqual(done.returncode, 1)
        self.assertIn("refused its settings", done.stderr)

    def test_a_refused_search_loses_nothing(self):
        for request, entries, board in (
            ("hint", ["hint"], "123/4X6/789"),
            ("analyze", ["analyze"], "123/4X6/789"),
            ("review", ["1", "undo", "review", "board"], "123/4X6/789"),
            ("ai", ["play computer", "1"], "O23/4X6/789"),
        ):
            flags = self.relayed_engine(request, "error no-memory out of memory", 9)
            output = self.play("5", *entries, flags=flags)
            self.assertIn(": out of memory.", output)
            self.assertEqual(last_board(output), board)


class LiveGames(ReplCase):
    def start(self, *flags):
        repl = subprocess.Popen([REPL, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE, env=self.env, cwd=self.home)
        self.addCleanup(repl.__exit__, None, None, None)
        self.addCleanup(repl.kill)
        return repl

    def enter(self, repl, *entries):
        """Returns once the REPL has dealt with the entries."""
        repl.stdin.write(lines(*entries, "score"))
        repl.stdin.flush()
        while not (line := repl.stdout.readline()).startswith(b"Score"):
            self.assertTrue(line, "the REPL has ended")

    def test_the_engine_is_killed_again_and_again(self):
        repl = self.start(*self.watched_engine())
        for entry in X_WINS:
            self.enter(repl, entry)
            os.kill(self.engine_pids()[-1], signal.SIGKILL)
        output = repl.communicate(lines("undo", "undo"), TIMEOUT)[0].decode()
        self.assertEqual((repl.returncode, last_board(output)), (0, "XX3/O56/789"))
        self.assert_no_engine_stays()

    def test_the_engine_is_killed_and_removed(self):
        repl = self.start(*self.watched_engine())
        self.enter(repl, "5")
        (self.home / "engine").unlink()
        os.kill(self.engine_pids()[-1], signal.SIGKILL)
        errors = repl.communicate(lines("1"), TIMEOUT)[1].decode()
        self.assertEqual(repl.returncode, 1)
        self.assertRegex(errors, "giving up: .* cannot be started")

    def test_a_killed_repl_leaves_no_engine_even_in_a_search(self):
        for entries in ((), ("analyze 3600",)):
            repl = self.start("--size", "26", *self.watched_engine())
            self.enter(repl)
            repl.stdin.write(lines(*entries))
            repl.stdin.flush()
            if entries:
                self.wait_until(lambda: process_state(self.engine_pids()[-1]) == "R")
            repl.kill()
            self.assert_no_engine_stays()

    def test_a_signal_ends_even_an_engine_that_would_stay(self):
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) == signal.SIG_IGN:
                continue
            repl = self.start(*self.script_engine(f"'{ENGINE}'; sleep 600"))
            self.enter(repl)
            repl.send_signal(number)
            self.assertEqual(repl.wait(TIMEOUT), -number)
            self.assert_no_engine_stays()

    def test_leaving_ends_even_an_engine_that_would_stay(self):
        self.play("quit", flags=self.script_engine(f"'{ENGINE}'; sleep 600"))
        self.assert_no_engine_stays()

    def test_a_reader_that_leaves_ends_the_repl(self):
        repl = self.start(*self.watched_engine())
        self.enter(repl)
        repl.stdout.close()
        repl.stdin.write(b"5\n")
        repl.stdin.flush()
        self.assertEqual(repl.wait(TIMEOUT), 1)
        self.assertIn(b"cannot write the output", repl.stderr.read())
        self.assert_no_engine_stays()


class StandardStreams(ReplCase):
    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_full_output(self):
        for flags in ((), ("--help",)):
            with open("/dev/full", "wb") as full:
                done = self.run_repl(lines("quit"), *flags, stdout=full)
            self.assertEqual(done.returncode, 1)
            self.assertIn("cannot write the output: No space left", done.stderr)

    def test_closed_streams(self):
        for fd, cause in ((0, "cannot read the input"), (1, "cannot write the output")):
            done = self.run_repl(None, stdin=subprocess.DEVNULL, preexec_fn=lambda: os.close(fd))
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
