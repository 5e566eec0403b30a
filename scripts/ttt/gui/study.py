"""What has been found out about one position, and the questions that find out more."""

from typing import Generator, NamedTuple, Optional

from .analysis import Line, Reason, Verdict, parse_lines, parse_reason, parse_values
from .game import FREESTYLE, Fields, Game, Position, parse_cells
from .link import Question, Steps

TOP_MOVES = 3
SECONDS_FOR_VALUES = 2


class Advice(NamedTuple):
    """The best move in a position, and why."""

    line: Line
    reason: Reason

    @property
    def cell(self) -> int:
        return self.line.moves[0]


class Lesson(NamedTuple):
    """What was wrong with the move that led to a position."""

    verdict: Verdict
    merit: Reason  # of the better move
    answer: Optional[Advice]  # for the opponent, unless the game has ended


def timed(game: Game, request: str, seconds: Optional[float]) -> Question:
    """With no seconds, the engine's own limit holds, and the answer is repeatable."""
    if seconds is None:
        return Question(game, request)
    return Question(game, f"{request} movetime={max(1, round(1000 * seconds))}", seconds)


def advise(game: Game, seconds: Optional[float] = None) -> Generator[Question, Fields, Advice]:
    best = parse_lines((yield timed(game, "evaluate", seconds)), game)[0]
    return Advice(best, parse_reason((yield Question(game, f"explain {best.moves[0]}")), game))


class Study:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.knows_fouls = position.game.rule == FREESTYLE or position.result != "none"
        self.forbidden: set[int] = set()  # to the side to move
        self.wants_hint = False
        self.hint: Optional[Advice] = None
        self.lesson: Optional[Lesson] = None
        self.values: Optional[dict[int, str]] = None
        self.lines: list[Line] = []  # best first
        self.seconds_ranked = 0.0  # the limit of the last search for them that ran to its end

    @property
    def legal_cells(self) -> set[int]:
        return self.position.free_cells - self.forbidden

    @property
    def little_is_proved(self) -> bool:
        return self.values is not None and 2 * len(self.values) < len(self.legal_cells)

    def find_fouls(self) -> Steps:
        if not self.knows_fouls:
            game = self.position.game
            legal = parse_cells((yield Question(game, "legal"))["moves"], game)
            self.forbidden, self.knows_fouls = self.position.free_cells - set(legal), True

    def find_hint(self, seconds: Optional[float]) -> Steps:
        self.hint = yield from advise(self.position.game, seconds)
        self.wants_hint = False

    def find_lesson(self, verdict: Verdict) -> Steps:
        game = self.position.game
        merit = parse_reason((yield Question(game.after(-1), f"explain {verdict.better}")), game)
        answer = (yield from advise(game)) if self.position.result == "none" else None
        self.lesson = Lesson(verdict, merit, answer)

    def prove_values(self) -> Steps:
        self.values = parse_values((yield timed(self.position.game, "analyze", SECONDS_FOR_VALUES)))

    def rank_moves(self, seconds: float) -> Steps:
        def take(fields: Fields) -> None:
            if fields.get("lines"):
                self.lines = parse_lines(fields, self.position.game)

        question = timed(self.position.game, f"evaluate top={TOP_MOVES}", seconds)
        take((yield question._replace(on_report=take)))
        self.seconds_ranked = seconds
