"""Markdown tables, printed a row at a time because some rows take minutes."""

from typing import Optional

ABSENT = "-"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def duration(seconds: Optional[float]) -> str:
    if seconds is None:
        return ABSENT
    if abs(seconds) >= 1:
        return f"{rounded(seconds)} s"
    if abs(seconds) >= 1e-4:
        return f"{rounded(seconds * 1e3)} ms"
    return f"{rounded(seconds * 1e6)} \u00b5s"


def memory(megabytes: Optional[float]) -> str:
    return ABSENT if megabytes is None else f"{rounded(megabytes)} MB"


def ratio(numerator: Optional[float], denominator: Optional[float]) -> str:
    return f"{rounded(numerator / denominator)}x" if numerator and denominator else ABSENT
