"""How error grows with the step: each simulator against its own run at a very small step."""

import math
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rig import Failed, Rig, Rows, Skipped
from storage import Table, read_storage, worst_rms, write_storage

COMPARED = ("neck", "arm")
OURS_ALONE = ("human",)  # MuJoCo would take ten minutes over the finest step
FINEST = 0.025  # ms, as are the steps
STEPS = (0.25, 0.5, 1, 2, 5, 10)
TIMES = [row / 100 for row in range(101)]


def waves(muscles: list[str]) -> Table:
    """Each muscle swings between 4% and 20%, at its own rate and phase."""
    rng = random.Random(1)
    table = {"time": TIMES}
    for muscle in muscles:
        hertz, phase = rng.uniform(0.5, 1.5), rng.random()
        table[muscle] = [0.12 + 0.08 * math.sin(math.tau * (hertz * t + phase)) for t in TIMES]
    return table


def play_ours(rig: Rig, body: str, step: float) -> Table | None:
    try:
        rig.play(body=body, engine="joint-space", excitations="waves.sto", duration=TIMES[-1], timestep=step / 1000)
    except Failed as failure:
        if "diverged" in str(failure):
            return None
        raise
    return read_storage(rig.folder / "run/motion.sto")


def play_theirs(rig: Rig, mjcf: Path, step: float) -> Table | None:
    answer = rig.peer("mujoco", "forward", mjcf, "waves.sto", str(step / 1000), "theirs.sto")
    return None if answer["diverged"] else read_storage(rig.folder / "theirs.sto")


def errors(play: Callable[[float], Table | None]) -> list[str]:
    try:
        finest = play(FINEST)
    except Skipped:
        return ["skipped"] * len(STEPS)
    return [
        f"{math.degrees(worst_rms(motion, finest)):.3f}" if motion and finest else "diverges"
        for motion in map(play, STEPS)
    ]


def measure_step_size(rig: Rig) -> Rows:
    rows = [["Degrees RMS, worst coordinate", *(f"{step} ms" for step in STEPS)]]
    for body in COMPARED + OURS_ALONE:
        print(f"Step sizes for {body}...", file=sys.stderr)
        write_storage(rig.folder / "waves.sto", waves(rig.ask("info", body)["muscle_names"]))
        rows.append([f"`{body}` in Sinew", *errors(partial(play_ours, rig, body))])
        if body in COMPARED:
            rows.append([f"`{body}` in MuJoCo", *errors(partial(play_theirs, rig, rig.export(body, ".xml")))])
    return rows
