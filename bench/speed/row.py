"""One line of the table."""

from pathlib import Path
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float
    yardstick: float
    unit: str
    most: float  # the greatest ratio that meets the target


def by_turns(*works):
    """Each one's median of three runs. They take turns, as a shared machine's speed drifts by the minute."""
    runs = zip(*([work() for work in works] for _ in range(3)), strict=True)
    return [[median(figure) for figure in zip(*each, strict=True)] for each in runs]


def peak_megabytes():
    """Of this process."""
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(peak.split()[1]) / 1024
