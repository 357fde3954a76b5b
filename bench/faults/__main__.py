import argparse
import signal
import sys

from bench.faults.checks import breaches
from bench.faults.run import Plan, run


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.faults", description="See docs/reliability.md.")
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default=Plan.database)
    for name in ("mails", "kills", "seed", "campaigns", "phases", "seconds"):
        parser.add_argument(f"--{name}", type=int, default=getattr(Plan, name), help="default: %(default)s")
    try:
        plan = Plan(**vars(parser.parse_args()))
    except ValueError as error:
        parser.error(str(error))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that the servers are stopped too
    evidence, figures = run(plan, say=lambda line: print(line, flush=True))
    found = breaches(evidence)
    print(*(f"{name}: {figure}" for name, figure in figures.items()), *found[:40], sep="\n")
    print(f"FAILED: {len(found)} breaches." if found else "Every check passed.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
