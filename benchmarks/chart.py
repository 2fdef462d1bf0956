"""Draws how many times as fast as the faster peer Serac is on each workload."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from comparison import PEERS, Result, speed_up
from engines import TITLES

AHEAD = "#1f6fb2"
BEHIND = "#c2571a"


def draw(results: Sequence[Result], target: Path) -> None:
    ratios = sorted((ratio, result["title"]) for result in results if (ratio := speed_up(result)))
    if not ratios:
        raise SystemExit("These results have no workload that both Serac and a peer have run.")
    peers = [TITLES[peer] for peer in PEERS if any(peer in each["engines"] for each in results)]
    rival = f"the faster of {' and '.join(peers)}" if len(peers) > 1 else peers[0]

    figure = Figure(figsize=(8.5, 0.9 + 0.27 * len(ratios)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(
        [title for _, title in ratios],
        [ratio for ratio, _ in ratios],
        color=[AHEAD if ratio >= 1 else BEHIND for ratio, _ in ratios],
    )
    axes.bar_label(bars, fmt="%.1fx", padding=4)
    axes.axvline(1, color="#444444", linewidth=0.8, zorder=0)
    axes.set_xticks([1], ["level"])
    axes.margins(x=0.08, y=0.01)
    axes.tick_params(left=False)
    axes.spines[["top", "right", "left", "bottom"]].set_visible(False)
    figure.suptitle(f"Serac's speed over {rival}")
    # The same figures then give the same file, with its text as text.
    with matplotlib.rc_context({"svg.hashsalt": "serac", "svg.fonttype": "none"}):
        figure.savefig(target, metadata={"Date": None} if target.suffix == ".svg" else None)
