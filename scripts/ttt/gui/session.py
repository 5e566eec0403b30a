"""The flow of a game: what to ask the engine next, and what its replies mean.

Every move, and every search, starts with a `new` request that holds the whole game. So the engine
has nothing that the session lacks, and one that dies is replaced by asking another the same.
"""

import random
import tkinter as tk
from collections import Counter, deque
from dataclasses import dataclass, replace
from typing import Callable, NamedTuple, Optional

from ..client import EngineError, Reply
from .analysis import Verdict, parse_review
from .game import Game, Players, Position, parse_position
from .link import Job, Link, Question, Steps
from .study import SECONDS_FOR_VALUES, Study, timed

SECONDS_OF_ANALYSIS = 60  # for one position, so that a forgotten window comes to rest
MOST_RESTARTS = 3  # in a row, with no move made in between
MOST_EARLIER_GAMES = 100
FOULS = {"a double three": "two open threes at once", "a double four": "two fours at once",
         "an overline": "six or more in a row"}  # by the engine's name for each


@dataclass(frozen=True)
class Record:
    """A game as far as it has been played."""

    end: Position
    players: Players
    is_scored: bool = False  # a game counts once, however often its end is replayed
    review: Optional[list[Verdict]] = None

    def own_plies(self) -> list[int]:
        """The numbers of the moves that people made."""
        return [ply for ply, cell in enumerate(self.end.game.moves, 1)
                if not self.players.is_computer(self.end.marks[cell])]

    def verdict(self, ply: int) -> Optional[Verdict]:
        return self.review[ply - 1] if self.review and ply else None

    def fault(self, ply: int) -> Optional[Verdict]:
        verdict = self.verdict(ply)
        return verdict if verdict and verdict.grade != "good" else None

    def own_faults(self) -> list[int]:
        return [ply for ply in self.own_plies() if self.fault(ply)]

    def scorer(self, result: str) -> str:
        """Whom the score credits with a result."""
        if result == "draw":
            return "Drawn"
        if self.players.level:
            return "Computer" if self.players.is_computer(result) else "You"
        return self.end.game.side_name(result)


class Proposal(NamedTuple):
    """A game for the engine to accept or refuse."""

    game: Game
    on_accepted: Callable[[Position], None]
    on_refused: Callable[[str], str]  # turns the engine's message into one for the player


