"""Readers and writers that leave, stall or fail."""

import os
import select
import socket
import subprocess
import sys
import threading
import unittest

from tests.process.harness import ENGINE, TIMEOUT, Engine, run_engine


class Output(unittest.TestCase):
    def test_a_reader_that_left_before_the_reply(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as pipe:
            result = run_engine("show\n", stdout=pipe)
        self.assertEqual((result.returncode, result.stderr), (1, b""))

    def test_a_reader_that_leaves_while_the_engine_searches_or_waits(self):
        scripts = (["isready"], ["new size=12", "solve"], ["new size=12", "perft 30"],
                   ["START 15", "INFO timeout_turn 100000000", "TURN 7,7"])
        for script in scripts:
            with self.subTest(script), Engine() as engine:
                engine.send(*script)
                engine.line()
                engine.process.stdout.close()
                self.assertEqual(engine.exit_status(), 1)

    def test_a_socket_that_is_closed_in_mid_search(self):
        ours, theirs = socket.socketpair()
        with ours, theirs, subprocess.Popen([ENGINE], stdin=theirs, stdout=theirs) as process:
            try:
                ours.sendall(b"new size=12\nsolve\n")
                self.assertEqual(ours.recv(2), b"ok")
                ours.close()
                self.assertEqual(process.wait(TIMEOUT), 1)
            finally:
                process.kill()

    def test_no_output_at_all(self):
        result = run_engine("show\n", stdout=None, preexec_fn=lambda: os.close(1))
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"cannot write", result.stderr)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk(self):
        for flags in ([], ["--help"]):
            with open("/dev/full", "wb") as full:
                result = run_engine("show\n", *flags, stdout=full)
            self.assertEqual(result.returncode, 1)
            self.assertIn(b"No space left", result.stderr)

    def test_a_stalled_reader_loses_nothing(self):
        def without_blocking():
            os.set_blocking(0, False)
            os.set_blocking(1, False)

        for prepare in (None, without_blocking):
            with self.subTest(prepare), Engine(preexec_fn=prepare) as engine:
                first = engine.ask("new size=26")
                writer = threading.Thread(target=engine.send, args=["show"] * 100000)
                writer.start()
                writer.join(0.3)
                self.assertTrue(writer.is_alive(), "the engine stops reading when it cannot write")
                for _ in range(100000):
                    self.assertEqual(engine.reply(), first)
                writer.join()


class Input(unittest.TestCase):
    def test_no_input_at_all(self):
        result = subprocess.run([ENGINE], capture_output=True, timeout=TIMEOUT,
                                preexec_fn=lambda: os.close(0))
        self.assertEqual((result.returncode, result.stdout), (0, b""))

    def test_a_request_after_a_long_silence(self):
        with Engine() as engine:
            engine.ask("move 5")
            self.assertEqual(select.select([engine.process.stdout], [], [], 0.3)[0], [])
            self.assertEqual(engine.ask("show")["moves"], "5")

    def test_a_killed_front_end_leaves_no_engine(self):
        front_end = """if True:
            import os, signal, subprocess, sys
            engine = subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                      bufsize=0, start_new_session=True)
            engine.stdin.write(b"new size=12\\nsolve movetime=600000\\n")
            engine.stdout.readline()
            os.kill(os.getpid(), signal.SIGKILL)
        """
        # The engine inherits this stderr, so the pipe ends only when the engine does.
        result = subprocess.run([sys.executable, "-c", front_end, ENGINE],
                                stderr=subprocess.PIPE, timeout=TIMEOUT)
        self.assertEqual((result.returncode, result.stderr), (-9, b""))
