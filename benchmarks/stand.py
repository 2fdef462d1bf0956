"""PostgreSQL and MinIO of the run's own, through the project's command `stand`."""

import subprocess
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from engines import HERE

COMMAND = str(HERE.parent / "stand")


@contextmanager
def running() -> Iterator[dict[str, str]]:
    """Yields Spark's settings. Afterwards the servers are stopped, and their tables deleted."""
    # Not in a private temporary folder: for root, PostgreSQL runs as another user.
    folder = ["--dir", f"/var/tmp/serac-benchmark-{uuid.uuid4().hex}"]
    try:
        printed = subprocess.check_output([COMMAND, "start", *folder], text=True)
        lines = (line for line in printed.splitlines() if line.startswith("spark."))
        yield dict(line.split(maxsplit=1) for line in lines)
    finally:
        subprocess.run([COMMAND, "remove", *folder], check=True)
