"""Serac against itself: after many changes, after many commits, and at ten times the rows."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

import comparison
import session
from comparison import Rounds, RowsDiffer
from datasets import Size
from report import Row
from session import Setup
from workloads import CREATE_LOG, DROP, LOAD_ORDERS, LOG_ONE_ROW, MERGE_FEED, Workload, upsert

MERGES = {"recent": upsert("recent"), "scattered": upsert("scattered"), "feed": MERGE_FEED}
SCAN = "SELECT * FROM {t}"
COMMITS_TIMED = 11


def after_merges(setup: Setup, size: Size, rounds: Rounds) -> Iterator[Row]:
    """Merges each of the size's batches, and compares the table with a copy of its rows."""
    with session.start("serac", setup) as serac:
        for changes, merge in MERGES.items():
            print(f"{size.batches} merges of {changes}", file=sys.stderr)
            serac.provide(["orders", changes], size)
            serac.run([LOAD_ORDERS], "merged")
            for batch in range(size.batches):
                serac.run([merge], "merged", n=batch)
            serac.run([LOAD_ORDERS.replace("orders", serac.table("merged"))], "fresh")
            if serac.fingerprint(SCAN, "merged") != serac.fingerprint(SCAN, "fresh"):
                raise RowsDiffer(f"{changes}: the copy of the table has other rows")
            merged, fresh = rounds.medians(serac.timer(SCAN, "merged"), serac.timer(SCAN, "fresh"))
            files, stored = serac.files("merged")
            yield {
                "Changes": changes,
                "MERGEs": size.batches,
                "Files": files,
                "Scan": merged,
                "Scan of fresh": fresh,
                "Scan over fresh": merged / fresh,
                "Size over fresh": stored / serac.files("fresh")[1],
            }
            for table in ("merged", "fresh"):
                serac.run([DROP], table)


def after_commits(setup: Setup, commits: int) -> Iterator[Row]:
    """Both are timed at the end, or the 10th commit would be timed on a JVM that is still cold."""
    with session.start("serac", setup) as serac:
        for table, nth in (("old", commits), ("young", 10)):
            serac.run([CREATE_LOG, *[LOG_ONE_ROW] * (nth - COMMITS_TIMED // 2 - 1)], table, n=0)
        old, young = Rounds(0, COMMITS_TIMED).medians(
            serac.timer(LOG_ONE_ROW, "old"), serac.timer(LOG_ONE_ROW, "young")
        )
        yield {"Commits": commits, "The last": old, "The 10th": young, "Ratio": old / young}
        for table in ("old", "young"):
            serac.run([DROP], table)


def at_ten_times(
    setup: Setup, workloads: Sequence[Workload], size: Size, rounds: Rounds
) -> Iterator[Row]:
    """The table of a tenth of the rows has a tenth of the files, which are as large."""
    one_task_a_file = {"spark.sql.files.openCostInBytes": "1g", **setup.conf}
    sizes = [replace(size, files=10 * size.files), replace(size, rows=size.rows // 10)]
    with session.start("serac", replace(setup, conf=one_task_a_file)) as serac:
        for workload in workloads:
            # Discarded: whichever size came first would be timed on a colder JVM.
            comparison.measure(workload, [serac], sizes[1], rounds)
            large, small = (
                comparison.seconds(comparison.measure(workload, [serac], each, rounds), "serac")
                for each in sizes
            )
            yield {
                "Work": workload.title,
                f"{sizes[1].rows:,} rows": small,
                f"{size.rows:,} rows": large,
                "Ratio": large / small,
            }
