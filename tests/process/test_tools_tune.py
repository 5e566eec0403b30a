"""The tuner's arithmetic, against engines whose strength is a known function of their values."""

import io
import re
import runpy
import tempfile
import unittest
from argparse import Namespace
from contextlib import redirect_stderr
from pathlib import Path
from unittest import mock

from .harness import ROOT

TUNER = runpy.run_path(str(ROOT / "scripts/train/tune"))
SOURCE = "    LOW = 10,   // +- 4\n    HIGH = 300, // +- 50\n"


def weakness(values):
    return ((values["LOW"] - 20) / 4) ** 2 + ((values["HIGH"] - 200) / 50) ** 2


class Tuner(unittest.TestCase):
    def tune(self, folder, most_matches=None):
        self.matches = 0

        def lead(engines, seed, options):
            if self.matches == most_matches:
                raise KeyboardInterrupt
            self.matches += 1
            return round(4 * (weakness(engines[1]) - weakness(engines[0])))

        stand_ins = {"build": lambda source, values, program: values, "lead": lead}
        with mock.patch.dict(TUNER["tune"].__globals__, stand_ins), redirect_stderr(io.StringIO()):
            return TUNER["tune"](SOURCE, Path(folder), Namespace(rounds=100, seed=1, jobs=1))

    def test_it_finds_the_best_values_even_if_it_is_stopped(self):
        with tempfile.TemporaryDirectory() as whole, tempfile.TemporaryDirectory() as parts:
            values = self.tune(whole)
            self.assertLess(weakness(values), 0.01)
            with self.assertRaises(KeyboardInterrupt):
                self.tune(parts, most_matches=30)
            self.assertEqual(self.tune(parts), values)
            self.assertEqual(self.matches, 70)

    def test_it_sees_every_parameter_of_the_search(self):
        source = TUNER["SOURCE"].read_text()
        parameters = re.search(r"scripts/train/tune.*?};", source, re.DOTALL)[0]
        self.assertEqual([name for name, _, _ in TUNER["PARAMETER"].findall(source)],
                         re.findall(r"(\w+) =", parameters))
