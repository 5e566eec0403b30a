"""Keeps an engine running inside Tk's event loop, and notices when it fails."""

import tkinter as tk
from typing import Any, Callable, Optional

from ..client import Engine, EngineError, Handler, ignore

MILLISECONDS_BETWEEN_CHECKS = 500


class Link:
    def __init__(self, root: tk.Tk, program: str, on_failure: Callable[[str], None]) -> None:
        self._root = root
        self._tcl: Any = root.tk  # its file handlers have no type stubs
        self._program = program
        self._on_failure = on_failure
        self._engine: Optional[Engine] = None
        self._timer = ""

    @property
    def is_open(self) -> bool:
        return self._engine is not None

    def open(self) -> None:
        engine = self._engine = Engine([self._program])
        engine.greet()
        self._tcl.createfilehandler(engine.fileno(), tk.READABLE,
                                    lambda *_: self._guard(engine.receive))
        self._watch(engine)

    def send(self, request: str, handler: Handler = ignore) -> None:
        if self._engine:
            self._engine.send(request, handler)

    def close(self) -> None:
        if self._engine:
            self._root.after_cancel(self._timer)
            self._tcl.deletefilehandler(self._engine.fileno())
            self._engine.close()
            self._engine = None

    def _watch(self, engine: Engine) -> None:
        self._timer = self._root.after(MILLISECONDS_BETWEEN_CHECKS, self._watch, engine)
        self._guard(engine.check_deadline)

    def _guard(self, step: Callable[[], None]) -> None:
        try:
            step()
        except EngineError as error:
            self.close()
            self._on_failure(str(error))
