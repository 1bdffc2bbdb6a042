#!/usr/bin/env python3
"""Check that OpenSim and MuJoCo load a body's exports and find Sinew's muscle lengths.

    check_export.py SINEW BODY [--formats osim xml]

Needs the `opensim` and `mujoco` Python packages.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import mujoco
import opensim

POSES = 10
SPREAD = 0.07  # radians or metres about the rest pose
TOLERANCE = 1e-6  # metres

Rows = list[dict[str, float]]


def read_table(path: Path) -> Rows:
    names, *rows = (line.split("\t") for line in path.read_text().split("endheader\n")[1].splitlines())
    return [dict(zip(names[1:], map(float, row[1:]), strict=True)) for row in rows]


def opensim_lengths(path: Path, poses: Rows) -> Rows:
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("error")
    model = opensim.Model(str(path))
    state = model.initSystem()
    muscles = [model.getMuscles().get(i) for i in range(model.getMuscles().getSize())]
    rows = []
    for pose in poses:
        for name, value in pose.items():
            model.getCoordinateSet().get(name).setValue(state, value, False)
        model.realizePosition(state)
        rows.append({muscle.getName(): muscle.getLength(state) for muscle in muscles})
    return rows


def mujoco_lengths(path: Path, poses: Rows) -> Rows:
    model = mujoco.MjModel.from_xml_path(str(path))
    data = mujoco.MjData(model)
    rows = []
    for pose in poses:
        for name, value in pose.items():
            data.joint(name).qpos = value
        mujoco.mj_forward(model, data)
        rows.append({model.actuator(i).name: float(data.actuator_length[i]) for i in range(model.nu)})
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sinew")
    parser.add_argument("body", help="one without coupled coordinates, which the peers would not pose exactly")
    parser.add_argument("--formats", nargs="+", choices=["osim", "xml"], default=["osim", "xml"])
    args = parser.parse_args()

    def sinew(command: str, *words: str | Path) -> bytes:
        return subprocess.run([args.sinew, command, args.body, *words], check=True, stdout=subprocess.PIPE).stdout

    rng = random.Random(1)
    names = json.loads(sinew("info", "--json"))["coordinate_names"]
    poses = [{name: rng.uniform(-SPREAD, SPREAD) for name in names} for _ in range(POSES)]
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lines = [["time", *names], *([str(i), *map(repr, pose.values())] for i, pose in enumerate(poses))]
        (folder / "poses.csv").write_text("".join(",".join(line) + "\n" for line in lines))
        sinew("analyze", folder / "poses.csv", "-o", folder, "--static", "--angles", "radians", "--activation", "0")
        ours = read_table(folder / "length.sto")
        for suffix in args.formats:
            path = folder / f"body.{suffix}"
            sinew("export", "-o", path)
            theirs = (opensim_lengths if suffix == "osim" else mujoco_lengths)(path, poses)
            error = max(abs(a[name] - b[name]) for a, b in zip(ours, theirs, strict=True) for name in a)
            print(f"{args.body} as .{suffix}: lengths within {1e3 * error:.2g} mm")
            worst = max(worst, error)
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
