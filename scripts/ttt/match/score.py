"""What the first player's points say about its strength."""

import math
from typing import Sequence

Z_95 = 1.96
ERROR_RATE = 0.05  # of the sequential test, either way
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)


def interval(points: Sequence[float]) -> tuple[float, float]:
    """Wilson's, at 95%, which does not shrink to nothing when one side wins every game."""
    games, z = len(points), Z_95
    score = sum(points) / games
    variance = sum((point - score) ** 2 for point in points) / games
    spread = z * math.sqrt(variance * games + z * z / 4)
    low, high = ((sum(points) + z * z / 2 + sign * spread) / (games + z * z) for sign in (-1, 1))
    return abs(low), high


def expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


class Sprt:
    """Wald's sequential probability ratio test, in its normal approximation.

    A sample is a pair of games, since those that share an opening are not independent.
    """

    def __init__(self, elo0: float, elo1: float) -> None:
        self._elos = elo0, elo1
        # A lost and a won pair to start from, so that a few equal results do not look certain.
        self._pairs, self._sum, self._squares = 2, 1.0, 1.0

    def add(self, pair_score: float) -> None:
        self._pairs += 1
        self._sum += pair_score
        self._squares += pair_score ** 2

    @property
    def llr(self) -> float:
        """The log-likelihood ratio of the higher Elo difference to the lower."""
        low, high = map(expected_score, self._elos)
        mean = self._sum / self._pairs
        variance = self._squares / self._pairs - mean ** 2
        return self._pairs * (high - low) * (2 * mean - low - high) / (2 * variance)

    @property
    def verdict(self) -> str:
        if abs(self.llr) < LLR_BOUND:
            return "undecided"
        return "passed" if self.llr > 0 else "failed"

    def __str__(self) -> str:
        return (f"SPRT of {self._elos[1]:g} Elo against {self._elos[0]:g}: {self.verdict} "
                f"(LLR {self.llr:.2f}, bounds -{LLR_BOUND:.2f} and {LLR_BOUND:.2f})")
