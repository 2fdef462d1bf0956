"""Times Serac beside Apache Iceberg, Delta Lake and plain Parquet. See docs/benchmark.md."""

import argparse
import json
import os
import platform
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyspark

import chart
import comparison
import delay_proxy
import engines
import floors
import memory
import report
import scaling
import session
import stand
from comparison import Result, Rounds, RowsDiffer
from datasets import Size
from session import Setup
from worker import StatementFailed
from workloads import ALL, ICEBERG, WORKLOADS, Workload

TARGET = engines.HERE / "target"
ENDPOINT = f"{engines.CATALOG}.s3.endpoint"


def main() -> None:
    flags = _parser().parse_args()
    if flags.command == "chart":
        results = json.loads(flags.json.read_text())["results"]
        names = {workload.name for workload in _chosen(flags.workloads)}
        chart.draw([result for result in results if result.get("name") in names], flags.image)
        return
    saved = flags.json or TARGET / f"{flags.command}.json"
    saved.parent.mkdir(parents=True, exist_ok=True)
    results = []
    try:
        with ExitStack() as stack:
            for result in _results(flags, _setup(flags, stack), stack):
                results.append(result)
                saved.write_text(json.dumps(_document(flags, results), indent=1) + "\n")
    except (StatementFailed, RowsDiffer) as failure:
        sys.exit(f"{failure}\nThe engines' logs are in {session.LOGS}.")
    finally:
        if results:
            rows = map(report.side_by_side, results) if flags.command == "compare" else results
            print(report.markdown(list(rows)))
            print(f"The figures are in {saved}.", file=sys.stderr)


def _results(flags: argparse.Namespace, setup: Setup, stack: ExitStack) -> Iterator[Any]:
    if flags.command == "memory":
        return memory.run(setup, flags.jobs or list(memory.JOBS), flags.share)
    if flags.command == "commits":
        return scaling.after_commits(setup, flags.commits)
    rounds = Rounds(flags.warm_ups, flags.repetitions)
    if flags.command == "merges":
        return scaling.after_merges(setup, Size(flags.rows, flags.merges), rounds)
    size = Size(flags.rows, rounds.total)
    if flags.command == "floors":
        return floors.measure(setup, size, rounds)
    workloads = _chosen(flags.workloads)
    if flags.command == "growth" or not flags.flights:
        workloads = [workload for workload in workloads if "flights" not in workload.data]
        if not workloads:
            sys.exit("Only compare runs append-flights, and it needs --flights.")
    if flags.command == "growth":
        return scaling.at_ten_times(setup, workloads, size, rounds)
    names = flags.engines or (ICEBERG if flags.stand else ALL)
    if flags.stand and not set(names) <= set(ICEBERG):
        sys.exit("Only serac and apache run on the stand: the others have no S3 client here.")
    sessions = [stack.enter_context(session.start(name, setup)) for name in dict.fromkeys(names)]
    return _compare(workloads, sessions, size, rounds)


def _compare(
    workloads: Sequence[Workload], sessions: Sequence[session.Session], size: Size, rounds: Rounds
) -> Iterator[Result]:
    for workload in workloads:
        if able := [each for each in sessions if each.engine.name in workload.engines]:
            yield comparison.measure(workload, able, size, rounds)


def _chosen(prefixes: Sequence[str]) -> list[Workload]:
    return [each for each in WORKLOADS if not prefixes or each.name.startswith(tuple(prefixes))]


def _setup(flags: argparse.Namespace, stack: ExitStack) -> Setup:
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="serac-benchmark-")))
    setup = Setup(scratch, flags.jars, flags.cores, flags.heap, dict(flags.conf), flags.flights)
    if not flags.stand:
        return setup
    settings = stack.enter_context(stand.running())
    proxy = stack.enter_context(delay_proxy.running(settings[ENDPOINT], flags.delay_ms / 1000))
    return replace(setup, stand={**settings, ENDPOINT: proxy.url}, proxy=proxy)


def _document(flags: argparse.Namespace, results: list[Any]) -> dict[str, Any]:
    return {
        "machine": {"system": platform.system(), "cpu": platform.machine(), "cpus": os.cpu_count()},
        "versions": {
            "spark": pyspark.__version__,
            "apache": engines.ICEBERG_VERSION,
            "delta": engines.DELTA_VERSION,
        },
        # Paths are the machine's own, and a Spark setting may hold a secret.
        "flags": {k: v for k, v in vars(flags).items() if isinstance(v, int | float | str)},
        "results": results,
    }


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str, heap: str = "4g") -> argparse.ArgumentParser:
        flags = commands.add_parser(name, help=purpose, description=purpose)
        add = flags.add_argument
        add("--jars", type=Path, default=engines.HERE.parent / "runtime/target/jars", metavar="DIR")
        add("--cores", type=_positive, default=2, help="of each engine's Spark (2)")
        add("--heap", default=heap, help=f"of each engine's JVM ({heap})")
        add("--conf", type=_setting, action="append", default=[], metavar="KEY=VALUE")
        add("--stand", action="store_true", help="keep the tables on PostgreSQL and MinIO")
        add("--delay-ms", type=float, default=30, help="added to each request to MinIO (30)")
        add("--json", type=Path, help=f"where the figures go (benchmarks/target/{name}.json)")
        flags.set_defaults(flights=None)
        return flags

    compare = command("compare", "time each workload on each engine")
    compare.add_argument("--engines", type=_engines, help=",".join(ALL))
    compare.add_argument("--flights", type=_file, metavar="FILE", help="flights-3m.parquet")
    growth = command("growth", "time each workload at a tenth of the rows and at all of them")
    floor = command("floors", "time Spark's own cost on plain Parquet, and a copy of the bytes")
    merges = command("merges", "compare a table after many MERGEs with a fresh copy")
    merges.add_argument("--merges", type=_positive, default=50)
    commits = command("commits", "compare a late commit with the 10th")
    commits.add_argument("--commits", type=_positive, default=1000)
    jobs = command("memory", "run large jobs in a small heap", heap="1g")
    jobs.add_argument("jobs", nargs="*", choices=list(memory.JOBS))
    jobs.add_argument("--share", type=float, default=1, help="of the jobs' full size (1)")
    draw = commands.add_parser("chart", help="draw the figures of compare")
    draw.add_argument("json", type=_file)
    draw.add_argument("image", type=Path)

    for flags in (compare, growth, floor, merges):
        flags.add_argument("--rows", type=_positive, default=4_000_000, help="(4,000,000)")
        flags.add_argument("--warm-ups", type=int, choices=range(50), default=2, metavar="N")
        flags.add_argument("--repetitions", type=_positive, default=3, metavar="N")
    for flags in (compare, growth, draw):
        known = ", ".join(workload.name for workload in WORKLOADS)
        flags.add_argument("workloads", nargs="*", type=_prefix, help=f"or beginnings of: {known}")
    return parser


def _positive(text: str) -> int:
    number = int(text.replace(",", ""))
    if number < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return number


def _prefix(text: str) -> str:
    if not _chosen([text.lower()]):
        raise argparse.ArgumentTypeError(f"no workload begins with {text}; --help lists them")
    return text.lower()


def _engines(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    if not set(names) <= set(ALL):
        raise argparse.ArgumentTypeError(f"the engines are {', '.join(ALL)}")
    return names


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text} is not of the form KEY=VALUE")
    return key, value


def _file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text).resolve()


if __name__ == "__main__":
    main()
