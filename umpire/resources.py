"""Finds the folders that lie beside the package in a checkout, and inside it in a wheel."""

from pathlib import Path
from typing import Literal


def folder(name: Literal["templates", "migrations"]) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
