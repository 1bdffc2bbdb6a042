#!/usr/bin/env python3
"""Check that OpenSim and MuJoCo load a body's exports and find Sinew's muscle lengths.

    check_export.py SINEW BODY [--formats osim xml] [--wrapped METRES] [--firm WRAP...]

Needs the `opensim` and `mujoco` Python packages.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import mujoco
import opensim

POSES = 10
SHARE = 0.6  # of each coordinate's range about rest, which keeps clear of coupled stops
WIDEST = 2.0  # radians or metres from rest, for a coordinate with no range
TOLERANCE = 1e-6  # metres

Rows = list[dict[str, float]]


def read_table(path: Path) -> Rows:
    names, *rows = (line.split("\t") for line in path.read_text().split("endheader\n")[1].splitlines())
    return [dict(zip(names[1:], map(float, row[1:]), strict=True)) for row in rows]


def random_poses(model: ElementTree.Element, names: list[str]) -> Rows:
    rng = random.Random(1)
    coordinates = {element.get("name"): element for element in model.iter("Coordinate")}

    def draw(name: str) -> float:
        rest = float(coordinates[name].findtext("default_value", ""))
        low, high = map(float, coordinates[name].findtext("range", "").split())
        return rest + SHARE * rng.uniform(max(low - rest, -WIDEST), min(high - rest, WIDEST))

    return [{name: draw(name) for name in names} for _ in range(POSES)]


def compare(title: str, ours: Rows, theirs: Rows, wrapped: set[str], allowed: float) -> bool:
    errors = {name: max(abs(a[name] - b[name]) for a, b in zip(ours, theirs, strict=True)) for name in ours[0]}
    agree = True
    for kind, names, tolerance in (
        ("plain", set(errors) - wrapped, TOLERANCE),
        ("wrapped", set(errors) & wrapped, allowed),
    ):
        if names:
            worst = max(sorted(names), key=errors.__getitem__)
            print(f"{title}: {len(names)} {kind} paths within {1e3 * errors[worst]:.2g} mm ({worst})")
            agree &= all(errors[name] <= tolerance for name in names)
    return agree


def close_loops(path: Path, poses: Rows) -> Rows:
    """The nearest poses that meet the exported constraints. Sinew moves them again only if its loops differ."""
    model = opensim.Model(str(path))
    state = model.initSystem()
    coordinates = model.getCoordinateSet()
    rows = []
    for pose in poses:
        for name, value in pose.items():
            coordinates.get(name).setValue(state, value, False)
        model.assemble(state)
        rows.append({name: coordinates.get(name).getValue(state) for name in pose})
    return rows


def opensim_lengths(path: Path, poses: Rows) -> Rows:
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
    parser.add_argument("--wrapped", type=float, default=TOLERANCE, help="the tolerance for paths that wrap")
    parser.add_argument(
        "--firm", nargs="+", default=[], help="firm cylinders; the peers lack those, so their paths differ"
    )
    args = parser.parse_args()
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("error")

    def sinew(command: str, *words: str | Path) -> bytes:
        return subprocess.run([args.sinew, command, args.body, *words], check=True, stdout=subprocess.PIPE).stdout

    names = json.loads(sinew("info", "--json"))["coordinate_names"]
    agree = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for suffix in {"osim", *args.formats}:
            sinew("export", "-o", folder / f"body.{suffix}")
        model = ElementTree.parse(folder / "body.osim").getroot()
        forces = model.iterfind(".//ForceSet/*/*")
        wraps = {force.attrib["name"]: {wrap.text for wrap in force.iter("wrap_object")} for force in forces}
        wrapped = {name for name, objects in wraps.items() if objects}
        poses = close_loops(folder / "body.osim", random_poses(model, names))
        lines = [["time", *names], *([str(i), *map(repr, pose.values())] for i, pose in enumerate(poses))]
        (folder / "poses.csv").write_text("".join(",".join(line) + "\n" for line in lines))
        sinew("analyze", folder / "poses.csv", "-o", folder, "--static", "--angles", "radians", "--activation", "0")
        ours = [
            {name: length for name, length in row.items() if wraps[name].isdisjoint(args.firm)}
            for row in read_table(folder / "length.sto")
        ]
        for suffix in args.formats:
            theirs = (opensim_lengths if suffix == "osim" else mujoco_lengths)(folder / f"body.{suffix}", poses)
            agree &= compare(f"{args.body} as .{suffix}", ours, theirs, wrapped, args.wrapped)
    return int(not agree)


if __name__ == "__main__":
    sys.exit(main())
