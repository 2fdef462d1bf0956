"""How each engine is configured, and the words in which their SQL differs."""

import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEER_JARS = HERE / "target" / "peers"
CATALOG = "spark.sql.catalog.lakehouse"

ICEBERG_VERSION = "1.12.0"
DELTA_VERSION = "4.4.1"
APACHE_ARTIFACTS = [
    f"org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:{ICEBERG_VERSION}",
    "org.xerial:sqlite-jdbc:3.54.1.0",
]
APACHE_STAND_ARTIFACTS = [
    f"org.apache.iceberg:iceberg-aws-bundle:{ICEBERG_VERSION}",
    "org.postgresql:postgresql:42.7.15",
]
DELTA_ARTIFACTS = [
    f"io.delta:delta-{part}:{DELTA_VERSION}"
    for part in (
        "spark_4.1_2.13",
        "storage",
        "kernel-api",
        "kernel-defaults",
        "kernel-unitycatalog",
    )
]

TITLES = {
    "serac": "Serac",
    "apache": "Apache Iceberg",
    "delta": "Delta Lake",
    "parquet": "Plain Parquet",
}

_MASKING = ", ".join(
    f"'write.{command}.mode' = 'merge-on-read'" for command in ("delete", "update", "merge")
)
_ICEBERG_DIALECT = {
    "copying": "USING iceberg",
    "masking": f"USING iceberg TBLPROPERTIES ('format-version' = '3', {_MASKING})",
    "select_into_32_buckets": "PARTITIONED BY (bucket(32, id)) AS SELECT",
    "compact": "CALL lakehouse.system.rewrite_data_files('{t}')",
    "purge": "PURGE",
}
_DELTA_DIALECT = {
    "copying": "USING delta",
    "masking": "USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')",
    "select_into_32_buckets": "AS SELECT /*+ REPARTITION(32, id) */",
    "compact": "OPTIMIZE {t}",
    "purge": "",
}


@dataclass(frozen=True)
class Engine:
    name: str
    catalog: str
    dialect: Mapping[str, str]
    conf: Mapping[str, str]


def configure(name: str, folder: Path, serac_jars: Path, stand: Mapping[str, str] | None) -> Engine:
    """Tables go to the stand if its Spark settings are given, and otherwise to the folder."""
    if name == "parquet":
        return Engine(name, "spark_catalog", {"copying": "USING parquet", "purge": ""}, {})
    if name == "delta":
        conf = {
            "spark.driver.extraClassPath": _fetch(DELTA_ARTIFACTS),
            "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
            # The default of 50 is meant for a cluster, and would slow each of its statements.
            "spark.databricks.delta.snapshotPartitions": "2",
        }
        return Engine(name, "spark_catalog", _DELTA_DIALECT, conf)
    if name == "apache":
        artifacts = APACHE_ARTIFACTS + (APACHE_STAND_ARTIFACTS if stand else [])
        conf = {
            "spark.driver.extraClassPath": _fetch(artifacts),
            "spark.sql.extensions": (
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions"
            ),
            CATALOG: "org.apache.iceberg.spark.SparkCatalog",
        }
        if stand:
            conf[f"{CATALOG}.io-impl"] = "org.apache.iceberg.aws.s3.S3FileIO"
    else:
        conf = {
            "spark.jars": ",".join(map(str, jars_in(serac_jars))),
            "spark.sql.extensions": "dev.serac.spark.SeracExtensions",
            CATALOG: "dev.serac.spark.SeracCatalog",
        }
    return Engine(name, "lakehouse", _ICEBERG_DIALECT, {**(stand or _embedded(folder)), **conf})


def jars_in(folder: Path) -> list[Path]:
    jars = sorted(folder.resolve().glob("*.jar"))
    if not jars:
        raise SystemExit(f"{folder} has no jar. Build Serac with 'mvn -q -DskipTests package'.")
    return jars


def _embedded(folder: Path) -> dict[str, str]:
    return {
        f"{CATALOG}.type": "jdbc",
        f"{CATALOG}.uri": f"jdbc:sqlite:{folder / 'catalog.db'}",
        f"{CATALOG}.warehouse": str(folder),
    }


def _fetch(artifacts: list[str]) -> str:
    """Returns the class path of Maven artifacts, which are downloaded once."""
    jars = []
    for artifact in artifacts:
        _, name, version = artifact.split(":")
        jars.append(PEER_JARS / f"{name}-{version}.jar")
        if not jars[-1].exists():
            copy = ["dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={PEER_JARS}"]
            subprocess.run(["mvn", "-q", "-B", "-N", *copy], cwd=HERE.parent, check=True)
    return ":".join(map(str, jars))
