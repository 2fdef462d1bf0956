"""The statements that are timed.

In a statement, {t} is the workload's table, {n} counts the repetitions, {key} is the id of a row
that is another one each time, and {rows} is the size of the run. The other words in braces are
those of an engine's dialect.
"""

from collections.abc import Sequence
from dataclasses import dataclass

ICEBERG = ("serac", "apache")
TABLES = (*ICEBERG, "delta")
ALL = (*TABLES, "parquet")

DROP = "DROP TABLE IF EXISTS {t} {purge}"
LOAD_ORDERS = "CREATE TABLE {t} {copying} AS SELECT * FROM orders"
LOAD_ORDERS_MASKING = "CREATE TABLE {t} {masking} AS SELECT * FROM orders"
CREATE_LOG = "CREATE TABLE {t} (id BIGINT, message STRING) {copying}"
LOG_ONE_ROW = "INSERT INTO {t} VALUES ({n}, 'started')"
MERGE_FEED = """
    MERGE INTO {t} t USING (SELECT * FROM feed WHERE batch = {n}) s ON t.id = s.id
    WHEN MATCHED AND s.gone THEN DELETE
    WHEN MATCHED THEN UPDATE SET *
    WHEN NOT MATCHED AND NOT s.gone THEN INSERT *"""


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    timed: Sequence[str]
    data: Sequence[str] = ()
    """The data sets that its statements read."""
    once: Sequence[str] = ()
    each_time: Sequence[str] = ()
    """Runs before each repetition, and is not timed."""
    engines: Sequence[str] = TABLES

    @property
    def result(self) -> str:
        """The query on which the engines must agree afterwards."""
        last = self.timed[-1]
        return last if last.lstrip().startswith("SELECT") else "SELECT * FROM {t}"


def upsert(changes: str) -> str:
    return f"""
        MERGE INTO {{t}} t USING (SELECT * FROM {changes} WHERE batch = {{n}}) s ON t.id = s.id
        WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"""


def _append(name: str, title: str, data: str, layout: str = "") -> Workload:
    create = f"CREATE TABLE {{t}} {{copying}} {layout} AS SELECT * FROM {data} LIMIT 0"
    insert = f"INSERT INTO {{t}} BY NAME SELECT * FROM {data}"
    return Workload(name, title, [insert], [data], each_time=[DROP, create], engines=ALL)


def _query(name: str, title: str, query: str, data: str = "orders") -> Workload:
    return Workload(name, title, [query], [data], [_load(data)], engines=ALL)


def _change(name: str, title: str, statement: str, data: str, *changes: str) -> Workload:
    return Workload(name, title, [statement], [data, *changes], [_load(data)])


def _load(data: str) -> str:
    return f"CREATE TABLE {{t}} {{copying}} AS SELECT * FROM {data}"


WORKLOADS = [
    _append("append", "Append", "orders"),
    _append(
        "append-by-day", "Append into daily partitions", "orders", "PARTITIONED BY (placed_on)"
    ),
    _append("append-flights", "Append real flights by day", "flights", "PARTITIONED BY (day)"),
    _append("append-wide", "Append 200 columns", "wide"),
    _query("scan-all", "Scan every column", "SELECT * FROM {t}"),
    _query(
        "scan-aggregate",
        "Filter and aggregate",
        "SELECT state, count(*), sum(total), max(units) FROM {t} WHERE risk < 0.8 GROUP BY state",
    ),
    _query("scan-nested", "Scan structs and lists", "SELECT id, place, lines FROM {t}", "carts"),
    Workload(
        "scan-masked",
        "Scan with 5% of rows masked",
        ["SELECT * FROM {t}"],
        ["orders"],
        [LOAD_ORDERS_MASKING, "DELETE FROM {t} WHERE account_id % 20 = 7"],
    ),
    _query("lookup", "Look up one key", "SELECT * FROM {t} WHERE id = {key}"),
    _query(
        "lookup-string",
        "Look up a random string key",
        "SELECT * FROM {t} WHERE id = md5('{key}')",
        "sessions",
    ),
    _change("update-row", "UPDATE one row", "UPDATE {t} SET units = 0 WHERE id = {key}", "orders"),
    _change("delete-row", "DELETE one row", "DELETE FROM {t} WHERE id = {key}", "orders"),
    _change(
        "update-column",
        "UPDATE a column in 1% of rows",
        "UPDATE {t} SET total = total - 1 WHERE account_id % 100 = {n}",
        "orders",
    ),
    _change("merge-recent", "MERGE recent and new keys", upsert("recent"), "orders", "recent"),
    _change(
        "merge-scattered", "MERGE 1% of keys, scattered", upsert("scattered"), "orders", "scattered"
    ),
    _change(
        "merge-string",
        "MERGE 1% of random string keys",
        upsert("session_changes"),
        "sessions",
        "session_changes",
    ),
    _change("merge-feed", "MERGE a change feed with deletes", MERGE_FEED, "orders", "feed"),
    _change("merge-wide", "MERGE into 200 columns", upsert("wide_changes"), "wide", "wide_changes"),
    Workload(
        "merge-buckets",
        "MERGE 2% of keys over 32 buckets",
        [
            """MERGE INTO {t} t USING (SELECT id FROM accounts WHERE pmod(hash(id, {n}), 50) = 0) s
            ON t.id = s.id WHEN MATCHED THEN UPDATE SET tier = 'trial-{n}'"""
        ],
        ["accounts"],
        ["CREATE TABLE {t} {copying} {select_into_32_buckets} * FROM accounts"],
    ),
    Workload(
        "merge-masking",
        "MERGE with deletion vectors",
        [upsert("scattered")],
        ["orders", "scattered"],
        [LOAD_ORDERS_MASKING],
    ),
    Workload(
        "small-commits",
        "Ten one-row INSERTs",
        [LOG_ONE_ROW] * 10,
        once=[CREATE_LOG, *[LOG_ONE_ROW] * 40],
    ),
    Workload(
        "plan",
        "Find a row among many partitions",
        ["SELECT * FROM {t} WHERE id = {key} DIV 150"],
        once=[
            """CREATE TABLE {t} {copying} PARTITIONED BY (hours(at))
            TBLPROPERTIES ('write.spark.fanout.enabled' = 'false')
            AS SELECT id, timestamp_seconds(3600 * id) AS at FROM range({rows} DIV 150 + 1)"""
        ],
        engines=ICEBERG,
    ),
    Workload(
        "compact",
        "Compact 200 files",
        ["{compact}"],
        ["orders"],
        each_time=[DROP, LOAD_ORDERS.replace("*", "/*+ REPARTITION_BY_RANGE(200, id) */ *")],
    ),
    Workload(
        "expire",
        "Expire 50 snapshots",
        ["CALL lakehouse.system.expire_snapshots('{t}', TIMESTAMP '2999-01-01', 1)"],
        once=[CREATE_LOG],
        each_time=[LOG_ONE_ROW.replace("INTO", "OVERWRITE")] * 50,
        engines=ICEBERG,
    ),
]
