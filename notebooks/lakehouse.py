"""The Spark session that every notebook starts with."""

import os
import shlex
import tempfile
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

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


def session() -> SparkSession:
    """Returns Spark with Serac, in the namespace `lakehouse.notebooks`.

    The catalog is embedded, in a new temporary folder. If the environment variable SERAC_CONF
    names a Spark properties file, the catalog is the one described there.
    """
    spark = SparkSession.getActiveSession() or _start()
    spark.sql("CREATE NAMESPACE IF NOT EXISTS lakehouse.notebooks")
    spark.sql("USE lakehouse.notebooks")
    return spark


def scratch() -> Path:
    """Returns a new local folder, which goes when `notebooks/run` ends."""
    return Path(tempfile.mkdtemp(prefix="serac-notebook-"))


def _start() -> SparkSession:
    jars = sorted(str(jar) for jar in JARS.glob("*.jar"))
    if not jars:
        raise FileNotFoundError(f"{JARS} has no jar. Build it with 'mvn -DskipTests package'.")
    conf = SparkConf().setAppName("serac-notebook")
    conf.setAll([*SERAC.items(), *ONE_MACHINE.items(), *DISPLAY.items()])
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
