"""The build embeds a network file only if it fits the engine's architecture."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.process.harness import ROOT

NETWORK = (ROOT / "engine/eval/network.bin").read_bytes()
HEADER_BYTES = 22
CHANNELS_AT = 12


def compile_network(content):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.bin")
        path.write_bytes(content)
        source = subprocess.check_output([ROOT / "scripts/embed-network", path], text=True)
    return subprocess.run(["cc", "-std=c11", f"-I{ROOT}/engine", "-fsyntax-only", "-xc", "-"],
                          input=source, text=True, capture_output=True)


class NetworkFile(unittest.TestCase):
    def refusal(self, content):
        result = compile_network(content)
        self.assertNotEqual(result.returncode, 0)
        return result.stderr

    def test_another_architecture_is_named_though_the_length_is_right(self):
        errors = self.refusal(NETWORK[:CHANNELS_AT] + b"\x40" + NETWORK[CHANNELS_AT + 1:])
        self.assertIn("another architecture: its CHANNELS differs", errors)
        self.assertNotIn("wrong length", errors)

    def test_a_wrong_length_is_refused(self):
        for content in NETWORK[:HEADER_BYTES + 100], NETWORK + b"\0":
            errors = self.refusal(content)
            self.assertIn("wrong length", errors)
            self.assertNotIn("another architecture", errors)

    def test_a_file_that_is_no_network_is_refused(self):
        for content in b"", b"0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,\n":
            self.assertIn("its NETWORK_MAGIC differs", self.refusal(content))
