"""The folder that a demo fills."""

import shutil
from pathlib import Path

from umpire.game.words import Refusal

MARK = ".umpire-demo"


def prepare(folder: Path) -> None:
    """Leave the folder empty but for our mark. Only one that bears the mark is ever cleared."""
    try:
        held = list(folder.iterdir()) if folder.exists() else []
        if held and not (folder / MARK).is_file():
            raise Refusal(f"{folder} holds files that no demo made. Name a new or empty folder with --dir.")
        for path in held:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path.name != MARK:
                path.unlink()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARK).write_text("`umpire demo` made this folder, and empties it when it is run here again.\n")
    except OSError as error:
        raise Refusal(f"The demo cannot use {folder}: {error.strerror}. Name another folder with --dir.") from None
