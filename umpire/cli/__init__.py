"""The command line. Each command imports what it needs itself, so that the others start quickly."""

import atexit
import gc


def main() -> None:
    # Importing makes many objects and little garbage, so collect less often, and not at all on the way out.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

    from umpire.cli.app import app

    app(prog_name="umpire")
