"""The generated rows. Each data set is written once as plain Parquet, and read by every engine."""

from dataclasses import dataclass

WIDE_COLUMNS = 200


@dataclass(frozen=True)
class Size:
    rows: int
    """Of the usual table."""
    batches: int
    """How many different batches of changes there are to merge."""
    files: int = 4


def orders(ids: str, version: str = "0", also: str = "") -> str:
    """Twelve columns for each `id` of a relation. Another version gives the ids other values."""

    def draw(column: int, choices: int) -> str:
        return f"pmod(xxhash64(id, {version}, {column}), {choices})"

    return f"""
        SELECT {also} id,
            {draw(1, 400_000)} AS account_id,
            concat('buyer.', {draw(2, 20_000_000)}, '@example.org') AS email,
            elt(int({draw(3, 4)}) + 1, 'open', 'paid', 'sent', 'refunded') AS state,
            concat('depot-', {draw(4, 700)}) AS depot,
            CAST({draw(5, 5_000_000)} / 100 AS DECIMAL(12, 2)) AS total,
            int({draw(6, 40)}) + 1 AS units,
            {draw(7, 999_983)} / 999983D AS risk,
            date_add(DATE '2025-01-01', int(id DIV 6000)) AS placed_on,
            timestamp_seconds(1735689600 + id * 14 + {draw(8, 14)}) AS changed_at,
            IF({draw(9, 5)} = 0, concat('voucher-', {draw(10, 60)}), NULL) AS voucher,
            left(sha1(concat(id, '/', {version})), 22) AS receipt
        FROM {ids}"""


def queries(size: Size) -> dict[str, str]:
    """The query behind each data set. Those with a column `batch` hold changes to another."""
    rows, batches = size.rows, size.batches

    def all_ids(count: int) -> str:
        return f"range(0, {count}, 1, {size.files})"

    def sample(first: int, end: int, one_in: int) -> str:
        return f"""
            SELECT batch, id FROM range({first}, {end}), (SELECT id AS batch FROM range({batches}))
            WHERE pmod(xxhash64(id, batch), {one_in}) = 0"""

    def changes(ids: str, also: str = "") -> str:
        return orders(f"({ids})", "batch + 1", f"batch, {also}")

    new_each = max(1, rows // 800)
    new = f"SELECT id DIV {new_each} AS batch, {rows} + id AS id FROM range({new_each * batches})"
    scattered = sample(0, rows, 100)
    wide_rows = rows // 20
    return {
        "orders": orders(all_ids(rows)),
        "recent": changes(f"{sample(rows - rows // 20, rows, 10)} UNION ALL {new}"),
        "scattered": changes(scattered),
        "feed": changes(
            f"{scattered} UNION ALL {new}",
            f"id < {rows} AND pmod(hash(id, batch), 5) = 0 AS gone,",
        ),
        "sessions": _with_random_key(orders(all_ids(rows))),
        "session_changes": _with_random_key(changes(scattered)),
        "wide": _wide(all_ids(wide_rows), "0", ""),
        "wide_changes": _wide(f"({sample(0, wide_rows, 100)})", "batch + 1", "batch,"),
        "carts": f"""
            SELECT id,
                named_struct('depot', concat('depot-', pmod(hash(id), 700)),
                             'floor', pmod(hash(id, 1), 30)) AS place,
                transform(sequence(1, pmod(hash(id, 2), 6) + 1), line -> named_struct(
                    'article', pmod(hash(id, line), 30000),
                    'weight', pmod(hash(line, id), 500) / 4D)) AS lines,
                map('device', IF(id % 4 = 0, 'phone', 'desk')) AS labels
            FROM {all_ids(rows // 2)}""",
        "accounts": f"""
            SELECT id, concat('buyer.', id, '@example.org') AS email,
                concat('tier-', pmod(hash(id), 5)) AS tier,
                date_add(DATE '2023-01-01', pmod(hash(id, 1), 900)) AS opened_on
            FROM {all_ids(rows // 4)}""",
    }


def _with_random_key(query: str) -> str:
    return f"SELECT md5(string(id)) AS id, * EXCEPT (id) FROM ({query})"


def _wide(ids: str, version: str, also: str) -> str:
    kinds = ["{}", "{} / 7D", "concat('value-', pmod({}, 300))", "int(pmod({}, 20))"]
    columns = ", ".join(
        kinds[n % len(kinds)].format(f"pmod(xxhash64(id, {version}, {n}), 1000000)") + f" AS c{n}"
        for n in range(1, WIDE_COLUMNS)
    )
    return f"SELECT {also} id, {columns} FROM {ids}"
