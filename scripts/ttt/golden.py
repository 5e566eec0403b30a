"""Run golden tests: feed each NAME.in to a program and compare what it prints with NAME.out.

The program is ttt-engine, unless the first line is "#!ttt FLAGS" or "#!ttt-engine FLAGS"; that
line is not sent. An exit status other than 0 is a last line "[exit status N]" in NAME.out.
Of a search's progress reports only the last is compared, and its time is not.
Each test runs in a scratch folder, with copies of the files beside it that it names.
The programs are those in $TTT_BUILD, or else beside this one, in ../build, or on PATH.
"""

import argparse
import difflib
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from .programs import VERSION, find_program

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
REPORT_TIME = re.compile(rb"^(info nodes=\d+ time=)(\d+|\*)")
FIRST_MESSAGE = re.compile(rb"MESSAGE (rank 1 )?depth ")  # of a report in the Gomocup dialect
WRONG_FLAG = 2
MOST_SECONDS = 1_000_000
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--trace-children=yes"]


class Failure(Exception):
    """What is wrong with one test."""


def readable(output: bytes) -> str:
    return output.decode(errors="backslashreplace").replace("\r", "\\r").replace("\x1b", "\\e")


def command_and_input(case: Path, engine: str) -> tuple[list[str], bytes]:
    script = case.read_bytes()
    first, _, rest = script.removeprefix(BYTE_ORDER_MARK).partition(b"\n")
    if not first.startswith(b"#!"):
        return [engine], script
    if b"\r" in first.rstrip():
        raise Failure("the first line holds a CR, and only LF or CR LF ends a line")
    words = shlex.split(first[2:].decode())
    if not words or words[0] not in ("ttt", "ttt-engine"):
        raise Failure('a first line that starts with "#!" must name ttt or ttt-engine')
    # The case's own flags come later, and so prevail.
    repl = [find_program("ttt"), "--seed=0", f"--engine={engine}"]
    return [*(repl if words[0] == "ttt" else [engine]), *words[1:]], rest


def without_timing(output: bytes) -> bytes:
    """How many reports a search makes depends on the machine, but it always makes a last one."""
    lines: list[bytes] = []
    report = None  # where the running search's latest report is
    for line in output.splitlines(keepends=True):
        line, is_report = REPORT_TIME.subn(rb"\1*", line)
        if is_report:
            if report is not None:
                lines[report] = b""
            report = len(lines)
        elif FIRST_MESSAGE.match(line):
            if report is not None:
                del lines[report:]
            report = len(lines)
        elif not line.startswith((b"info ", b"MESSAGE rank ", b"MESSAGE REALTIME ")):
            report = None
        lines.append(line)
    return b"".join(lines)


def read_golden(golden: Path) -> bytes:
    """An editor may have added CR LF or a byte-order mark; the programs get no such leave."""
    return without_timing(golden.read_bytes().removeprefix(BYTE_ORDER_MARK).replace(b"\r\n", b"\n"))


def run(case: Path, options: argparse.Namespace) -> tuple[bytes, bytes]:
    """Return what belongs in NAME.out, and what was written to stderr."""
    command, script = command_and_input(case, options.engine)
    words = {*re.findall(r"[^\s=\"']+", os.fsdecode(script)), *command,
             *(flag.partition("=")[2] for flag in command)}
    with tempfile.TemporaryDirectory() as logs, tempfile.TemporaryDirectory() as scratch:
        for name in words.intersection(os.listdir(case.parent)):
            if (case.parent / name).is_file():
                shutil.copyfile(case.parent / name, Path(scratch, name))
        # The logs decide, because the REPL's status says nothing of its engine's memory.
        wrapper = [*VALGRIND, f"--log-file={logs}/%p"] if options.valgrind else []
        done = subprocess.run(wrapper + command, input=script, capture_output=True,
                              timeout=options.timeout, cwd=scratch,
                              env={**os.environ, "HOME": scratch, "XDG_STATE_HOME": scratch})
        if complaints := b"".join(log.read_bytes() for log in Path(logs).iterdir()):
            raise Failure(readable(complaints))
    status = b"[exit status %d]\n" % done.returncode if done.returncode else b""
    return without_timing(done.stdout) + status, done.stderr


