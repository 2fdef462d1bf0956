"""Figures as Markdown."""

import statistics
from collections.abc import Mapping, Sequence

from comparison import Result, seconds, speed_up
from engines import TITLES

Row = Mapping[str, str | int | float]


def markdown(rows: Sequence[Row]) -> str:
    """A table with a column for each key that any row has a value for."""
    columns = list(dict.fromkeys(key for row in rows for key in row))
    columns = [column for column in columns if any(row.get(column, "") != "" for row in rows)]
    lines = [columns, *([_cell(row.get(column, "")) for column in columns] for row in rows)]
    text = ["| " + " | ".join(cells) + " |" for cells in lines]
    return "\n".join([text[0], "|" + "---|" * len(columns), *text[1:]])


def side_by_side(result: Result) -> Row:
    figures = result["engines"]
    row: dict[str, str | int | float] = {"Work": result["title"]}
    for engine, title in TITLES.items():
        row[title] = seconds(result, engine) if engine in figures else ""
    ratio = speed_up(result)
    row["Ratio"] = f"{ratio:.1f}x" if ratio else ""
    ours, theirs = (figures[e]["table_bytes"] if e in figures else 0 for e in ("serac", "apache"))
    row["Size"] = ours / theirs if ours and theirs else ""
    for engine, own in figures.items():
        row[f"Requests, {TITLES[engine]}"] = statistics.median_high(own["requests"]) or ""
    return row


def _cell(value: str | int | float) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if value < 0.1 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else value
