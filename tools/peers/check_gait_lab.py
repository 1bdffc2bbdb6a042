#!/usr/bin/env python3
"""Check scaling, inverse kinematics, joint reactions and force plates against OpenSim, on both gait subjects.

    check_gait_lab.py SINEW SHARED [--time]

SHARED is the folder of reference data. With --time, both programs are timed instead, which takes minutes.
Needs the `opensim` Python package.
"""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import opensim
from check_scaling import members
from numpy.typing import ArrayLike
from storage import read_storage, write_storage

MOST_FACTOR_ERROR, MOST_REACTION_ERROR = 0.005, 0.01  # shares
MOST_ANGLE_ERROR = 0.5  # degrees RMS
# At its usual 1e-5, OpenSim stops before it has settled coordinates that move the markers little, such as pronation.
ACCURACY = 1e-9
LOWPASS = 6  # Hz


@dataclass(frozen=True)
class Subject:
    folder: str
    model: str
    markers: str
    tasks: str
    loads: str
    stride: tuple[float, float]  # s
    knee: str


SUBJECTS = [
    Subject(
        "gait2354",
        "subject01_simbody.osim",
        "subject01_walk1.trc",
        "subject01_Setup_IK.xml",
        "subject01_walk1_grf.xml",
        (0.4, 1.6),
        "knee",
    ),
    Subject(
        "walk3d",
        "subject_walk_scaled.osim",
        "markers_walk.trc",
        "ik_tasks_walk.xml",
        "grf_walk.xml",
        (0.45, 1.8),
        "walker_knee",
    ),
]


