"""What no table format can avoid: Spark's own cost on plain Parquet, and moving the bytes."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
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
        for title, text in QUERIES.items():
            (seconds,) = rounds.medians(spark.timer(text))
            yield {"Floor": title, "Seconds": seconds}
        files = sorted(setup.data_folder("orders", size).glob("*.parquet"))
    megabytes = sum(file.stat().st_size for file in files) // 10**6
    (seconds,) = rounds.medians(lambda _: _copy(files, setup.scratch / "copy"))
    yield {"Floor": f"Copy the table's {megabytes} MB, and sync them", "Seconds": seconds}


def _copy(files: Sequence[Path], folder: Path) -> float:
    folder.mkdir()
    before = time.perf_counter()
    for file in files:
        with shutil.copyfile(file, folder / file.name).open("r+b") as copy:
            os.fsync(copy.fileno())
    seconds = time.perf_counter() - before
    shutil.rmtree(folder)
    return seconds
