"""The report of a match: the score, the test's verdict, forfeits, repeated games and times."""

from typing import Optional, Sequence

from .games import Game
from .players import Entrant
from .score import Sprt, interval

MOST_FORFEITS_UNPLAYED = 4  # in a row, with no legal move in between
MOST_REPEATS = 200  # in a row, after which the test can learn nothing more
LATE_SECONDS = 0.05  # past the movetime, which pipes and a busy machine may add


class Side:
    """What is known of one player."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.moves = self.late = self.forfeits = self.forfeits_unplayed = 0
        self.total = self.longest = 0.0

    def add(self, seconds: Sequence[float], has_forfeited: bool) -> None:
        self.moves += len(seconds)
        self.total += sum(seconds)
        self.longest = max([self.longest, *seconds])
        if movetime := self.entrant.movetime:
            self.late += sum(taken > movetime / 1000 + LATE_SECONDS for taken in seconds)
        self.forfeits += has_forfeited
        self.forfeits_unplayed = 0 if seconds else self.forfeits_unplayed + has_forfeited

    @property
    def mean_ms(self) -> float:
        return 1000 * self.total / max(self.moves, 1)

    def __str__(self) -> str:
        late = (f", over its movetime of {self.entrant.movetime} ms in {self.late} of "
                f"{self.moves} moves") if self.late else ""
        return f"{self.mean_ms:.1f} ms (longest {1000 * self.longest:.1f}){late}"


class Scoreboard:
    def __init__(self, entrants: Sequence[Entrant], sprt: Optional[Sprt]) -> None:
        self.sides = [Side(entrant) for entrant in entrants]
        self.sprt = sprt
        self.played = 0
        self._points: list[float] = []  # of each different game
        self._forfeits: list[float] = []
        self._seen: set[tuple[bool, str, str]] = set()
        self._pair: list[tuple[float, bool]] = []
        self._repeats_in_a_row = 0

    def add(self, game: Game) -> None:
        self.played += 1
        for side, seconds, points in zip(self.sides, game.seconds, (game.points, 1 - game.points)):
            side.add(seconds, bool(game.fault) and points == 0)
        # A game that is played again tells nothing new.
        key = game.first_is_x, game.request, game.result
        is_new = key not in self._seen
        self._seen.add(key)
        self._repeats_in_a_row = 0 if is_new else self._repeats_in_a_row + 1
        if is_new:
            self._points.append(game.points)
            self._forfeits += [game.points] if game.fault else []
        self._pair.append((game.points, is_new))
        if len(self._pair) == 2:
            if self.sprt and any(is_new for _, is_new in self._pair):
                self.sprt.add(sum(points for points, _ in self._pair) / 2)
            self._pair.clear()

    def unable(self, has_ended: bool) -> Optional[Entrant]:
        """A player that cannot play at all, against which no score means anything."""
        return next((side.entrant for side in self.sides
                     if side.forfeits_unplayed >= MOST_FORFEITS_UNPLAYED
                     or has_ended and side.forfeits and not side.moves), None)

    @property
    def is_decided(self) -> bool:
        return self.sprt is not None and (self.sprt.verdict != "undecided"
                                          or self._repeats_in_a_row >= MOST_REPEATS)

    def as_json(self) -> dict[str, object]:
        points = self._points
        return {
            "played": self.played, "repeated": self.played - len(points),
            "won": points.count(1), "lost": points.count(0), "drawn": points.count(0.5),
            "score": sum(points) / len(points), "interval": interval(points),
            "sprt": self.sprt and {"verdict": self.sprt.verdict, "llr": self.sprt.llr},
            "players": [{"name": side.entrant.name, "forfeits": side.forfeits, "moves": side.moves,
                         "late_moves": side.late, "mean_ms": side.mean_ms,
                         "longest_ms": 1000 * side.longest} for side in self.sides],
        }

    def __str__(self) -> str:
        points, (first, second) = self._points, self.sides
        low, high = interval(points)
        lines = [f"{first.entrant.name} against {second.entrant.name}: {points.count(1)} won, "
                 f"{points.count(0)} lost, {points.count(0.5)} drawn; score "
                 f"{sum(points) / len(points):.1%} (95% interval {low:.1%} to {high:.1%})"]
        if self._forfeits:
            lines.append(f"By forfeit: {self._forfeits.count(1)} won, "
                         f"{self._forfeits.count(0)} lost")
        if repeated := self.played - len(points):
            lines.append(f"Not counted: {repeated} of the {self.played} games, which repeat "
                         "earlier ones")
        if self.sprt:
            lines.append(str(self.sprt))
        return "\n".join([*lines, f"Time for a move: {first} against {second}"])
