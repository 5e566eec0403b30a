"""Keeps an engine running inside Tk's event loop, puts questions to it, and notices if it fails."""

import tkinter as tk
from typing import Any, Callable, Generator, NamedTuple, Optional

from ..client import SECONDS_TO_REPLY, Engine, EngineError, Handler, Reply, ignore
from .game import Fields, Game

MILLISECONDS_BETWEEN_CHECKS = 500


class Question(NamedTuple):
    game: Game
    request: str
    seconds: float = 0  # that it may take, beyond the time that any request is given
    on_report: Optional[Callable[[Fields], None]] = None


Steps = Generator[Question, Fields, None]


class Job(NamedTuple):
    """A generator that yields questions and is sent their answers."""

    name: object  # equal for jobs that would do the same
    steps: Steps


class Link:
    def __init__(self, root: tk.Tk, program: str, on_progress: Callable[[], None],
                 on_failure: Callable[[str], None]) -> None:
        self._root = root
        self._tcl: Any = root.tk  # its file handlers have no type stubs
        self._program = program
        self._on_progress, self._on_failure = on_progress, on_failure
        self._engine: Optional[Engine] = None
        self._job: Optional[Job] = None
        self._timer = ""

    def open(self) -> None:
        if not self._engine:
            engine = self._engine = Engine([self._program])
            engine.greet()
            self._tcl.createfilehandler(engine.fileno(), tk.READABLE,
                                        lambda *_: self._guard(engine.receive))
            self._watch(engine)

    def close(self) -> None:
        if self._engine:
            self._root.after_cancel(self._timer)
            self._tcl.deletefilehandler(self._engine.fileno())
            self._engine.close()
            self._engine = self._job = None

    def send(self, request: str, handler: Handler = ignore) -> None:
        if self._engine:
            self._engine.send(request, handler)

    def work_on(self, job: Optional[Job]) -> None:
        """Drop the job that is running, unless it is this one."""
        if job and self._job and job.name == self._job.name:
            return
        self.hurry()
        self._job = job
        if job:
            self._ask(job, next(job.steps))

    def hurry(self) -> None:
        """Have the running search answer with what it has."""
        if self._engine and self._job:
            self._engine.stop()

    def _ask(self, job: Job, question: Question) -> None:
        # A job that was dropped still gets replies, about a position that may be gone.
        def on_reply(reply: Reply) -> None:
            if self._job is job:
                self._answer(job, reply)

        def on_info(report: Reply) -> None:
            if self._job is job and question.on_report:
                question.on_report(report.fields)
                self._on_progress()

        if self._engine:
            self._engine.send(question.game.request())
            self._engine.send(question.request, on_reply, on_info,
                              SECONDS_TO_REPLY + question.seconds)

    def _answer(self, job: Job, reply: Reply) -> None:
        if reply.refusal:
            raise EngineError(f"refused to search: {reply.refusal}")
        self._job = None
        try:
            question = job.steps.send(reply.fields)
        except StopIteration:
            self._on_progress()
        else:
            self._job = job
            self._ask(job, question)

    def _watch(self, engine: Engine) -> None:
        self._timer = self._root.after(MILLISECONDS_BETWEEN_CHECKS, self._watch, engine)
        self._guard(engine.check_deadline)

    def _guard(self, step: Callable[[], None]) -> None:
        try:
            step()
        except EngineError as error:
            self.close()
            self._on_failure(str(error))
