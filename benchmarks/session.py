"""An engine's Spark, in a process of its own so that neither classes nor heaps are shared."""

import multiprocessing
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import datasets
import engines
import worker
from delay_proxy import DelayProxy

LOGS = engines.HERE / "target" / "logs"


@dataclass(frozen=True)
class Setup:
    """What all sessions of a run have in common."""

    scratch: Path
    serac_jars: Path
    cores: int
    heap: str
    conf: Mapping[str, str] = field(default_factory=dict)
    flights: Path | None = None
    stand: Mapping[str, str] | None = None
    proxy: DelayProxy | None = None

    def data_folder(self, name: str, size: datasets.Size) -> Path:
        return self.scratch / f"{name}-{size.rows}-{size.batches}-{size.files}"


class Session:
    def __init__(self, setup: Setup, engine: engines.Engine, process: ProcessPoolExecutor) -> None:
        self.setup = setup
        self.engine = engine
        self.namespace = f"{engine.name}_{uuid.uuid4().hex[:8]}"
        self._process = process

    def table(self, name: str) -> str:
        return f"{self.engine.catalog}.{self.namespace}.{name.replace('-', '_')}"

    def run(self, statements: Iterable[str], table: str = "", **words: int) -> worker.Cost:
        filled = [self._fill(statement, table, words) for statement in statements]
        return self._process.submit(worker.execute, filled).result()

    def timer(self, statement: str, table: str = "") -> Callable[[int], float]:
        """Runs the statement with a round's number as its `n`, and gives the seconds."""
        return lambda n: self.run([statement], table, n=n).seconds

    def first_row(self, query: str, table: str) -> tuple[Any, ...]:
        return self._process.submit(worker.first_row, self._fill(query, table, {})).result()

    def fingerprint(self, query: str, table: str, **words: int) -> tuple[Any, ...]:
        return self._process.submit(worker.fingerprint, self._fill(query, table, words)).result()

    def files(self, table: str) -> tuple[int, int]:
        """The number and the bytes of an Iceberg table's live files."""
        count, size = self.first_row(
            "SELECT count(*), sum(file_size_in_bytes) FROM {t}.files", table
        )
        return count, size

    def provide(self, names: Iterable[str], size: datasets.Size) -> None:
        """Makes data sets visible as views, and writes those that no session has written yet."""
        statements = []
        for name in names:
            if name == "flights":
                rows = f"SELECT *, date(date) AS day FROM {_parquet(self.setup.flights)}"
            else:
                folder = self.setup.data_folder(name, size)
                rows = f"SELECT * FROM {_parquet(folder)}"
                if not folder.exists():
                    self._process.submit(worker.save, datasets.queries(size)[name], folder).result()
            statements.append(f"CREATE OR REPLACE TEMPORARY VIEW {name} AS {rows}")
        self._process.submit(worker.execute, statements).result()

    def _fill(self, statement: str, table: str, words: Mapping[str, int]) -> str:
        name = self.table(table)
        dialect = {word: text.format(t=name) for word, text in self.engine.dialect.items()}
        return statement.format(t=name, **dialect, **words)


@contextmanager
def start(name: str, setup: Setup) -> Iterator[Session]:
    LOGS.mkdir(parents=True, exist_ok=True)
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(prefix=name, dir=setup.scratch) as folder,
        ProcessPoolExecutor(1, spawn) as process,
    ):
        engine = engines.configure(name, Path(folder), setup.serac_jars, setup.stand)
        conf = {
            "spark.master": f"local[{setup.cores}]",
            "spark.driver.memory": setup.heap,
            "spark.driver.host": "127.0.0.1",
            "spark.local.dir": folder,
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.shuffle.partitions": str(2 * setup.cores),
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.warehouse.dir": folder,
            # Iceberg's default, which Delta Lake and plain Parquet then write too.
            "spark.sql.parquet.compression.codec": "zstd",
            "spark.sql.legacy.allowHashOnMapType": "true",
            **engine.conf,
            **setup.conf,
        }
        process.submit(worker.start, conf, LOGS / f"{name}.log").result()
        try:
            session = Session(setup, engine, process)
            session.run([f"CREATE NAMESPACE {engine.catalog}.{session.namespace}"])
            yield session
        finally:
            process.submit(worker.stop).result()


def _parquet(path: Path | None) -> str:
    return f"parquet.`{str(path).replace('`', '``')}`"