def difference(golden: Path, expected: bytes, actual: bytes) -> str:
    before, after = (readable(output).split("\n") for output in (expected, actual))
    return "\n".join(difflib.unified_diff(before, after, str(golden), "actual", lineterm=""))


def check(case: Path, options: argparse.Namespace) -> str:
    """Return a report of what was updated, if anything."""
    golden = case.with_suffix(".out")
    if not case.is_file():
        raise Failure(f"{golden} has no {case.name} beside it")
    actual, errors = run(case, options)
    expected = read_golden(golden) if golden.exists() else None
    if actual == expected:
        return ""
    diff = difference(golden, expected or b"", actual)
    if options.update and actual == b"[exit status %d]\n" % WRONG_FLAG:
        raise Failure(f"a wrong flag is not recorded:\n{readable(errors)}")
    if options.update:
        golden.write_bytes(actual)
        return f"updated {golden}\n{diff}\n"
    if expected is None:
        raise Failure(f"{golden} is missing; --update writes it")
    raise Failure(f"{diff}\n{readable(errors)}")


def cases_at(path: Path) -> list[Path]:
    """Those whose NAME.in is lost are among them, so that they fail."""
    found = ([*path.rglob("*.in"), *path.rglob("*.out")] if path.is_dir()
             else [path.with_suffix(".in"), path.with_suffix(".out")])
    return sorted({file.with_suffix(".in") for file in found if file.is_file()})


def write_junit(path: Path, failures: dict[Path, str]) -> None:
    """A test that passed has an empty failure."""
    suite = ElementTree.Element("testsuite", name="golden", tests=str(len(failures)),
                                failures=str(sum(map(bool, failures.values()))))
    for case, failure in failures.items():
        test = ElementTree.SubElement(suite, "testcase", classname=for_xml(str(case.parent)),
                                      name=for_xml(case.stem))
        if failure:
            ElementTree.SubElement(test, "failure").text = for_xml(failure)
    ElementTree.ElementTree(suite).write(path, encoding="utf-8", xml_declaration=True)


def for_xml(text: str) -> str:
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def absolute(program: str) -> str:
    """A bare name stays, to be found on PATH."""
    return os.path.abspath(program) if os.sep in program else program


def main(default: Path = Path("tests/golden")) -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[default], metavar="DIR|NAME.in",
                        help="the tests to run, subfolders included (default: tests/golden)")
    parser.add_argument("--update", action="store_true",
                        help="write each NAME.out that differs, and show what changed")
    parser.add_argument("--valgrind", action="store_true", help="also fail on memory errors")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS",
                        help="for each test (default: %(default)s)")
    parser.add_argument("--engine", type=absolute, default=find_program("ttt-engine"),
                        metavar="PATH", help="the engine to test, also under ttt")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit report")
    parser.add_argument("--version", action="version", version=f"ttt-golden {VERSION}")
    options = parser.parse_args()
    if not 0 < options.timeout <= MOST_SECONDS:
        parser.error(f"--timeout must be more than 0 and at most {MOST_SECONDS}")

    cases: list[Path] = []
    for path in options.paths:
        if not (found := cases_at(path)):
            parser.error(f"no NAME.in file at {path}")
        cases += found

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends the programs too
    failures = dict.fromkeys(cases, "")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, outcome in [(case, pool.submit(check, case, options)) for case in failures]:
            try:
                print(outcome.result(), end="")
            except (Failure, OSError, ValueError, subprocess.TimeoutExpired) as failure:
                print(f"FAILED {case}\n{failure}")
                failures[case] = str(failure)
    failed = sum(map(bool, failures.values()))
    print(f"golden: {len(failures) - failed} passed, {failed} failed")
    if options.junit:
        try:
            write_junit(options.junit, failures)
        except OSError as error:
            parser.exit(1, f"ttt-golden: {options.junit}: {error.strerror}\n")
    return 1 if failed else 0
