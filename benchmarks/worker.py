"""What runs in an engine's own process, beside its JVM."""

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError  # type: ignore[import-untyped]
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

MAX_ERROR_LENGTH = 2000


class StatementFailed(Exception):
    """Unlike Spark's own errors, this one can be sent to another process."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """Of the whole JVM, with its compiler and its garbage collector."""


def start(conf: Mapping[str, str], log: Path) -> None:
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    SparkSession.builder.config(conf=SparkConf().setAll(list(conf.items()))).getOrCreate()


def stop() -> None:
    """Ends the JVM, if it has not run out of memory and ended by itself."""
    jvm = SparkContext._gateway.proc  # type: ignore[union-attr]
    jvm.terminate()
    jvm.wait()


def execute(statements: Sequence[str]) -> Cost:
    """A query's rows are all produced, and then dropped on the executors."""
    spark = SparkSession.active()
    cpu_before, before = _cpu_seconds(spark), time.perf_counter()
    for statement in statements:
        try:
            result = spark.sql(statement)
            if statement.lstrip().startswith("SELECT"):
                result._jdf.queryExecution().toRdd().count()
        except (PySparkException, Py4JError, OSError) as error:
            raise _failure(statement, error) from None
    return Cost(time.perf_counter() - before, _cpu_seconds(spark) - cpu_before)


def save(query: str, folder: Path) -> None:
    """Writes rows as plain Parquet, with a folder for each batch if they have batches."""
    rows = SparkSession.active().sql(query)
    if "batch" in rows.columns:
        rows.repartition("batch").write.partitionBy("batch").parquet(str(folder))
    else:
        rows.write.parquet(str(folder))


def first_row(query: str) -> tuple[Any, ...]:
    try:
        return tuple(SparkSession.active().sql(query).collect()[0])
    except (PySparkException, Py4JError, OSError) as error:
        raise _failure(query, error) from None


def fingerprint(query: str) -> tuple[Any, ...]:
    """The same for the same rows, whatever the order of rows and columns."""
    columns = ", ".join(f"`{name}`" for name in sorted(SparkSession.active().sql(query).columns))
    return first_row(
        f"SELECT count(*), sum(CAST(xxhash64({columns}) AS DECIMAL(38))) FROM ({query})"
    )


def _cpu_seconds(spark: SparkSession) -> float:
    jvm: Any = spark.sparkContext._jvm
    millis: int = jvm.java.lang.ProcessHandle.current().info().totalCpuDuration().get().toMillis()
    return millis / 1000


def _failure(statement: str, error: Exception) -> StatementFailed:
    try:
        reason = str(error)
    except (Py4JError, OSError):  # The text of Spark's errors is fetched from the JVM.
        reason = "the JVM has ended"
    return StatementFailed(f"{' '.join(statement.split())[:200]}: {reason}"[:MAX_ERROR_LENGTH])
