"""A script whose lines end in CR alone is told so, whatever it starts with."""

import unittest

from tests.process.harness import run_engine

CAUSE = rb" \(the line holds a CR, and only LF or CR LF ends a line\)\n"


class CarriageReturnTest(unittest.TestCase):
    def test_the_cause_is_named_once(self):
        for script, start in (
                ("show\rshow\r", b"error"),
                ("# a game\rmove 5\rshow\r", b"error"),
                ("\ufeff\t#\r\r # more\rshow", b"error"),
                ("# a match\rSTART 15\rBEGIN\r", b"error"),
                ("INFO folder x\rSTART 15\rBEGIN\r", b"UNKNOWN"),
                ("info timeout_turn 5\rSTART 15\r", b"UNKNOWN"),
                ("START 15\n# go\rBEGIN\n", b"OK\nUNKNOWN"),
                ("START 15\nINFO rule 0\rBEGIN\n", b"OK\nUNKNOWN"),
                ("# long\r" + "show\r" * 4000, b"error bad-line"),
                ("show\r" * 100000, b"error bad-line")):
            with self.subTest(script[:40]):
                self.assertRegex(run_engine(script).stdout, rb"\A%s .*%s\Z" % (start, CAUSE))

    def test_strict_fails_on_it(self):
        result = run_engine("# a game\rmove 5\r", "--strict")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, b"line 1: .*" + CAUSE)

    def test_a_cr_that_hides_no_request_is_still_part_of_a_comment(self):
        self.assertEqual(run_engine("# a\r\r\n# b\r \r\t# c\r\nisready\n").stdout, b"ok\n")
        self.assertEqual(run_engine("INFO folder x\r\r\nSTART 15\n").stdout, b"OK\n")
