"""ttt-golden must fail when it should, and only then."""

import os
import subprocess
import sys
from xml.etree import ElementTree

from tests.process.harness import ROOT, TIMEOUT, FolderCase


class GoldenTest(FolderCase):
    def golden(self, *arguments, status, script="ttt-golden", **options):
        done = subprocess.run([sys.executable, ROOT / "scripts" / script, *arguments],
                              capture_output=True, text=True, timeout=TIMEOUT, **options)
        self.assertEqual(done.returncode, status, done)
        return done.stdout + done.stderr

    def test_it_shows_a_difference_and_update_accepts_it(self):
        self.write("a.in", b"move 1\nlegal\n")
        self.assertIn("a.out is missing", self.golden(self.folder, status=1))
        self.write("a.out", b"ok moves=1\n")
        self.assertRegex(self.golden(self.folder, status=1), r"\n-ok moves=1\n(.*\n)\+ok moves=2,")
        self.golden("--update", self.folder / "a.in", status=0)
        self.assertIn("1 passed, 0 failed", self.golden(self.folder, status=0))

    def test_it_checks_the_exit_status(self):
        self.write("a.in", b"#!ttt-engine --strict\nundo\nisready\n")
        self.golden("--update", self.folder, status=0)
        reply, status = (self.folder / "a.out").read_bytes().splitlines(keepends=True)
        self.assertEqual(status, b"[exit status 1]\n")
        self.write("a.out", reply)
        self.golden(self.folder, status=1)

    def test_it_reads_files_as_an_editor_saves_them(self):
        self.write("a.in", b"\xef\xbb\xbf#!ttt-engine --strict\r\nisready\r\n")
        self.write("a.out", b"\xef\xbb\xbfok\r\n")
        self.golden(self.folder, status=0)

    def test_it_refuses_no_tests_another_program_and_a_hang(self):
        self.assertIn("no NAME.in", self.golden(self.folder, status=2))
        self.write("a.in", b"#!/bin/sh\n")
        self.assertIn("must name ttt", self.golden("--update", self.folder, status=1))
        self.write("a.in", b"#!ttt-engine\rshow\r")
        self.assertIn("holds a CR", self.golden("--update", self.folder, status=1))
        self.write("a.in", b"new size=26\nperft 20\n")
        self.assertIn("timed out", self.golden("--timeout", "0.1", self.folder, status=1))

    def test_it_runs_subfolders(self):
        for name, reply in ("a", "ok\n"), ("b.in/c/d", "wrong\n"):
            self.write(f"tests/golden/{name}.in", "isready\n")
            self.write(f"tests/golden/{name}.out", reply)
        self.assertRegex(self.golden(status=1, cwd=self.folder),
                         r"(?s)FAILED tests/golden/b.in/c/d.in\n.*1 passed, 1 failed")
        self.golden(self.folder / "tests/golden/a", status=0, script="golden")

    def test_it_compares_a_searchs_last_report_and_other_info_but_no_time(self):
        def prints(*lines, status):
            self.write("output", "".join(f"{line}\n" for line in lines))
            self.golden(self.folder, status=status, env={**os.environ, "TTT_BUILD": self.folder})

        self.write("ttt-engine", '#!/bin/sh\ncat "${0%/*}/output"\n').chmod(0o755)
        self.write("a.in", "")
        self.write("a.out",
                   "info nodes=1 time=3\nok\ninfo proof a\ninfo nodes=9 time=* move=5\nok\n")
        first = "info nodes=1 time=0", "ok"
        prints(*first, "info nodes=4 time=1 move=2", "info proof a", "info nodes=7 time=250",
               "info nodes=9 time=301 move=5", "ok", status=0)
        prints(*first, "info proof a", "info nodes=9 time=301 move=6", "ok", status=1)
        prints(*first, "info proof b", "info nodes=9 time=301 move=5", "ok", status=1)
        prints("ok", "info proof a", "info nodes=9 time=301 move=5", "ok", status=1)

    def test_real_searches_with_reports_pass_again(self):
        self.write("a.in", "set info=on\nnew size=9\nhint nodes=30000\nanalyze nodes=30000\n")
        self.golden("--update", self.folder, status=0)
        self.assertEqual((self.folder / "a.out").read_text().count(" time=*"), 2)
        self.golden(self.folder, status=0)

    def test_only_the_last_messages_of_a_gomocup_search_count(self):
        engine = self.write("engine", '#!/bin/sh\ncat "${0%/*}/output"\n')
        engine.chmod(0o755)
        last = "MESSAGE rank 1 depth 3\nMESSAGE rank 2 depth 3\nMESSAGE REALTIME VAL 5\n7,7\n"
        self.write("a.in", "")
        self.write("a.out", "MESSAGE depth 2\n1,1\n" + last)
        early = last.replace("3", "1").replace("7,7\n", "")
        for first, status in ("MESSAGE depth 1\nMESSAGE depth 2", 0), ("MESSAGE depth 1", 1):
            self.write("output", f"{first}\n1,1\n{early}{last}")
            self.golden("--engine", "./engine", ".", status=status, cwd=self.folder)

    def test_a_game_against_the_computer_repeats_and_leaves_nothing_behind(self):
        self.write("start", "h8")
        self.write("a.in", "#!ttt --load=start --level random\nsave game\nsave start\nyes\n")
        self.golden("--update", ".", status=0, cwd=self.folder)
        self.assertIn("AI chooses", (self.folder / "a.out").read_text())
        self.golden(".", status=0, cwd=self.folder)
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.in", "a.out", "start"])
        self.assertEqual((self.folder / "start").read_text(), "h8")

    def test_a_wrong_flag_and_a_lost_input_fail_also_in_junit(self):
        for name, content in (("good.in", "isready\n"), ("flag.in", "#!ttt --\x01\n"),
                              ("lost.out", "ok\n")):
            self.write(name, content)
        report = self.folder / "report.xml"
        self.assertIn("1 passed, 2 failed",
                      self.golden("--update", "--junit", report, self.folder, status=1))
        self.assertFalse((self.folder / "flag.out").exists())
        suite = ElementTree.parse(report).getroot()
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("3", "2"))
        flag, good, lost = (test.findtext("failure") for test in suite)
        self.assertEqual(("wrong flag" in flag, good, "no lost.in" in lost), (True, None, True))
