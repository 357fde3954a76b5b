"""One line of the table."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float
    yardstick: float
    unit: str
    most: float  # the greatest ratio that meets the target
