"""The speed targets: Sinew and a peer in turn, on the same work."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from rig import Failed, Json, Rig, Rows, Skipped, figure, shared
from storage import read_storage, worst_rms

STEP_TURNS = 2
RUNS = 3
MOST_FORWARD_ERROR = 1.0  # degrees RMS
MOST_ACTIVATION_ERROR = 0.05  # RMS; beyond it the two have not solved the same problem
REACHES = [(0.4, 1.25, 0.22), (0.4, 1.15, -0.25), (0.42, 1.55, 0.3), (0.4, 1.4, -0.15)]
GLANCES = [(1, 1.8, -0.6), (1, 1.3, 0.7)]
REACH_PERIOD = 1.5


@dataclass
class Result:
    ours: str
    theirs: str
    ratio: float
    agrees: bool = True


def reaching(duration: float) -> list[Json]:
    """The hands reach in turn. The gaze goes to each target, and then away."""
    events: list[Json] = []
    for i in range(int(duration / REACH_PERIOD)):
        to = REACHES[i % len(REACHES)]
        events.append(
            {"at": i * REACH_PERIOD, "reach": {"effector": "right_hand" if to[2] > 0 else "left_hand", "to": to}}
        )
        events.append({"at": (i + 0.6) * REACH_PERIOD, "look_at": GLANCES[i % len(GLANCES)]})
    return events


def step(rig: Rig, body: str | Path, mjcf: Path, *options: str) -> Result:
    ours = theirs = math.inf
    for _ in range(STEP_TURNS):
        theirs = min(theirs, rig.peer("mujoco", "step", mjcf, *options)["microseconds_per_step"])
        ours = min(ours, rig.ask("bench", body, "--rigid-tendon", *options)["microseconds_per_step"])
    return Result(f"{figure(ours)} µs", f"{figure(theirs)} µs", theirs / ours)


def neck_step(rig: Rig) -> Result:
    return step(rig, shared("models/neck/neck.osim"), shared("peers/mujoco/neck.xml"))


def human_step(rig: Rig) -> Result:
    return step(rig, "human", rig.export("human", ".xml"))


def human_step_on_ground(rig: Rig) -> Result:
    return step(rig, "human", rig.export("human", ".xml"), "--ground")


def neck_forward(rig: Rig) -> Result:
    model, excitations = shared("models/neck/neck.osim"), shared("reference/neck/excitations.sto")

    def play() -> float:
        rig.play(body=model, excitations=excitations, duration=read_storage(excitations)["time"][-1])
        return float(rig.summary()["realtime_factor"])

    before = [play() for _ in range(RUNS)]
    theirs = rig.peer("opensim", "forward", model, excitations, "theirs.sto")["realtime_factor"]
    ours = median(before + [play() for _ in range(RUNS)])
    error = math.degrees(
        worst_rms(read_storage(rig.folder / "run/motion.sto"), read_storage(rig.folder / "theirs.sto"))
    )
    return Result(
        f"{figure(ours)} × real time, {error:.2f}° apart",
        f"{figure(theirs)} ×",
        ours / theirs,
        error <= MOST_FORWARD_ERROR,
    )


def statics(name: str, rig: Rig) -> Result:
    model = shared(f"models/{name}/{name}.osim")
    peer = rig.peer("opensim", "statics", model, "swing.sto", "theirs.sto")
    analyze = ("analyze", model, "swing.sto", "-o", "analysis", "--no-passive")
    ours = median(rig.ask(*analyze)["microseconds_per_row"] for _ in range(RUNS))
    theirs = peer["microseconds_per_row"]
    our_answer, their_answer = (read_storage(rig.folder / f) for f in ("analysis/activation.sto", "theirs.sto"))
    error = worst_rms(
        {muscle: column[1:] for muscle, column in their_answer.items()},  # its first row is the untimed one
        {muscle: [column[row] for row in peer["rows"]] for muscle, column in our_answer.items()},
    )
    return Result(
        f"{figure(ours)} µs, {error:.3f} apart", f"{figure(theirs)} µs", theirs / ours, error <= MOST_ACTIVATION_ERROR
    )


def controlled(body: str, engine: str, rig: Rig) -> Result:
    duration, factors = REACH_PERIOD * len(REACHES), []
    for _ in range(RUNS):
        rig.play(body=body, engine=engine, duration=duration, control={"voluntary": "nets"}, events=reaching(duration))
        factors.append(rig.summary()["realtime_factor"])
    return Result(f"{figure(median(factors))} × real time", "", median(factors))


def walking(body: str, rig: Rig) -> Result:
    factors = []
    for _ in range(RUNS):
        rig.play(body=body, ground=True, duration=10, events=[{"at": 0, "walk": {"speed": 1.2}}])
        factors.append(rig.summary()["realtime_factor"])
    return Result(f"{figure(median(factors))} × real time", "", median(factors))


TARGETS: list[tuple[str, Callable[[Rig], Result], float]] = [
    ("A step of Mortensen's neck, against MuJoCo", neck_step, 8),
    ("A step of `human`, against MuJoCo", human_step, 8),
    ("A step of `human` on both feet, against MuJoCo", human_step_on_ground, 10),
    ("Mortensen's neck forward, within 1°, against OpenSim", neck_forward, 1000),
    *(
        (f"Static optimisation of {name}, a frame, against OpenSim", partial(statics, name), 100)
        for name in ("arm26", "neck", "rajagopal")
    ),
    ("`human` with its controller", partial(controlled, "human", "auto"), 5),
    ("`upper-body` on ODE with its controller", partial(controlled, "upper-body", "ode"), 1.5),
    ("`human` walking", partial(walking, "human"), 10),
    ("`walker` walking on ODE", partial(walking, "walker"), 3),
]


def measure_targets(rig: Rig, only: str) -> Rows:
    rows = [["Work, on one thread", "Sinew", "Peer", "Ratio", "Target", "Result"]]
    for work, measure, target in TARGETS:
        if only.lower() not in work.lower():
            continue
        print(f"{work}...", file=sys.stderr)
        try:
            result = measure(rig)
        except (Skipped, Failed) as reason:
            rows.append([work, "", "", "", figure(target), f"{type(reason).__name__.lower()}: {reason}"])
            continue
        verdict = "missed: the answers differ" if not result.agrees else "met" if result.ratio >= target else "missed"
        rows.append([work, result.ours, result.theirs, figure(result.ratio), figure(target), verdict])
    return rows
