"""The project's own checkers must fail when they should."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from tests.support.harness import ROOT, TIMEOUT


class CheckerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" with a space")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)

    def golden(self, *arguments, status):
        done = subprocess.run([sys.executable, ROOT / "scripts" / "golden", *arguments],
                              capture_output=True, text=True, timeout=TIMEOUT)
        self.assertEqual(done.returncode, status, done)
        return done.stdout + done.stderr

    def test_golden_shows_a_difference_and_update_accepts_it(self):
        self.write("a.in", b"move 1\nlegal\n")
        self.assertIn("a.out is missing", self.golden(self.folder, status=1))
        self.write("a.out", b"ok moves=1\n")
        self.assertRegex(self.golden(self.folder, status=1), r"\n-ok moves=1\n(.*\n)\+ok moves=2,")
        self.golden("--update", self.folder / "a.in", status=0)
        self.assertIn("1 passed, 0 failed", self.golden(self.folder, status=0))

    def test_golden_checks_the_exit_status(self):
        self.write("a.in", b"#!ttt-engine --strict\nundo\nisready\n")
        self.golden("--update", self.folder, status=0)
        reply, status = (self.folder / "a.out").read_bytes().splitlines(keepends=True)
        self.assertEqual(status, b"[exit status 1]\n")
        self.write("a.out", reply)
        self.golden(self.folder, status=1)

    def test_golden_reads_files_as_an_editor_saves_them(self):
        self.write("a.in", b"\xef\xbb\xbf#!ttt-engine --strict\r\nisready\r\n")
        self.write("a.out", b"ok\r\n")
        self.golden(self.folder, status=0)

    def test_golden_refuses_no_tests_another_program_and_a_hang(self):
        self.assertIn("no NAME.in", self.golden(self.folder, status=2))
        self.write("a.in", b"#!/bin/sh\n")
        self.assertIn("must name ttt", self.golden("--update", self.folder, status=1))
        self.write("a.in", b"new size=26\nperft 20\n")
        self.assertIn("timed out", self.golden("--timeout", "0.1", self.folder, status=1))

    def test_includes_may_point_only_one_way(self):
        for name, header, allowed in (
                ("engine/protocol/a.c", '"engine.h"', True),
                ("engine/protocol/a.c", "<stdio.h>", True),
                ("engine/engine.c", '"protocol/replies.h"', False),
                ("engine/play/a.c", '"proof/solve.h"', True),
                ("engine/play/a.c", '"engine.h"', False),
                ("engine/play/a.h", "<unistd.h>", False),
                ("engine/proof/a.c", '"play/search/tactics.h"', False),
                ("engine/rules/a.c", '"eval/pattern.h"', False),
                ("engine/rules/a.c", '"rules/../play/best.h"', False),
                ("engine/rules/a.c", "<stdio.h>", False),
                ("engine/check/a.c", '"check/b.h"', True),
                ("engine/check/a.c", '"base/text.h"', False),
                ("engine/proof/a.c", '"check/b.h"', False),
                ("repl/a.c", '"base/text.h"', True),
                ("repl/a.c", '"client.h"', True),
                ("repl/a.c", '"rules/board.h"', False),
                ("repl/a.c", '"../engine/rules/board.h"', False)):
            with self.subTest(name=name, header=header):
                self.write(name, f"#include {header}\n".encode())
                done = subprocess.run([ROOT / "scripts" / "check-includes", name], cwd=self.folder,
                                      capture_output=True, timeout=TIMEOUT)
                self.assertEqual(done.returncode == 0, allowed)