class Session:
    def __init__(self, root: tk.Tk, program: str, seed: Optional[int]) -> None:
        self.record = Record(Position(Game(), {}, "none"), Players())
        self.study = Study(self.record.end)  # of the position on the board
        self.earlier: deque[Record] = deque(maxlen=MOST_EARLIER_GAMES)
        self.score: Counter[str] = Counter()
        self.seconds: Optional[float] = None  # for the computer to think
        self.has_started = False
        self.wants_values = self.wants_analysis = self.wants_review = False
        self.notice = ""  # news for the player, until the next change
        self.failure = ""  # why there is no engine
        self.on_change: Callable[[], None] = lambda: None

        self._link = Link(root, program, self._think, self._recover)
        self._seeds = random.Random(seed)
        self._seed = 0
        self._restarts = 0
        self._proposal: Optional[Proposal] = None  # sent, and not yet answered
        self._postponed: deque[Callable[[], None]] = deque()  # input that came meanwhile

    @property
    def position(self) -> Position:
        return self.study.position

    @property
    def ply(self) -> int:
        return len(self.position.game.moves)

    @property
    def last_ply(self) -> int:
        return len(self.record.end.game.moves)

    @property
    def person_to_move(self) -> bool:
        turn = self.position.turn
        return turn != "none" and not self.record.players.is_computer(turn)

    @property
    def computer_to_move(self) -> bool:
        """It waits while an earlier position is on the board."""
        return self.record.players.is_computer(self.position.turn) and self.ply == self.last_ply

    @property
    def is_fresh(self) -> bool:
        """Whether replacing the game would lose nothing."""
        return not (self.record.own_plies() or self.record.end.game.start)

    @property
    def shows_lines(self) -> bool:
        return self.wants_analysis or self.wants_values and self.study.little_is_proved

    @property
    def can_undo(self) -> bool:
        return self._undo_ply() is not None or self.is_fresh and bool(self.earlier)

    def perform(self, action: Callable[[], None]) -> None:
        """All input comes through here, to act in order and on a position that is settled."""
        if self._proposal:
            self._postponed.append(action)
        elif self._connect():
            action()
            self._think()

    def start(self, game: Game, players: Players, source: str = "", news: str = "") -> None:
        def begin(position: Position) -> None:
            self._replace(Record(position, players, is_scored=position.result != "none"))
            self.has_started, self.notice = True, news

        self._seed = self._seeds.getrandbits(64)
        self._send_settings()
        trouble = f"Cannot open {source}" if source else "That game cannot be played"
        self._propose(Proposal(game, begin, lambda cause: f"{trouble}: {cause}."))

    def play(self, cell: int) -> None:
        """With one's own mistake on the board and the computer to answer, replace that move."""
        is_retry = self.record.fault(self.ply) and not self.person_to_move
        if is_retry and cell not in self.position.marks and self.position.result == "none":
            self.play_on()
        if self.person_to_move:
            self.wants_review = False
            self._propose_move(cell)

    def go_to(self, ply: int) -> None:
        if (ply := min(max(ply, 0), self.last_ply)) != self.ply:
            self._show(ply)

    def undo(self) -> None:
        if (ply := self._undo_ply()) is not None:
            self.go_to(ply)
        elif self.is_fresh:
            self.bring_back()

    def redo(self) -> None:
        turns = (ply - 1 for ply in self.record.own_plies() if ply - 1 > self.ply)
        self.go_to(next(turns, self.last_ply))

    def play_on(self) -> None:
        """Drop the later moves, and the last one too if it was a mistake."""
        ply = self.ply - 1 if self.record.fault(self.ply) else self.ply
        if dropped := self.record.end.game.moves[ply:]:
            was_fault = ply < self.ply
            self._replace(replace(self.record, end=self.record.end.after(ply), review=None))
            if was_fault and self.person_to_move:
                name = self.position.game.cell_name(dropped[0])
                self.notice = f"Try again! Last time you played at {name}."

    def bring_back(self) -> None:
        """Return to the game that was last replaced. This one joins the far end of the queue."""
        if self.earlier:
            record = self.earlier.pop()
            if not self.is_fresh:
                self.earlier.appendleft(self.record)
            self.record, self.wants_review = record, False
            self._show(self.last_ply)

    def set_level(self, level: Optional[str]) -> None:
        self.record = replace(self.record, players=replace(self.record.players, level=level))

    def ask_for_hint(self) -> None:
        if self.person_to_move:
            self.study.wants_hint, self.notice = not self.study.hint, ""

    def review(self) -> None:
        """Start the review, or go on to its next mistake."""
        self.notice = ""
        if not self.record.review:
            self.wants_review = self.last_ply > 0
        elif faults := self.record.own_faults():
            self.go_to(next((ply for ply in faults if ply > self.ply), faults[0]))

    def toggle_values(self) -> None:
        self.wants_values, self.notice = not self.wants_values, ""

    def toggle_analysis(self) -> None:
        self.wants_analysis, self.notice = not self.wants_analysis, ""

    def move_now(self) -> None:
        """Take the best move or hint so far. Half a review would mislead, so that is dropped."""
        if self.computer_to_move or self.study.wants_hint:
            self._link.hurry()
        else:
            self.wants_review = False

    def close(self) -> None:
        self._link.close()

    def _undo_ply(self) -> Optional[int]:
        """Against the computer, undo goes back to the person's last turn."""
        return max((ply - 1 for ply in self.record.own_plies() if ply <= self.ply), default=None)

    def _show(self, ply: int) -> None:
        self.study = Study(self.record.end.after(ply))
        self.notice, self._restarts = "", 0

    def _replace(self, record: Record) -> None:
        if not self.is_fresh:
            self.earlier.append(self.record)
        self.record, self.wants_review = record, False
        self._show(self.last_ply)

    def _take_move(self, position: Position) -> None:
        record = replace(self.record, end=position, review=None)
        if position.result != "none" and not record.is_scored:
            self.score[record.scorer(position.result)] += 1
            record = replace(record, is_scored=True)
        if self.ply < self.last_ply:
            self._replace(record)
        else:
            self.record = record
            self._show(self.last_ply)

    def _propose_move(self, cell: int) -> None:
        def reword(cause: str) -> str:
            for name, words in FOULS.items():
                if name in cause:
                    return f"In renju, {game.side_name(game.first)} may not make {words} ({name})."
            # The engine numbers the cells, where the board may letter them.
            text = cause.replace(f"cell {cell}", f"cell {game.cell_name(cell)}")
            return f"{text[:1].upper()}{text[1:]}."

        game = self.position.game
        self._propose(Proposal(game.then(cell), self._take_move, reword))

    def _propose(self, proposal: Proposal) -> None:
        def finish(reply: Reply) -> None:
            if reply.refusal:
                self.notice = proposal.on_refused(reply.refusal)
            else:
                proposal.on_accepted(parse_position(reply.fields))
            self._settle()

        self._proposal = proposal
        self._link.work_on(None)
        self._link.send(proposal.game.request(), finish)

    def _settle(self) -> None:
        self._proposal = None
        if not self.has_started:
            self._give_up(self.notice)
            return
        self._think()
        while self._postponed and not self._proposal:
            self.perform(self._postponed.popleft())

    def _think(self) -> None:
        if not self._proposal:
            self._link.work_on(self._most_urgent_job())
        self.on_change()

    def _most_urgent_job(self) -> Optional[Job]:
        study, record = self.study, self.record
        if self.computer_to_move:
            return Job(("move", study, record.players), self._choose_move())
        if study.wants_hint:
            return Job(("hint", study), study.find_hint(self.seconds))
        if self.wants_review:
            return Job(("review", record.end.game), self._judge_moves())
        if not study.knows_fouls:  # after the review, which stepping must not start anew
            return Job(("fouls", study), study.find_fouls())
        if (fault := record.fault(self.ply)) and not study.lesson:
            return Job(("lesson", study), study.find_lesson(fault))
        if self.position.result != "none":
            return None
        if self.wants_values and study.values is None:
            return Job(("values", study), study.prove_values())
        seconds = SECONDS_OF_ANALYSIS if self.wants_analysis else SECONDS_FOR_VALUES
        if self.shows_lines and study.seconds_ranked < seconds:
            return Job(("lines", study, seconds), study.rank_moves(seconds))
        return None

    def _choose_move(self) -> Steps:
        game = self.position.game
        fields = yield timed(game, f"hint level={self.record.players.level}", self.seconds)
        yield from self.study.find_fouls()
        if (cell := int(fields["move"])) not in self.study.legal_cells:
            raise EngineError(f"chose cell {cell}, which cannot be played")
        self._propose_move(cell)

    def _judge_moves(self) -> Steps:
        game = self.record.end.game
        review = parse_review((yield Question(game, "review", seconds=len(game.moves))), game)
        self.record, self.wants_review = replace(self.record, review=review), False
        self._show(min(self.record.own_faults(), default=self.ply))

    def _connect(self) -> bool:
        """Start an engine if there is none, and say whether there is one now."""
        if self.failure or not self.has_started:
            self.failure = ""
            self._restart()
        return not self.failure

    def _restart(self) -> None:
        try:
            self._link.open()
        except EngineError as error:
            self._give_up(f"The engine {error}.")
        else:
            if self.has_started:
                self._send_settings()

    def _send_settings(self) -> None:
        self._link.send(f"set seed={self._seed} info=on")

    def _recover(self, cause: str) -> None:
        self._restarts += 1
        if not self.has_started:
            self._give_up(f"The engine {cause}.")
        elif self._restarts > MOST_RESTARTS:
            self._give_up(f"The engine keeps failing: it {cause}.")
        else:
            self.notice = f"The engine {cause}, so a new one took over."
            self._restart()
            if not self.failure:
                if self._proposal:
                    self._propose(self._proposal)
                self._think()

    def _give_up(self, message: str) -> None:
        self.failure = message
        self._proposal = None
        self._postponed.clear()
        self._restarts = 0
        self.on_change()
