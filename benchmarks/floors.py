"""What no table format can avoid: Spark's own cost on plain Parquet, and moving the bytes."""

import os
import shutil
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import session
from comparison import Rounds
from datasets import Size
from report import Row
from session import Setup

QUERIES = {
    "An empty job": "SELECT * FROM range(1)",
    "Read every column": "SELECT * FROM orders",
    "Find 1% of rows by a column": "SELECT total FROM orders WHERE account_id % 100 = {n}",
    "Find 1% of keys by a join": """
        SELECT /*+ BROADCAST(s) */ s.* FROM orders t
        JOIN (SELECT * FROM scattered WHERE batch = {n}) s ON t.id = s.id""",
}


def measure(setup: Setup, size: Size, rounds: Rounds) -> Iterator[Row]:
    with session.start("parquet", setup) as spark:
        spark.provide(["orders", "scattered"], size)

        def query(text: str, n: int) -> float:
            return spark.run([text], n=n).seconds

        for title, text in QUERIES.items():
            yield {"Floor": title, "Seconds": _median(partial(query, text), rounds)}
        files = sorted(setup.data_folder("orders", size).glob("*.parquet"))
    megabytes = sum(file.stat().st_size for file in files) // 10**6
    yield {
        "Floor": f"Copy the table's {megabytes} MB, and sync them",
        "Seconds": _median(lambda _: _copy(files, setup.scratch / "copy"), rounds),
    }


def _median(seconds: Callable[[int], float], rounds: Rounds) -> float:
    return statistics.median([seconds(n) for n in range(rounds.total)][rounds.warm_ups :])


def _copy(files: Sequence[Path], folder: Path) -> float:
    folder.mkdir()
    before = time.perf_counter()
    for file in files:
        with shutil.copyfile(file, folder / file.name).open("r+b") as copy:
            os.fsync(copy.fileno())
    seconds = time.perf_counter() - before
    shutil.rmtree(folder)
    return seconds
