"""A client for the engine's protocol. It needs only the standard library, so copy it freely.

A script waits for each reply:

    with Engine(["ttt-engine"]) as engine:
        print(engine.ask("ai").fields["move"])

An event loop never waits. It calls send() with a handler, receive() whenever fileno() is readable,
and check_deadline() now and then.
"""

import math
import os
import select
import signal
import subprocess
import time
from collections import deque
from contextlib import suppress
from typing import Any, Callable, NamedTuple, Optional, Sequence, TypeVar

LONGEST_LINE = 1 << 16
SECONDS_TO_START = 5.0
SECONDS_TO_REPLY = 30.0
SECONDS_TO_EXIT = 1.0

Self = TypeVar("Self", bound="Child")


class EngineError(Exception):
    """The engine is of no more use. The text completes the sentence "The engine ..."."""


class Late(EngineError):
    """It may only be slow."""

    def __init__(self) -> None:
        super().__init__("does not answer")


class Child:
    """A program that reads and writes lines, in a process group that Ctrl-C does not reach."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        try:
            self.process = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE,
                                            stdout=subprocess.PIPE, start_new_session=True,
                                            **options)
        except OSError as error:
            raise EngineError(f"{command[0]!r} cannot be started: {error.strerror}") from error
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self.unread = bytearray()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fileno(self) -> int:
        return self._output.fileno()

    def write(self, line: str) -> None:
        with suppress(BrokenPipeError):  # the next read reports a dead program
            self._input.write(line.encode() + b"\n")

    def read(self, deadline: float = math.inf) -> str:
        """The next line, if it comes before time.monotonic() reaches the deadline."""
        while (line := self._take_line()) is None:
            wait = None if deadline == math.inf else max(0, deadline - time.monotonic())
            if not select.select([self], [], [], wait)[0]:
                raise Late
            self._fill()
        return line

    def close(self) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # it has ended by itself
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._input.close()
        self._output.close()

    def _fill(self) -> None:
        if not (data := os.read(self.fileno(), LONGEST_LINE)):
            raise EngineError(f"stopped running{self._cause_of_end()}")
        self.unread += data

    def _cause_of_end(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            status = self.process.wait(SECONDS_TO_EXIT)
            with suppress(ProcessLookupError, PermissionError):  # it left nothing running
                os.killpg(self.process.pid, signal.SIGKILL)
            if status < 0:
                return f" (signal {-status}, {signal.strsignal(-status)})"
            return f" (exit status {status})"
        return ""

    def _take_line(self) -> Optional[str]:
        if (end := self.unread.find(b"\n")) < 0:
            if len(self.unread) > LONGEST_LINE:
                raise EngineError("sent a line with no end")
            return None
        line = self.unread[:end].decode("latin-1")
        del self.unread[:end + 1]
        return line


class Reply(NamedTuple):
    fields: dict[str, str]  # the key=value words after "ok" or "info"
    code: str = ""  # the word after "error"
    refusal: str = ""  # the message after that


def parse_reply(line: str) -> Reply:
    kind, *words = line.split() or [""]
    if line.removesuffix("\r").isprintable():
        if kind == "info" or kind == "ok" and all("=" in word for word in words):
            return Reply(dict(word.split("=", 1) for word in words if "=" in word))
        if kind == "error" and words:
            return Reply({}, words[0], " ".join(words[1:] or words))
    raise EngineError(f"sent {line[:40]!a}, which is not a reply")


Handler = Callable[[Reply], None]


def ignore(_: Reply) -> None:
    pass


class Request(NamedTuple):
    text: str
    on_reply: Handler
    on_info: Optional[Handler]
    seconds: float


class Engine(Child):
    """Each request gets exactly one reply, in order, so a queue pairs them up."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        super().__init__(command, **options)
        self._awaited: deque[Request] = deque()
        self._deadline = math.inf  # for the oldest of them

    def greet(self) -> None:
        """Checks that the program is an engine, without waiting for its answer."""
        def check(reply: Reply) -> None:
            if reply.fields.get("protocol") != "1":
                raise EngineError("does not speak protocol 1")

        self.send("id", check, seconds=SECONDS_TO_START)

    def send(self, request: str, on_reply: Handler = ignore, on_info: Optional[Handler] = None,
             seconds: float = SECONDS_TO_REPLY) -> None:
        """The seconds, which may be math.inf, count from the reply to the request before."""
        self._awaited.append(Request(request, on_reply, on_info, seconds))
        if len(self._awaited) == 1:
            self._start_clock()
        self.write(request)

    @property
    def awaited(self) -> str:
        """The oldest request that has had no reply, or an empty string."""
        return self._awaited[0].text if self._awaited else ""

    def stop(self) -> None:
        """Ends every search sent so far. Each still replies to its handler."""
        self.send("stop")
        self._deadline = min(self._deadline, time.monotonic() + SECONDS_TO_REPLY)

    def receive(self) -> None:
        """Passes what has arrived to the handlers."""
        self._fill()
        while (line := self._take_line()) is not None:
            self._dispatch(line)

    def check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise Late

    def wait(self) -> None:
        """Returns once every request has had its reply."""
        while self._awaited:
            line = self.read(self._deadline)
            if line.startswith("info "):  # endless reports buy no time
                self.check_deadline()
            self._dispatch(line)

    def ask(self, request: str, seconds: float = SECONDS_TO_REPLY) -> Reply:
        replies: list[Reply] = []
        self.send(request, replies.append, seconds=seconds)
        self.wait()
        return replies[0]

    def _start_clock(self) -> None:
        seconds = self._awaited[0].seconds if self._awaited else math.inf
        self._deadline = time.monotonic() + seconds

    def _dispatch(self, line: str) -> None:
        try:
            if not line.startswith("info "):
                self._finish(parse_reply(line))
            elif self._awaited and (on_info := self._awaited[0].on_info):
                on_info(parse_reply(line))
        except (KeyError, ValueError) as error:  # so that handlers need not check each key
            raise EngineError("sent a reply that does not fit the request") from error

    def _finish(self, reply: Reply) -> None:
        if not self._awaited:
            raise EngineError("sent a reply to no request")
        request = self._awaited.popleft()
        self._start_clock()
        request.on_reply(reply)
