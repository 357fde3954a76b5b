import subprocess
import sys
from importlib import import_module

PARTS = (
    "phase",
    "field",
    "maps",
    "storage",
    "ageing",
    "intake",
    "receipts",
    "locks",
    "workers",
    "reading",
    "scenario",
    "idle",
    "start",
)


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    print("| work | ours | yardstick | ratio | target | |\n|---|--:|--:|--:|--:|---|", flush=True)
    for part in parts or PARTS:
        # Each in a new process, or it would pay for what the others left in memory.
        subprocess.run([sys.executable, "-c", f"from bench.speed.__main__ import show; show({part!r})"], check=True)


def show(part):
    for work, ours, yardstick, unit, most in import_module(f"bench.speed.{part}").measure():
        ratio = ours / yardstick
        figures = f"{ours:.4g} {unit} | {yardstick:.4g} {unit} | {ratio:.2f} | {most:g}"
        print(f"| {work} | {figures} | {'met' if ratio <= most else 'missed'} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
