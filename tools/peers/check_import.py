#!/usr/bin/env python3
"""Check that Sinew gives small OpenSim models the meaning that OpenSim does, and that its exports keep that meaning.

    check_import.py SINEW

Needs the `opensim` Python package.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import opensim
from check_scaling import members
from small_models import small_models
from storage import read_storage, write_storage

ANGLES = [-0.25 + 0.12 * i for i in range(11)]  # radians
ACTIVATION = 0.5
SECONDS = 0.3


class Figures(NamedTuple):
    """Each is a list over the poses and the muscles, or over time."""

    length: list[float]  # m
    arm: list[float]  # m
    force: list[float]  # N
    torque: list[float]  # N·m, to hold the pose without the muscles
    swing: list[float]  # radians, at the end of a run under constant excitation


PLAIN, WRAPPED = (1e-6, 1e-6, 0.1, 0.01, 0.003), (1e-5, 3e-3, 1.0, 0.01, 0.003)


def settle(model: opensim.Model, state: opensim.State, angle: float) -> None:
    model.getCoordinateSet().get("q").setValue(state, angle)
    for muscle in model.getMuscleList():
        muscle.setActivation(state, ACTIVATION)
    model.equilibrateMuscles(state)
    model.realizeDynamics(state)


def opensim_swing(path: Path) -> float:
    model, controller = opensim.Model(str(path)), opensim.PrescribedController()
    for muscle in model.getMuscleList():
        controller.addActuator(muscle)
        controller.prescribeControlForActuator(muscle.getName(), opensim.Constant(ACTIVATION))
    model.addController(controller)
    state = model.initSystem()
    settle(model, state, 0)
    manager = opensim.Manager(model)
    manager.initialize(state)
    return float(members(model.getCoordinateSet())[0].getValue(manager.integrate(SECONDS)))


def opensim_figures(path: Path) -> Figures:
    model = opensim.Model(str(path))
    state, figures = model.initSystem(), Figures([], [], [], [], [opensim_swing(path)])
    muscles = sorted(model.getMuscleList(), key=lambda muscle: str(muscle.getName()))
    for angle in ANGLES:
        settle(model, state, angle)
        for muscle in muscles:
            figures.length.append(muscle.getLength(state))
            figures.arm.append(muscle.computeMomentArm(state, model.getCoordinateSet().get("q")))
            figures.force.append(muscle.getTendonForce(state))
        limp = opensim.State(state)
        for muscle in muscles:
            muscle.setAppliesForce(limp, False)
        figures.torque.append(opensim.InverseDynamicsSolver(model).solve(limp, opensim.Vector(1, 0))[0])
    return figures


def run(*words: str | Path) -> None:
    done = subprocess.run(words, check=False, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)


def sinew_figures(sinew: str, path: Path) -> Figures:
    folder = path.parent
    write_storage(folder / "poses.sto", {"time": [float(i) for i in range(len(ANGLES))], "q": ANGLES})
    run(sinew, "analyze", path, folder / "poses.sto", "-o", folder / "held", "--static", f"--activation={ACTIVATION}")
    tables = [
        read_storage(folder / "held" / f"{name}.sto")
        for name in ("length", "moment_arm_q", "force", "inverse_dynamics")
    ]
    write_storage(folder / "steady.sto", {name: [ACTIVATION] * 2 for name in tables[0]} | {"time": [0, SECONDS]})
    (folder / "swing.yaml").write_text(
        f"format: 1\nbody: {path.name}\nexcitations: steady.sto\nduration: {SECONDS}\ntimestep: 0.0002\n"
    )
    run(sinew, "run", folder / "swing.yaml", "-o", folder / "swing")
    length, arm, force, torque = (
        [table[name][row] for row in range(len(ANGLES)) for name in sorted(table) if name != "time"] for table in tables
    )
    return Figures(length, arm, force, torque, read_storage(folder / "swing/motion.sto")["q"][-1:])


def compare(title: str, ours: Figures, theirs: Figures, tolerances: tuple[float, ...]) -> bool:
    errors = [max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in zip(ours, theirs, strict=True)]
    agree = all(error <= tolerance for error, tolerance in zip(errors, tolerances, strict=True))
    found = ", ".join(f"{name} {error:.2g}" for name, error in zip(Figures._fields, errors, strict=True))
    print(f"{title}: {found}{'' if agree else '; TOO FAR'}")
    return agree


def check(sinew: str, title: str, text: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        path, export = Path(folder, "model.osim"), Path(folder, "export.osim")
        path.write_text(text)
        run(sinew, "export", path, "-o", export)
        ours, tolerances = sinew_figures(sinew, path), WRAPPED if "<PathWrap " in text else PLAIN
        read = compare(title, ours, opensim_figures(path), tolerances)
        return compare("  exported", ours, opensim_figures(export), tolerances) and read


def main() -> int:
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("error")
    agree = [check(sys.argv[1], title, text) for title, text in small_models()]
    return int(not all(agree))


if __name__ == "__main__":
    sys.exit(main())
