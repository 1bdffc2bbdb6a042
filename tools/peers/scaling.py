"""How time and memory grow with ten times the muscles, and with ten times the duration."""

import re
import sys
from pathlib import Path

from rig import Rig, Rows, figure
from targets import reaching

BODY = "human"
FACTOR = 10
DURATION = 3
LOADS = 3


def split_muscles(source: Path, target: Path, parts: int) -> None:
    """Writes an exported body with each muscle in equal parts, which together pull as it did."""
    before, muscles, after = re.split(r"(?m)(?<=^muscles:\n)((?:  .*\n)+)", source.read_text())
    with target.open("w") as out:
        out.write(before)
        for name, settings in re.findall(r"(?m)^  (\S+):\n((?:    .*\n)+)", muscles):
            weaker = re.sub(r"(?m)(?<=^    force: ).*", lambda force: repr(float(force[0]) / parts), settings)
            out.writelines(f"  part{part}_{name}:\n{weaker}" for part in range(parts))
        out.write(after)


def measure_run(rig: Rig, body: Path, duration: float) -> list[float]:
    # Nets belong to one set of muscles, so inverse dynamics drives both bodies.
    run = rig.play(body=body, duration=duration, control={"voluntary": "inverse-dynamics"}, events=reaching(duration))
    return [run.seconds, run.megabytes]


def measure_body(rig: Rig, body: Path) -> list[float]:
    load = min(rig.sinew("info", body).seconds for _ in range(LOADS))
    bench = rig.ask("bench", body)
    return [bench["muscles"], load, bench["microseconds_per_step"], *measure_run(rig, body, DURATION)]


def measure_scaling(rig: Rig) -> Rows:
    print(f"Scaling {BODY}...", file=sys.stderr)
    plain, split = rig.export(BODY, ".yaml"), rig.folder / "split.yaml"
    split_muscles(plain, split, FACTOR)
    base = measure_body(rig, plain)

    def grown(values: list[float]) -> list[str]:
        return [f"{figure(a)} ({a / b:.1f} ×)" for a, b in zip(values, base[-len(values) :], strict=True)]

    muscles, *more = measure_body(rig, split)
    longer = measure_run(rig, plain, FACTOR * DURATION)
    return [
        [f"`{BODY}`", "Load, s", "Step, µs", "Whole run, s", "Peak memory, MB"],
        [f"{base[0]:,} muscles for {DURATION} s", *map(figure, base[1:])],
        [f"{muscles:,} muscles for {DURATION} s", *grown(more)],
        [f"{base[0]:,} muscles for {FACTOR * DURATION} s", "", "", *grown(longer)],
    ]
