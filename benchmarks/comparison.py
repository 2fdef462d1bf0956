"""Times a workload on several engines in turn, and checks that they end with the same rows."""

import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from datasets import Size
from session import Session
from workloads import DROP, ICEBERG, Workload

PEERS = ("apache", "delta")


class RowsDiffer(Exception):
    pass


@dataclass(frozen=True)
class Rounds:
    warm_ups: int
    repetitions: int

    @property
    def total(self) -> int:
        return self.warm_ups + self.repetitions

    def medians(self, *timers: Callable[[int], float]) -> list[float]:
        """The median seconds of each timer. They take turns, and are given the round's number."""
        turns = [[timer(n) for timer in timers] for n in range(self.total)]
        return [statistics.median(times) for times in zip(*turns[self.warm_ups :], strict=True)]


class Figures(TypedDict):
    """Of one engine. Each list has an element for each repetition."""

    seconds: list[float]
    cpu_seconds: list[float]
    requests: list[int]
    table_bytes: int | None


class Result(TypedDict):
    name: str
    title: str
    engines: dict[str, Figures]


def measure(workload: Workload, sessions: Sequence[Session], size: Size, rounds: Rounds) -> Result:
    print(f"{workload.name}, {size.rows:,} rows", file=sys.stderr)
    table = workload.name
    figures = {}
    for session in sessions:
        session.provide(workload.data, size)
        session.run(workload.once, table, **_words(size, 0))
        figures[session.engine.name] = Figures(
            seconds=[], cpu_seconds=[], requests=[], table_bytes=None
        )
    for n in range(rounds.total):
        for session in sessions:
            session.run(workload.each_time, table, **_words(size, n))
            before = _requests(session)
            cost = session.run(workload.timed, table, **_words(size, n))
            if n >= rounds.warm_ups:
                own = figures[session.engine.name]
                own["seconds"].append(round(cost.seconds, 4))
                own["cpu_seconds"].append(round(cost.cpu_seconds, 2))
                own["requests"].append(_requests(session) - before)
    rows = {}
    for session in sessions:
        name = session.engine.name
        rows[name] = session.fingerprint(workload.result, table, **_words(size, rounds.total - 1))
        if name in ICEBERG:
            figures[name]["table_bytes"] = session.files(table)[1]
        session.run([DROP], table)
    if len(set(rows.values())) > 1 or any(count == 0 for count, _ in rows.values()):
        raise RowsDiffer(f"{workload.name}: the engines' counts and sums of hashes are {rows}")
    return Result(name=workload.name, title=workload.title, engines=figures)


def seconds(result: Result, engine: str) -> float:
    return statistics.median(result["engines"][engine]["seconds"])


def speed_up(result: Result) -> float | None:
    """Serac's speed over that of the faster peer."""
    peers = [seconds(result, peer) for peer in PEERS if peer in result["engines"]]
    return min(peers) / seconds(result, "serac") if peers and "serac" in result["engines"] else None


def _words(size: Size, n: int) -> dict[str, int]:
    return {"n": n, "rows": size.rows, "key": (size.rows // 3 + 7919 * n) % size.rows}


def _requests(session: Session) -> int:
    return session.setup.proxy.requests if session.setup.proxy else 0
