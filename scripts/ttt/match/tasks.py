"""Several games at once in one thread: each is a generator that yields the engine it waits for."""

import select
from typing import Callable, Generator, Iterable, Iterator, Sequence, TypeVar

from ..client import Engine, Reply

SECONDS_BETWEEN_CHECKS = 0.05

Result = TypeVar("Result")
Seat = TypeVar("Seat")
Job = TypeVar("Job")
Task = Generator[Engine, None, Result]


def await_reply(engine: Engine, request: str, seconds: float) -> Task[Reply]:
    replies: list[Reply] = []
    engine.send(request, replies.append, seconds=seconds)
    while not replies:
        yield engine
        if select.select([engine], [], [], 0)[0]:
            engine.receive()
        engine.check_deadline()
    return replies[0]


def advance(tasks: Iterable[Task[None]]) -> dict[Task[None], Engine]:
    """Lets each task go on until it has to wait, and drops those that have ended."""
    return {task: engine for task in tasks if (engine := next(task, None))}


def run_tasks(start: Callable[[Seat, Job], Task[Result]], seats: Sequence[Seat],
              jobs: Iterable[Job]) -> Iterator[Result]:
    """Gives each job a free seat. Results come in the jobs' order, however many seats there are."""
    numbered = enumerate(jobs)
    finished: dict[int, Result] = {}
    free = list(seats)

    def work(seat: Seat, number: int, job: Job) -> Task[None]:
        finished[number] = yield from start(seat, job)
        free.append(seat)

    waiting: dict[Task[None], Engine] = {}
    due = 0
    while True:
        if due in finished:  # before the next job starts, so that an interrupt does not lose it
            yield finished.pop(due)
            due += 1
        elif free and (entry := next(numbered, None)):
            waiting.update(advance([work(free.pop(), *entry)]))
        elif waiting:
            select.select(waiting.values(), [], [], SECONDS_BETWEEN_CHECKS)
            waiting = advance(waiting)
        else:
            return
