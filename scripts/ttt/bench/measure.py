"""Ways to time a program. Ours and a peer's always go through the same one."""

import os
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple, Optional, Sequence, TypeVar

from ..client import Child, parse_reply

HERE = Path(__file__).resolve().parent
MOST_ROUNDS = 201
SECONDS_OF_ROUNDS = 3
QUICKER = 7  # how many times less work --quick does

Case = TypeVar("Case")


class WrongAnswer(Exception):
    """A time means nothing unless the work was done right."""


class Job(NamedTuple):
    program: str
    script: str


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    finished: bool
    output: str  # its last few kilobytes

    def expect(self, text: str) -> None:
        if not self.finished:
            raise WrongAnswer("a run did not finish in time; try a higher --limit")
        if text not in self.output:
            raise WrongAnswer(f"expected {text!r} in output that ends {self.output[-200:]!r}")


@dataclass(frozen=True)
class Bench:
    engine: str
    naive: Optional[str]
    fairy: Optional[str]
    limit: int  # seconds for one run
    long_limit: Optional[int]  # None leaves the long solves out
    quick: bool
    scratch: Path

    @property
    def last_output(self) -> Path:
        """All that the latest run wrote."""
        return self.scratch / "output"

    def some(self, cases: Sequence[Case]) -> Sequence[Case]:
        return cases[::QUICKER] if self.quick else cases

    def compile(self, name: str, source: str) -> str:
        program = str(self.scratch / name)
        subprocess.run(["cc", "-O2", "-o", program, "-x", "c", "-"], input=source, text=True,
                       check=True)
        return program

    def compare(self, *jobs: Job, rounds: int = MOST_ROUNDS, limit: int = 0) -> list[Run]:
        """The median whole run of each job, start-up included.

        The jobs take turns, so that a change in the machine's load falls on all alike.
        """
        scripts = [self.scratch / f"script-{index}" for index in range(len(jobs))]
        for job, script in zip(jobs, scripts):
            script.write_text(job.script)
        results: list[list[Run]] = [[] for _ in jobs]
        deadline = time.monotonic() + SECONDS_OF_ROUNDS / (QUICKER if self.quick else 1)
        while len(results[0]) < rounds and time.monotonic() < deadline:
            for job, script, runs in zip(jobs, scripts, results):
                runs.append(self._run(job.program, script, limit or self.limit))
        return [sorted(runs, key=lambda run: run.seconds)[len(runs) // 2] for runs in results]

    def round_trips(self, request: str, *programs: str) -> list[float]:
        rounds = [[self._stopwatch(["ping", "10000", request + "\n", program])[0]
                   for program in programs] for _ in self.some(range(15))]
        return [median(nanoseconds) / 1e9 for nanoseconds in zip(*rounds)]

    def _run(self, program: str, script: Path, limit: int) -> Run:
        output = self.last_output
        with script.open() as source:
            nanoseconds, kilobytes, status = self._stopwatch(
                ["run", str(limit), str(output), program], source.fileno())
        if status not in (0, signal.SIGALRM):
            raise WrongAnswer(f"{program} ended with status {os.waitstatus_to_exitcode(status)}")
        with output.open("rb") as written:
            written.seek(max(0, output.stat().st_size - 4096))
            return Run(nanoseconds / 1e9, kilobytes / 1024, status == 0, written.read().decode())

    def _stopwatch(self, arguments: list[str], stdin: Optional[int] = None) -> list[int]:
        program = self.scratch / "stopwatch"
        if not program.exists():
            self.compile(program.name, (HERE / "stopwatch.c").read_text())
        printed = subprocess.check_output([str(program), *arguments], stdin=stdin)
        return [int(word) for word in printed.split()]


class Dialogue(Child):
    """A running program, ours or a peer, for timing single requests without its start-up."""

    def read_until(self, *beginnings: str) -> str:
        while not (line := self.read()).startswith(beginnings):
            if line.startswith("error"):
                raise WrongAnswer(line)
        return line

    def time_until(self, request: str, *beginnings: str) -> tuple[float, str]:
        started = time.perf_counter()
        self.write(request)
        line = self.read_until(*beginnings)
        return time.perf_counter() - started, line

    def ask(self, request: str) -> tuple[float, dict[str, str]]:
        seconds, reply = self.time_until(request, "ok")
        return seconds, parse_reply(reply).fields
