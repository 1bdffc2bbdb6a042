#!/usr/bin/env python3
"""Check the moment arms of wrapped muscles against OpenSim's, through sweeps of each coordinate and at random poses.

    check_wrapping.py SINEW MODEL.osim... [--density N] [--seed N] [--allow SHARE] [--list]

OpenSim has two figures for a moment arm: computeMomentArm, and minus the slope of its length. A miss is over 10 mm from
both. Lengths are compared with those along OpenSim's own path points. Needs the `opensim` Python package.
"""

import argparse
import math
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import opensim
from check_scaling import Pose, members, set_pose
from storage import read_storage, write_storage

TOLERANCE = 0.01  # metres
CLOSE = 0.002  # metres
STEP = 1e-4  # radians or metres, each way, for the slope
WIDEST = 3.2  # radians or metres from zero, for a coordinate with no range
SWEEP_POSES = 24  # at density 1
RANDOM_POSES = 20  # at density 1
FROM_REST, FROM_RANDOM, RANDOM = "sweeps from the default pose", "sweeps from random poses", "random poses"


class Answer(NamedTuple):
    """OpenSim's figures for one muscle and coordinate at one pose, in metres."""

    search: str
    row: int
    muscle: str
    coordinate: str
    length: float
    arm: float
    minus_slope: float


def keep_wrapped_muscles(path: Path, copy: Path) -> None:
    """Other forces only cost time, and closed loops do not bear on a path at a given pose."""
    model = opensim.Model(str(path))
    forces, constraints = model.updForceSet(), model.updConstraintSet()
    for i in reversed(range(forces.getSize())):
        muscle = opensim.Muscle.safeDownCast(forces.get(i))
        if not muscle or not muscle.getGeometryPath().getWrapSet().getSize():
            forces.remove(i)
    for i in reversed(range(constraints.getSize())):
        if not opensim.CoordinateCouplerConstraint.safeDownCast(constraints.get(i)):
            constraints.remove(i)
    model.printToXML(str(copy))


class Peer:
    def __init__(self, path: Path, seed: int) -> None:
        self.model = opensim.Model(str(path))
        self.state = self.model.initSystem()
        self.rng = random.Random(seed)
        self.muscles = {m.getName(): m for m in members(self.model.getMuscles())}
        free = [c for c in members(self.model.getCoordinateSet()) if not c.isConstrained(self.state)]
        self.rest = {c.getName(): c.getDefaultValue() for c in free}
        self.ranges = {
            c.getName(): (max(c.getRangeMin(), -WIDEST) + 2 * STEP, min(c.getRangeMax(), WIDEST) - 2 * STEP)
            for c in free
        }
        self.spanning = self.find_spanning_muscles()

    def path_length(self, name: str) -> float:
        """Along OpenSim's own points and arcs. Over two objects, getLength keeps a point of an earlier iteration."""
        points = members(self.muscles[name].getGeometryPath().getCurrentPath(self.state))
        places = [p.getParentFrame().findStationLocationInGround(self.state, p.getLocation(self.state)) for p in points]
        total = 0.0
        for point, start, end in zip(points[1:], places, places[1:], strict=False):
            contact = opensim.PathWrapPoint.safeDownCast(point)
            arc = contact.getWrapLength(self.state) if contact else 0
            total += arc or math.dist(start.to_numpy(), end.to_numpy())
        return total

    def lengths(self, pose: Pose, muscles: list[str]) -> list[float]:
        set_pose(self.model, self.state, pose)
        return [self.muscles[name].getLength(self.state) for name in muscles]

    def random_pose(self) -> Pose:
        return {name: self.rng.uniform(*limits) for name, limits in self.ranges.items()}

    def find_spanning_muscles(self) -> dict[str, list[str]]:
        names, spanning = list(self.muscles), {}
        for coordinate, (low, high) in self.ranges.items():
            set_pose(self.model, self.state, self.rest)
            rows = [self.lengths({coordinate: low + share * (high - low)}, names) for share in (0.1, 0.5, 0.8)]
            spanning[coordinate] = [name for name, *ls in zip(names, *rows, strict=True) if max(ls) - min(ls) > 1e-5]
        return {coordinate: muscles for coordinate, muscles in spanning.items() if muscles}

    def sweep(self, start: Pose, coordinate: str, count: int) -> Iterator[Pose]:
        low, high = self.ranges[coordinate]
        return (start | {coordinate: low + (high - low) * i / (count - 1)} for i in range(count))

    def searches(self, density: int) -> Iterator[tuple[str, Pose, list[str]]]:
        """Each pose, with the coordinates whose moment arms are taken there."""
        for name in self.spanning:
            yield from ((FROM_REST, pose, [name]) for pose in self.sweep(self.rest, name, SWEEP_POSES * density))
            for _ in range(density):
                yield from ((FROM_RANDOM, pose, [name]) for pose in self.sweep(self.random_pose(), name, SWEEP_POSES))
        for _ in range(RANDOM_POSES * density):
            yield RANDOM, self.random_pose(), list(self.spanning)

    def measure(self, density: int) -> tuple[list[Pose], list[Answer]]:
        poses, answers = [], []
        for row, (search, pose, coordinates) in enumerate(self.searches(density)):
            poses.append(pose)
            set_pose(self.model, self.state, pose)
            for name in coordinates:
                muscles, coordinate = self.spanning[name], self.model.getCoordinateSet().get(name)
                lengths = [self.lengths({name: pose[name] + step}, muscles) for step in (-STEP, STEP, 0)]
                for muscle, before, after, _ in zip(muscles, *lengths, strict=True):
                    length = self.path_length(muscle)
                    arm = self.muscles[muscle].computeMomentArm(self.state, coordinate)
                    answers.append(Answer(search, row, muscle, name, length, arm, (before - after) / (2 * STEP)))
        return poses, answers


