"""Bots for ttt-match to meet."""

import re
import shlex
import sys
import textwrap

from tests.process.matches import run_match
from tests.process.harness import ENGINE


def python_bot(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def example_bot():
    """The source of the one in --help."""
    return textwrap.dedent(re.search(r"(?s)    import sys\n.*", run_match("--help").stdout)[0])


def shell_bot(on_hint):
    """It answers ok to all but hint."""
    script = f"while read -r line; do case $line in hint*) {on_hint};; *) echo ok;; esac; done"
    return shlex.join(["sh", "-c", script])


def logging_bot(log):
    """The engine. Each request is logged before it sees it, so the log is whole at the end."""
    relay = 'while read -r line; do echo "$line" >>"$0"; echo "$line"; done | "$1"'
    return shlex.join(["sh", "-c", relay, str(log), str(ENGINE)])