def sinew(*arguments: object) -> dict[str, Any]:
    done = subprocess.run([sys.argv[1], *map(str, arguments), "--json"], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return dict(json.loads(done.stdout))


def report(what: str, error: float, most: float, unit: str) -> bool:
    print(f"{what}: {error:.3g}{unit}, against at most {most:g}{unit}{'' if error <= most else ': FAILED'}")
    return error <= most


def check_scaling() -> bool:
    ours = sinew("scale", "gait2354_simbody.osim", "--setup", "subject01_Setup_Scale.xml", "-o", "scaled.osim")
    tool = opensim.ScaleTool("subject01_Setup_Scale.xml")
    tool.getMarkerPlacer().setOutputModelFileName("placed.osim")
    tool.run()
    scales = opensim.ScaleSet("subject01_scaleSet_applied.xml")
    worst = max(
        abs(ours["factors"][scale.getSegmentName()][axis] / scale.getScaleFactors()[axis] - 1)
        for scale in members(scales)
        for axis in range(3)
        if scale.getSegmentName() in ours["factors"]
    )
    model, placed = opensim.Model("scaled.osim"), opensim.Model("placed.osim")
    moved = max(
        math.dist(m.get_location().to_numpy(), model.getMarkerSet().get(m.getName()).get_location().to_numpy())
        for m in members(placed.getMarkerSet())
        if "torso" not in m.getParentFrameName()  # whose light markers OpenSim's solver leaves unsettled
    )
    return report("scale factors", 100 * worst, 100 * MOST_FACTOR_ERROR, "%") & report(
        "placed markers", 1000 * moved, 2, " mm"
    )


def ik_tool(subject: Subject, model: opensim.Model) -> opensim.InverseKinematicsTool:
    if "Setup" in subject.tasks:
        tool = opensim.InverseKinematicsTool(subject.tasks, False)
    else:
        tool = opensim.InverseKinematicsTool()
        tool.set_IKTaskSet(opensim.IKTaskSet(subject.tasks))
    tool.setModel(model)
    tool.setName("theirs")
    tool.setMarkerDataFileName(subject.markers)
    tool.setResultsDir(".")
    tool.setOutputMotionFileName("theirs.mot")
    return tool


def rms(values: ArrayLike) -> float:
    return float(np.sqrt(np.mean(np.square(values))))


def check_kinematics(subject: Subject) -> bool:
    """On a part of the stride, since OpenSim is slow at this accuracy."""
    start, end = subject.stride[0] + 0.2, subject.stride[0] + 0.45
    sinew("ik", subject.model, subject.markers, "--tasks", subject.tasks, "--from", start, "--until", end, "-o", "ik")
    model = opensim.Model(subject.model)
    tool = ik_tool(subject, model)
    tool.set_accuracy(ACCURACY)
    tool.setStartTime(start)
    tool.setEndTime(end)
    tool.run()
    ours, theirs = read_storage(Path("ik/motion.sto")), read_storage(Path("theirs.mot"))
    angles = [name for name in list(ours)[1:] if name[-3:] not in ("_tx", "_ty", "_tz")]
    worst = max(rms(np.degrees(ours[name]) - theirs[name]) for name in angles)
    errors = [
        read_storage(Path(name))["marker_error_RMS"] for name in ("ik/marker_errors.sto", "theirs_ik_marker_errors.sto")
    ]
    return report(f"{subject.folder}, worst coordinate", worst, MOST_ANGLE_ERROR, "°") & report(
        f"{subject.folder}, marker error", round(1000 * rms(errors[0]), 2), round(1000 * rms(errors[1]), 2), " mm"
    )


def with_reserves(subject: Subject) -> opensim.Model:
    model = opensim.Model(subject.model)
    state = model.initSystem()
    for coordinate in [c for c in members(model.getCoordinateSet()) if not c.isConstrained(state)]:
        reserve = opensim.CoordinateActuator(coordinate.getName())
        reserve.setName(f"reserve_{coordinate.getName()}")
        reserve.setOptimalForce(1)
        model.addForce(reserve)
    return model


def analyze(
    subject: Subject, model: opensim.Model, motion: str, analysis: opensim.Analysis, span: tuple[float, float]
) -> None:
    model.finalizeConnections()
    model.printToXML("reserves.osim")
    tool = opensim.AnalyzeTool()
    tool.setName("theirs")
    tool.setModelFilename("reserves.osim")
    tool.setResultsDir(".")
    tool.setCoordinatesFileName(motion)
    tool.setLowpassCutoffFrequency(LOWPASS)
    tool.setExternalLoadsFileName(subject.loads)
    tool.setInitialTime(span[0])
    tool.setFinalTime(span[1])
    analysis.setStartTime(span[0])
    analysis.setEndTime(span[1])
    tool.updAnalysisSet().cloneAndAppend(analysis)
    tool.printToXML("analyze.xml")
    opensim.AnalyzeTool("analyze.xml").run()


def words(*items: str) -> opensim.ArrayStr:
    array = opensim.ArrayStr()
    for item in items:
        array.append(item)
    return array


def reaction_analysis(forces: str) -> opensim.JointReaction:
    analysis = opensim.JointReaction()
    analysis.setName("joints")
    analysis.setForcesFileName(forces)
    analysis.setOnBody(words("child"))
    analysis.setInFrame(words("child"))
    return analysis


def pipeline(subject: Subject) -> dict[str, Any]:
    return sinew(
        "analyze",
        subject.model,
        subject.markers,
        "--tasks",
        subject.tasks,
        "--loads",
        subject.loads,
        "--lowpass",
        LOWPASS,
        "--from",
        subject.stride[0],
        "--until",
        subject.stride[1],
        "-o",
        "walk",
    )


def check_reactions(subject: Subject) -> bool:
    pipeline(subject)
    model = with_reserves(subject)
    forces = read_storage(Path("walk/force.sto"))
    reserves = read_storage(Path("walk/reserve.sto"))
    forces |= {"reserve_" + name.rsplit("_", 1)[0]: reserves[name] for name in list(reserves)[1:]}
    model.initSystem()
    idle = [0.0] * len(forces["time"])
    write_storage(
        Path("forces.sto"),
        {"time": forces["time"]} | {a.getName(): forces.get(a.getName(), idle) for a in members(model.getActuators())},
    )
    span = (subject.stride[0] + 0.1, subject.stride[1] - 0.1)  # the two filters differ near the ends
    analyze(subject, model, "walk/motion.sto", reaction_analysis("forces.sto"), span)
    ours, theirs = read_storage(Path("walk/joint_reactions.sto")), read_storage(Path("theirs_joints_ReactionLoads.sto"))
    worst = 0.0
    for joint, bone in [("hip", "femur"), (subject.knee, "tibia"), ("ankle", "talus")]:
        for side in "rl":
            a = np.array([np.interp(theirs["time"], ours["time"], ours[f"{bone}_{side}_f{axis}"]) for axis in "xyz"])
            b = np.array([theirs[f"{joint}_{side}_on_{bone}_{side}_in_{bone}_{side}_f{axis}"] for axis in "xyz"])
            worst = max(worst, np.linalg.norm(a - b, axis=0).max() / np.linalg.norm(b, axis=0).max())
    return report(
        f"{subject.folder}, hip, knee and ankle reactions", 100 * worst, 100 * MOST_REACTION_ERROR, "% of the peak"
    )


def check_plates(c3d: Path) -> bool:
    """The left foot lands on the first plate, and the right on the second."""
    sinew("ik", "walker", c3d, "-o", "c3d")
    ours = read_storage(Path("c3d/ground_reactions.mot"))
    adapter = opensim.C3DFileAdapter()
    adapter.setLocationForForceExpression(opensim.C3DFileAdapter.ForceLocation_CenterOfPressure)
    tables = adapter.read(str(c3d))
    flat = adapter.getForcesTable(tables).flatten()
    theirs = flat.getMatrix().to_numpy().reshape(-1, 2, 3, 3)[..., [0, 2, 1]] * [1, 1, -1]  # with y up
    worst = 0.0
    for plate, side in enumerate("lr"):
        loaded = theirs[:, plate, 0, 1] > 100
        for part, (name, unit) in enumerate(
            [(f"force_{side}_v", 1), (f"force_{side}_p", 1000), (f"torque_{side}_", 1000)]
        ):
            values = np.array([ours[f"ground_{name}{axis}"] for axis in "xyz"]).T * unit
            worst = max(worst, np.abs(values - theirs[:, plate, part])[loaded].max())
    return report("force plates", worst, 0.01, " N, mm or N·mm")


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def compare_speed(subject: Subject) -> None:
    def our_ik() -> dict[str, Any]:
        return sinew("ik", subject.model, subject.markers, "--tasks", subject.tasks, "-o", "ik")

    def their_ik() -> None:
        model = opensim.Model(subject.model)
        ik_tool(subject, model).run()

    def their_analyses() -> None:
        analyze(subject, with_reserves(subject), "theirs.mot", opensim.StaticOptimization(), subject.stride)
        forces = "theirs_StaticOptimization_force.sto"
        analyze(subject, with_reserves(subject), "theirs.mot", reaction_analysis(forces), subject.stride)

    model = opensim.Model(subject.model)
    start_up = seconds(model.initSystem, 3)
    solving = seconds(ik_tool(subject, model).run, 3) - start_up
    ours = min(1e-6 * run["frames"] * run["microseconds_per_frame"] for run in [our_ik() for _ in range(9)])
    whole = seconds(their_ik, 3) + seconds(lambda: subprocess.run([sys.executable, "-c", "import opensim"]), 3)
    for what, a, b in [
        ("inverse kinematics, solving", ours, solving),
        ("inverse kinematics, as a command", seconds(our_ik, 9), whole),
        ("markers to joint loads", seconds(lambda: pipeline(subject), 9), whole + seconds(their_analyses)),
    ]:
        print(f"{subject.folder}, {what}: {1000 * a:.1f} ms against OpenSim's {b:.2f} s, or {b / a:.0f} times as fast")


def main() -> int:
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("off")
    sys.argv[1] = str(Path(sys.argv[1]).resolve())
    gait = Path(sys.argv[2], "gait").resolve()
    good = True
    with tempfile.TemporaryDirectory() as scratch:
        for subject in SUBJECTS:
            os.chdir(
                shutil.copytree(gait / subject.folder, Path(scratch, subject.folder), copy_function=shutil.copyfile)
            )
            os.chmod(".", 0o700)
            if "--time" in sys.argv:
                compare_speed(subject)
                continue
            good &= check_kinematics(subject) & check_reactions(subject)
            good &= check_scaling() if subject is SUBJECTS[0] else check_plates(gait / "walking5.c3d")
    return int(not good)


if __name__ == "__main__":
    sys.exit(main())
