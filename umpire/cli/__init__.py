"""The command line. Each command imports what it needs itself, so that the others start quickly."""


def main() -> None:
    from umpire.cli.app import app

    app(prog_name="umpire")
