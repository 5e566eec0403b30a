"""The flow of a game: what to ask the engine next, and what its replies mean.

Every change, and every search, starts with a `new` request that holds the whole game. So the engine
has nothing that the session lacks, and one that dies is replaced by asking another the same.
"""

import random
import tkinter as tk
from collections import deque
from dataclasses import replace
from typing import Callable, Optional

from ..client import EngineError, Handler, Reply
from .game import Game, Position, parse_position, parse_values
from .link import Link

COMPUTER = "o"
ANALYSIS_MILLISECONDS = 2000
MOST_RESTARTS = 3  # in a row, with no move made in between


class Session:
    def __init__(self, root: tk.Tk, program: str, level: Optional[str], seed: Optional[int]):
        self.position: Optional[Position] = None
        self.level = level  # None when two people play
        self.hint: Optional[int] = None
        self.values: Optional[dict[int, str]] = None
        self.wants_hint = False
        self.wants_values = False
        self.notice = ""  # news for the player, until the next change
        self.failure = ""  # why there is no engine
        self.on_change: Callable[[], None] = lambda: None

        self._link = Link(root, program, self._recover)
        self._seeds = random.Random(seed)
        self._seed = 0
        self._restarts = 0
        self._proposed: Optional[Game] = None  # sent, and not yet answered
        self._postponed: deque[Callable[[], None]] = deque()  # input that came meanwhile
        self._search: Optional[Handler] = None

    @property
    def computer_to_move(self) -> bool:
        return bool(self.level and self.position and self.position.turn == COMPUTER)

    @property
    def person_to_move(self) -> bool:
        return bool(self.position and self.position.turn != "none" and not self.computer_to_move)

    @property
    def moves_to_undo(self) -> int:
        """Against the computer, undo goes back to the person's last turn."""
        if not self.position:
            return 0
        for count, cell in enumerate(reversed(self.position.game.moves), 1):
            if not self.level or self.position.marks.get(cell) != COMPUTER:
                return count
        return 0

    def new_game(self, game: Game) -> None:
        if self._is_ready(lambda: self.new_game(game)):
            self._seed = self._seeds.getrandbits(64)
            self._propose(game)

    def play(self, cell: int) -> None:
        if self._is_ready(lambda: self.play(cell)) and self.person_to_move:
            self._propose_move(cell)

    def undo(self) -> None:
        if self._is_ready(self.undo) and self.position and self.moves_to_undo:
            game = self.position.game
            self._propose(replace(game, moves=game.moves[:-self.moves_to_undo]))

    def ask_for_hint(self) -> None:
        if self._is_ready(self.ask_for_hint) and self.person_to_move:
            self.wants_hint = True
            self.notice = ""
            self._think()

    def set_level(self, level: Optional[str]) -> None:
        self.level = level
        self._think()

    def show_values(self, wanted: bool) -> None:
        self.wants_values = wanted
        self._think()

    def close(self) -> None:
        self._link.close()

    def _is_ready(self, action: Callable[[], None]) -> bool:
        """Whether the position is settled. If not, the action is run again once it is."""
        if self._proposed:
            self._postponed.append(action)
        return not self._proposed

    def _propose_move(self, cell: int) -> None:
        assert self.position
        game = self.position.game
        self._propose(replace(game, moves=(*game.moves, cell)))

    def _propose(self, game: Game) -> None:
        self._stop_search()
        self.notice = self.failure = ""
        if not self._link.is_open:
            try:
                self._link.open()
            except EngineError as error:
                self._give_up(f"The engine {error}.")
                return
        self._proposed = game
        self._link.send(f"set seed={self._seed}")
        self._link.send(game.request(), self._take_position)

    def _take_position(self, reply: Reply) -> None:
        if reply.refusal:
            self.notice = f"{reply.refusal[:1].upper()}{reply.refusal[1:]}."
        elif (position := parse_position(reply.fields)) != self.position:
            self.position = position
            self.hint = self.values = None
            self.wants_hint = False
            self._restarts = 0
        self._proposed = None
        if not self.position:
            self._give_up(self.notice)
            return
        while self._postponed and not self._proposed:
            self._postponed.popleft()()
        self._think()

    def _think(self) -> None:
        """Start the search that matters most now, if any does."""
        if not self._proposed:
            self._stop_search()
            if self.computer_to_move:
                self._start_search(f"hint level={self.level}", self._take_computer_move)
            elif self.person_to_move and self.wants_hint:
                self._start_search("hint", self._take_hint)
            elif self.person_to_move and self.wants_values and self.values is None:
                self._start_search(f"analyze movetime={ANALYSIS_MILLISECONDS}", self._take_values)
        self.on_change()

    def _start_search(self, request: str, handler: Handler) -> None:
        def finish(reply: Reply) -> None:
            # A search that was stopped still replies, about a position that may be gone.
            if self._search is finish:
                self._search = None
                if reply.refusal:
                    raise EngineError(f"refused to search: {reply.refusal}")
                handler(reply)

        assert self.position
        self._search = finish
        self._link.send(self.position.game.request())
        self._link.send(request, finish)

    def _stop_search(self) -> None:
        if self._search:
            self._search = None
            self._link.send("stop")

    def _free_cell(self, reply: Reply) -> int:
        assert self.position
        cell, game = int(reply.fields["move"]), self.position.game
        if cell in self.position.marks or not 1 <= cell <= game.width * game.height:
            raise EngineError(f"chose cell {cell}, which is not free")
        return cell

    def _take_computer_move(self, reply: Reply) -> None:
        self._propose_move(self._free_cell(reply))

    def _take_hint(self, reply: Reply) -> None:
        self.hint, self.wants_hint = self._free_cell(reply), False
        self._think()

    def _take_values(self, reply: Reply) -> None:
        self.values = parse_values(reply.fields)
        self._think()

    def _recover(self, cause: str) -> None:
        self._restarts += 1
        if not self.position:
            self._give_up(f"The engine {cause}.")
        elif self._restarts > MOST_RESTARTS:
            self._give_up(f"The engine keeps failing: it {cause}.")
        else:
            self._propose(self._proposed or self.position.game)
            self.notice = f"The engine {cause}, so a new one took over."

    def _give_up(self, message: str) -> None:
        self.failure = message
        self._proposed = self._search = None
        self._postponed.clear()
        self._restarts = 0
        self.on_change()
