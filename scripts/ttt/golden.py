#!/usr/bin/env python3
"""Run golden tests: feed each NAME.in to a program and compare what it prints with NAME.out.

The program is ttt-engine, unless the first line is "#!ttt FLAGS" or "#!ttt-engine FLAGS"; that
line is not sent. An exit status other than 0 is a last line "[exit status N]" in NAME.out.
The programs are those in $TTT_BUILD, by default the project's build/.
"""

import argparse
import difflib
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TTT_BUILD", ROOT / "build")).resolve()
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--trace-children=yes"]


class Failure(Exception):
    """What is wrong with one test."""


def readable(output: bytes) -> str:
    return output.decode(errors="backslashreplace").replace("\r", "\\r").replace("\x1b", "\\e")


def command_and_input(case: Path) -> tuple[list[str], bytes]:
    script = case.read_bytes()
    first, _, rest = script.removeprefix(b"\xef\xbb\xbf").partition(b"\n")
    if not first.startswith(b"#!"):
        return [str(BUILD / "ttt-engine")], script
    words = shlex.split(first[2:].decode())
    if not words or words[0] not in ("ttt", "ttt-engine"):
        raise Failure('a first line that starts with "#!" must name ttt or ttt-engine')
    return [str(BUILD / words[0]), *words[1:]], rest


def run(case: Path, options: argparse.Namespace) -> tuple[bytes, bytes]:
    """Return what belongs in NAME.out, and what was written to stderr."""
    command, script = command_and_input(case)
    with tempfile.TemporaryDirectory() as logs:
        # The logs decide, because the REPL's status says nothing of its engine's memory.
        wrapper = [*VALGRIND, f"--log-file={logs}/%p"] if options.valgrind else []
        done = subprocess.run(wrapper + command, input=script, capture_output=True,
                              timeout=options.timeout)
        if complaints := b"".join(log.read_bytes() for log in Path(logs).iterdir()):
            raise Failure(readable(complaints))
    status = b"[exit status %d]\n" % done.returncode if done.returncode else b""
    return done.stdout + status, done.stderr


def difference(golden: Path, expected: bytes, actual: bytes) -> str:
    before, after = (readable(output).split("\n") for output in (expected, actual))
    return "\n".join(difflib.unified_diff(before, after, str(golden), "actual", lineterm=""))


def check(case: Path, options: argparse.Namespace) -> str:
    """Return a report of what was updated, if anything."""
    golden = case.with_suffix(".out")
    actual, errors = run(case, options)
    # An editor may have saved NAME.out with CR LF; the programs themselves get no such leave.
    expected = golden.read_bytes().replace(b"\r\n", b"\n") if golden.exists() else None
    if actual == expected:
        return ""
    diff = difference(golden, expected or b"", actual)
    if options.update:
        golden.write_bytes(actual)
        return f"updated {golden}\n{diff}\n"
    if expected is None:
        raise Failure(f"{golden} is missing; --update writes it")
    raise Failure(f"{diff}\n{readable(errors)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "tests" / "golden"],
                        metavar="DIR|NAME.in", help="the tests to run (default: tests/golden)")
    parser.add_argument("--update", action="store_true",
                        help="write each NAME.out that differs, and show what changed")
    parser.add_argument("--valgrind", action="store_true", help="also fail on memory errors")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS",
                        help="for each test (default: %(default)s)")
    options = parser.parse_args()

    cases: list[Path] = []
    for path in options.paths:
        found = sorted(path.glob("*.in")) if path.is_dir() else [path.with_suffix(".in")]
        if not found or not found[0].exists():
            parser.error(f"no NAME.in file at {path}")
        cases += found

    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, outcome in [(case, pool.submit(check, case, options)) for case in cases]:
            try:
                print(outcome.result(), end="")
            except (Failure, OSError, ValueError, subprocess.TimeoutExpired) as failure:
                print(f"FAILED {case}\n{failure}")
                failures += 1
    print(f"golden: {len(cases) - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
