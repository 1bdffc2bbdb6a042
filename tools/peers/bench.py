#!/usr/bin/env python3
"""Time Sinew beside MuJoCo and OpenSim, and print Markdown tables.

The peers are run if this Python has the `mujoco` and `opensim` packages. docs/performance.md gives the method.
"""

import argparse
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

from rig import PEERS, Failed, Rig, Rows, installed
from scaling import measure_scaling
from step_size import measure_step_size
from targets import measure_targets


def print_table(rows: Rows) -> None:
    heading, *body = ("| " + " | ".join(row) + " |" for row in rows)
    print("", heading, "|---" * len(rows[0]) + "|", *body, sep="\n", flush=True)


def describe(rig: Rig) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = (
        f"{title} {rig.peer(name, 'version')['version']}" if installed(name) else f"{title} skipped (not installed)"
        for name, title in PEERS.items()
    )
    return f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores; {'; '.join(peers)}."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sinew", type=Path, help="the program")
    parser.add_argument("--table", nargs="+", choices=["targets", "step-size", "scaling"], default=["targets"])
    parser.add_argument("--only", default="", metavar="TEXT", help="measure only the targets whose rows have this text")
    args = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(args.sinew.resolve(), Path(scratch))
        print(describe(rig), flush=True)
        if "targets" in args.table:
            rows = measure_targets(rig, args.only)
            failed = any(row[-1].startswith("failed") for row in rows)
            print_table(rows)
        if "step-size" in args.table:
            print_table(measure_step_size(rig))
        if "scaling" in args.table:
            print_table(measure_scaling(rig))
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failed, OSError) as failure:
        sys.exit(f"bench: {failure}")