def sinew_figures(sinew: str, path: Path, poses: list[Pose], answers: list[Answer]) -> list[tuple[float, float]]:
    """The length and the moment arm beside each answer."""
    motion, results = path.with_suffix(".sto"), path.with_suffix("")
    columns = {name: [pose[name] for pose in poses] for name in poses[0]}
    write_storage(motion, {"time": [float(row) for row in range(len(poses))], **columns})
    command = [sinew, "analyze", str(path), str(motion), "-o", str(results), "--static", "--activation", "0"]
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    lengths = read_storage(results / "length.sto")
    arms = {name: read_storage(results / f"moment_arm_{name}.sto") for name in {a.coordinate for a in answers}}
    return [(lengths[a.muscle][a.row], arms[a.coordinate][a.muscle][a.row]) for a in answers]


def check(path: Path, folder: Path, args: argparse.Namespace) -> bool:
    copy = folder / path.name
    keep_wrapped_muscles(path, copy)
    poses, answers = Peer(copy, args.seed).measure(args.density)
    figures = sinew_figures(args.sinew, copy, poses, answers)
    errors, length_errors = defaultdict(list), defaultdict(list)
    for a, (length, arm) in zip(answers, figures, strict=True):
        error = min(abs(arm - a.arm), abs(arm - a.minus_slope))
        errors[a.search].append((error, a.muscle))
        length_errors[a.search].append(abs(length - a.length))
        if args.list and error > TOLERANCE:
            print(
                f"{path.stem} row {a.row} {a.muscle}, {a.coordinate} = {poses[a.row][a.coordinate]:.4f}: arm "
                f"{1e3 * arm:.1f} mm against {1e3 * a.arm:.1f} and {1e3 * a.minus_slope:.1f}, "
                f"length {1e3 * (length - a.length):+.1f} mm"
            )
    misses = 0
    for search, found in errors.items():
        missed, (worst, muscle) = sum(error > TOLERANCE for error, _ in found), max(found)
        print(
            f"{path.stem}, {search}: {missed} of {len(found)} moment arms miss, worst {1e3 * worst:.1f} mm ({muscle}); "
            f"{sum(error <= CLOSE for error, _ in found) / len(found):.1%} of them and "
            f"{sum(error <= CLOSE for error in length_errors[search]) / len(found):.1%} of lengths within 2 mm"
        )
        misses += missed
    return bool(misses <= args.allow * len(answers))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sinew")
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--density", type=int, default=1, help="search this many times as many poses")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--allow", type=float, default=0, help="the share of a model's moment arms that may miss")
    parser.add_argument("--list", action="store_true", help="print every miss")
    args = parser.parse_args()
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("error")
    with tempfile.TemporaryDirectory() as folder:
        agree = [check(path, Path(folder), args) for path in args.models]
    return int(not all(agree))


if __name__ == "__main__":
    sys.exit(main())
