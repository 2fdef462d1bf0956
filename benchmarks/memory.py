"""Jobs that must fit a small heap. Each gets a new JVM, and its rows are checked."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pyspark

import engines
import session
from comparison import RowsDiffer
from report import Row
from session import Session, Setup
from worker import Cost
from workloads import DROP

MANY_FILES = engines.HERE / "jvm/src/main/java/dev/serac/benchmarks/ManyFiles.java"
ROWS_IN_512_MB = 4_800_000
TABLE = "large"
UPSERT = """MERGE INTO {{t}} t USING ({}) s ON t.id = s.id
    WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"""

Job = Callable[[Session, float], tuple[str, Cost]]
"""Takes the share of its full size to run at, and returns what it did and what that cost."""


def every_row(serac: Session, share: float) -> tuple[str, Cost]:
    rows = int(ROWS_IN_512_MB * share)
    create = "CREATE TABLE {t} TBLPROPERTIES ('write.target-file-size-bytes' = '1073741824') AS"
    serac.run([create + _noise(rows, files=1)], TABLE)
    megabytes = serac.files(TABLE)[1] >> 20
    changed = _noise(rows, version=1)
    cost = serac.run([UPSERT.format(changed)], TABLE)
    _expect(serac, "SELECT * FROM {t}", changed)
    return f"MERGE that changes every row of a file of {megabytes} MB", cost


def large_source(serac: Session, share: float) -> tuple[str, Cost]:
    rows = int(2_000_000 * share)

    def documents(count: int, version: int) -> str:
        return f"SELECT id, repeat(hex(xxhash64(id, {version})), 64) AS body FROM range({count})"

    serac.run(["CREATE TABLE {t} AS " + documents(rows // 2, 0)], TABLE)
    cost = serac.run([UPSERT.format(documents(rows, 1))], TABLE)
    _expect(serac, "SELECT * FROM {t}", documents(rows, 1))
    return f"MERGE of a source of {rows >> 10:,} MB", cost


def _many_partitions(distribution: str) -> Job:
    def job(serac: Session, share: float) -> tuple[str, Cost]:
        partitions = max(2, int(2000 * share))
        rows = f" SELECT pmod(hash(id), {partitions}) AS shop, * FROM ({_noise(2000 * partitions)})"
        create = f"""CREATE TABLE {{t}} PARTITIONED BY (shop) TBLPROPERTIES (
            'write.distribution-mode' = '{distribution}',
            'write.spark.fanout.enabled' = 'true') AS"""
        cost = serac.run([create + rows], TABLE)
        _expect(serac, "SELECT * FROM {t}", rows)
        return f"Unsorted write into {partitions:,} partitions, distribution {distribution}", cost

    return job


def many_files(serac: Session, share: float) -> tuple[str, Cost]:
    files = int(1_000_000 * share)
    rows = _noise(1000, files=1)
    serac.run(["CREATE TABLE {t} AS" + rows], TABLE)
    jars = [*engines.jars_in(serac.setup.serac_jars), Path(pyspark.__file__).parent / "jars" / "*"]
    prefix = engines.CATALOG + "."
    options = [
        f"{key.removeprefix(prefix)}={value}"
        for key, value in serac.engine.conf.items()
        if key.startswith(prefix)
    ]
    java = ["java", "-Xmx1g", "-cp", ":".join(map(str, jars)), str(MANY_FILES)]
    with (session.LOGS / "serac.log").open("a") as log:
        subprocess.run(
            [*java, serac.namespace, TABLE, str(files), *options], stderr=log, check=True
        )
    total = "SELECT max(int(summary['total-data-files'])) FROM {t}.snapshots"
    (listed,) = serac.first_row(total, TABLE)
    cost = serac.run(["SELECT * FROM {t} WHERE id = 7"], TABLE)
    _expect(serac, "SELECT * FROM {t} WHERE id = 7", f"{rows} WHERE id = 7")
    return f"First point query over {listed:,} files", cost


JOBS: dict[str, Job] = {
    "every-row": every_row,
    "large-source": large_source,
    "partitions-hash": _many_partitions("hash"),
    "partitions-fanout": _many_partitions("none"),
    "many-files": many_files,
}


def run(setup: Setup, names: Sequence[str], share: float) -> Iterator[Row]:
    for name in names:
        print(f"{name}, in a heap of {setup.heap}", file=sys.stderr)
        with session.start("serac", setup) as serac:
            title, cost = JOBS[name](serac, share)
            yield {"Job": title, "Heap": setup.heap, "Seconds": cost.seconds}
            serac.run([DROP], TABLE)


def _noise(rows: int, version: int = 0, files: int = 2) -> str:
    """Rows of about 115 bytes that are quick to make, and that no codec shrinks."""
    values = [f"xxhash64(id, {version}, {column})" for column in range(14)]
    values[:2] = [f"string({value})" for value in values[:2]]
    columns = ", ".join(f"{value} AS c{column}" for column, value in enumerate(values))
    return f" SELECT id, {columns} FROM range(0, {rows}, 1, {files})"


def _expect(serac: Session, query: str, same_as: str) -> None:
    if serac.fingerprint(query, TABLE) != serac.fingerprint(same_as, TABLE):
        raise RowsDiffer(f"{query} has other rows than were written")
