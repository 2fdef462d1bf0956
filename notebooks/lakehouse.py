"""What the notebooks share: the Spark session, a stopwatch and the look of plots."""

import os
import shlex
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import matplotlib.style
from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession
from sqlalchemy import make_url

HERE = Path(__file__).resolve().parent
JARS = HERE.parent / "runtime" / "target" / "jars"
LOG = HERE / "target" / "spark.log"

SERAC = {
    "spark.sql.extensions": "dev.serac.spark.SeracExtensions",
    "spark.sql.catalog.lakehouse": "dev.serac.spark.SeracCatalog",
}
ONE_MACHINE = {
    "spark.master": "local[*]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.memory": "2g",
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": "4",
}
DISPLAY = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.repl.eagerEval.enabled": "true",
    "spark.sql.repl.eagerEval.truncate": "80",
}
PLOTS = {
    "axes.prop_cycle": "cycler(color=['#d9822b', '#2b7bba', '#3a9d5d', '#8e6bb8'])",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
}


def session() -> SparkSession:
    """Returns Spark with Serac, in the namespace `lakehouse.notebooks`.

    The catalog is embedded, in a new temporary folder. If the environment variable SERAC_CONF
    names a Spark properties file, the catalog is the one described there.
    """
    matplotlib.style.use(PLOTS)
    spark = SparkSession.getActiveSession() or _start()
    spark.sql("CREATE NAMESPACE IF NOT EXISTS lakehouse.notebooks")
    spark.sql("USE lakehouse.notebooks")
    return spark


def scratch() -> Path:
    """Returns a new local folder, which goes when `notebooks/run` ends."""
    return Path(tempfile.mkdtemp(prefix="serac-notebook-"))


def seconds(action: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
    """Returns the best time of three runs of an action. `before` prepares each, off the clock."""
    times = []
    for _ in range(int(os.environ.get("SERAC_TIMED_RUNS", "3"))):
        before()
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def catalog_options(spark: SparkSession) -> dict[str, str]:
    """Returns the options of the catalog `lakehouse`, without their prefix."""
    prefix = "spark.sql.catalog.lakehouse."
    settings = spark.conf.getAll.items()
    return {key.removeprefix(prefix): value for key, value in settings if key.startswith(prefix)}


def pyiceberg_options(spark: SparkSession) -> dict[str, str]:
    """Returns the options of PyIceberg's SQL catalog for the same SQLite or PostgreSQL."""
    options = catalog_options(spark)
    if "uri" not in options:
        return {"uri": f"sqlite:///{options['warehouse']}/catalog.db"}
    database = make_url(options["uri"].removeprefix("jdbc:")).set(
        drivername="postgresql+psycopg2",
        username=options.get("jdbc.user"),
        password=options.get("jdbc.password"),
    )
    store = {key: value for key, value in options.items() if key.startswith(("s3.", "client."))}
    return {"uri": database.render_as_string(hide_password=False), **store}


def _start() -> SparkSession:
    jars = sorted(str(jar) for jar in JARS.glob("*.jar"))
    if not jars:
        raise FileNotFoundError(f"{JARS} has no jar. Build it with 'mvn -DskipTests package'.")
    conf = SparkConf().setAppName("serac-notebook")
    conf.setAll([*SERAC.items(), *ONE_MACHINE.items(), *DISPLAY.items()])
    conf.set("spark.sql.warehouse.dir", str(scratch()))
    arguments = ["--jars", ",".join(jars)]
    if properties := os.environ.get("SERAC_CONF"):
        arguments += ["--properties-file", str(Path(properties).resolve(strict=True))]
    else:
        conf.set("spark.sql.catalog.lakehouse.warehouse", str(scratch()))
    os.environ["PYSPARK_SUBMIT_ARGS"] = shlex.join([*arguments, "pyspark-shell"])

    # These would print each failure that a notebook provokes and catches.
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):
        PySparkLogger.getLogger(name).disabled = True
    LOG.parent.mkdir(exist_ok=True)
    with LOG.open("a") as log:
        try:
            gateway = launch_gateway(conf, {"stderr": log})  # type: ignore[no-untyped-call]
        except RuntimeError as error:
            raise RuntimeError(f"Spark did not start. See the end of {LOG}.") from error
    return SparkSession(SparkContext(conf=conf, gateway=gateway))
