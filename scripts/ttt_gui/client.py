"""The protocol: an engine as a child process, requests out and replies in. No Tk here."""

import os
import subprocess
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Callable

LONGEST_LINE = 1 << 16
SECONDS_TO_START = 5
SECONDS_TO_REPLY = 30  # far more than any search that the window asks for


class EngineError(Exception):
    """The engine is of no more use. The text completes the sentence "The engine ..."."""


@dataclass(frozen=True)
class Reply:
    fields: dict[str, str]  # what follows "ok"
    refusal: str = ""  # the message that follows "error CODE"


Handler = Callable[[Reply], None]


def ignore(_: Reply) -> None:
    pass


def parse_reply(line: str) -> Reply:
    kind, *words = line.split(" ")
    if line.isprintable():
        if kind == "ok" and all("=" in word for word in words):
            return Reply(dict(word.split("=", 1) for word in words))
        if kind == "error" and len(words) > 1:
            return Reply({}, " ".join(words[1:]))
    raise EngineError(f"sent {line[:40]!a}, which is not a reply")


class Engine:
    """Never waits for a reply: call receive() whenever fileno() is readable."""

    def __init__(self, program: str) -> None:
        try:
            self._process = subprocess.Popen([program], bufsize=0, stdin=subprocess.PIPE,
                                             stdout=subprocess.PIPE)
        except OSError as error:
            raise EngineError(f"{program!r} cannot be started: {error.strerror}") from error
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._unfinished_line = b""
        # Each request gets exactly one reply, in order, so a queue pairs them up.
        self._awaited: deque[tuple[Handler, float]] = deque()
        self.send("id", self._check_protocol, SECONDS_TO_START)

    def fileno(self) -> int:
        return self._replies.fileno()

    def send(self, request: str, handler: Handler = ignore,
             seconds: float = SECONDS_TO_REPLY) -> None:
        self._awaited.append((handler, time.monotonic() + seconds))
        with suppress(BrokenPipeError):  # receive() reports a dead engine
            self._requests.write(request.encode() + b"\n")

    def receive(self) -> None:
        """Pass each reply that has arrived to its handler."""
        data = os.read(self.fileno(), LONGEST_LINE)
        if not data:
            raise EngineError("stopped running")
        *lines, self._unfinished_line = (self._unfinished_line + data).split(b"\n")
        if len(self._unfinished_line) > LONGEST_LINE:
            raise EngineError("sent a line with no end")
        for line in lines:
            if not line.startswith(b"info "):
                self._dispatch(parse_reply(line.decode("latin-1")))

    def check_deadline(self) -> None:
        if self._awaited and time.monotonic() > self._awaited[0][1]:
            raise EngineError("does not answer")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.close()
        self._replies.close()

    def _dispatch(self, reply: Reply) -> None:
        if not self._awaited:
            raise EngineError("sent a reply to no request")
        handler, _ = self._awaited.popleft()
        try:
            handler(reply)
        except (KeyError, ValueError) as error:
            raise EngineError("sent a reply that does not fit the request") from error

    @staticmethod
    def _check_protocol(reply: Reply) -> None:
        if reply.fields.get("protocol") != "1":
            raise EngineError("does not speak protocol 1")
