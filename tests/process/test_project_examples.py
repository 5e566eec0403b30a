"""Every example in the documents, against the real programs.

A block of "> request" and "< reply" lines runs on a fresh engine. A "$ command" line runs in a
shell, and its output is what follows, up to the next command, a code fence or less indentation.
"""

import os
import re
import subprocess
import tempfile
import unittest

from tests.process.harness import BUILD, ROOT, TIMEOUT, replies

DOCUMENTS = ("README.md", "PROTOCOL.txt",
             *(str(path.relative_to(ROOT)) for path in ROOT.glob("engine/*/*.txt")))
DIALOGUE = re.compile(r"^ *> .*\n(?: *[<>](?: .*)?\n)*", re.MULTILINE)
COMMAND = re.compile(r"^( *)\$ ((?:.*\\\n)*.*)\n((?:\1(?!\$ |```).*\n|\n)*)", re.MULTILINE)


def examples(pattern, name):
    text = (ROOT / name).read_text()
    return [(f"{name}:{text.count(chr(10), 0, match.start()) + 1}", match)
            for match in pattern.finditer(text)]


class ExampleTest(unittest.TestCase):
    maxDiff = None

    def test_dialogues(self):
        found = [example for name in DOCUMENTS for example in examples(DIALOGUE, name)]
        self.assertTrue(found)
        for place, match in found:
            with self.subTest(place):
                lines = [line.lstrip() for line in match[0].splitlines()]
                self.assertEqual(replies(*(line[2:] for line in lines if line[0] == ">")),
                                 [line[2:] for line in lines if line[0] == "<"])

    def test_commands(self):
        environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        self.assertTrue(examples(COMMAND, "README.md"))
        for name in DOCUMENTS:
            # One folder for each document, so that a command can use the file of an earlier one.
            with tempfile.TemporaryDirectory() as folder:
                os.symlink(BUILD, f"{folder}/build")
                os.symlink(ROOT / "scripts", f"{folder}/scripts")
                for place, match in examples(COMMAND, name):
                    with self.subTest(place):
                        printed = subprocess.run(
                            match[2], shell=True, cwd=folder, env=environment, text=True,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, timeout=TIMEOUT).stdout
                        shown = re.sub(f"(?m)^{match[1]}", "", match[3])
                        self.assertEqual(trimmed(printed), trimmed(shown))


def trimmed(text):
    """Without the spaces and blank lines at the ends, which a document cannot show."""
    return re.sub(r" +\n", "\n", text).rstrip()
