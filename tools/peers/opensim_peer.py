"""OpenSim's side of the benchmark. bench.py runs it as: opensim_peer.py ANSWER.json JOB FILE..."""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import opensim
from storage import Table, read_storage, write_storage

ACCURACY = 1e-3
TIMES = [row / 100 for row in range(101)]
SOLVED_ROWS = range(5, 100, 10)  # each costs about the same, so a tenth will do
SWING = 0.25  # of the way from rest to the farther end of a range
WIDEST_SWING = 0.5  # radians
RESERVE, RESIDUAL = 1.0, 1000.0  # optimal forces: on a joint, and on a floating root


class Subject:
    def __init__(self, path: str) -> None:
        self.model = opensim.Model(path)
        self.coordinates = list(self.model.getCoordinateSet())
        for coordinate in self.coordinates:
            coordinate.set_clamped(False)
        state = self.model.initSystem()
        self.free = [c for c in self.coordinates if not c.isConstrained(state)]
        self.muscles = [self.model.getMuscles().get(i) for i in range(self.model.getMuscles().getSize())]


def forward(path: str, excitations_path: str, motion_path: str) -> dict[str, Any]:
    subject, table = Subject(path), read_storage(Path(excitations_path))
    model, times = subject.model, table["time"]
    player = opensim.PrescribedController()
    for muscle in subject.muscles:
        line = opensim.PiecewiseLinearFunction()
        for point in zip(times, table[muscle.getName()], strict=True):
            line.addPoint(*point)
        player.addActuator(muscle)
        player.prescribeControlForActuator(muscle.getName(), line)
    model.addController(player)
    state = model.initSystem()
    for muscle in subject.muscles:
        muscle.setActivation(state, table[muscle.getName()][0])
    model.equilibrateMuscles(state)
    manager = opensim.Manager(model)
    manager.setWriteToStorage(False)
    manager.setIntegratorAccuracy(ACCURACY)
    manager.initialize(state)

    motion: Table = {c.getName(): [c.getValue(state)] for c in subject.free}
    spent = 0.0
    for until in times[1:]:
        start = time.process_time()
        state = manager.integrate(until)
        spent += time.process_time() - start
        for c in subject.free:
            motion[c.getName()].append(c.getValue(state))
    write_storage(Path(motion_path), {"time": times, **motion})
    return {"realtime_factor": times[-1] / spent}


def floats(coordinate: opensim.Coordinate) -> bool:
    return bool(coordinate.getJoint().numCoordinates() == 6 and coordinate.getName().startswith("pelvis"))


def swing(coordinate: opensim.Coordinate) -> list[float]:
    """Out from rest and back, in a second."""
    rest = coordinate.getDefaultValue()
    reach = SWING * max(coordinate.getRangeMax() - rest, coordinate.getRangeMin() - rest, key=abs)
    reach = 0 if floats(coordinate) else math.copysign(min(abs(reach), WIDEST_SWING), reach)
    return [rest + reach * math.sin(math.pi * t) ** 2 for t in TIMES]


def add_reserves(subject: Subject) -> None:
    """Without them the optimiser fails, slowly, wherever the muscles fall short."""
    for coordinate in subject.free:
        reserve = opensim.CoordinateActuator(coordinate.getName())
        reserve.setName(f"{coordinate.getName()}_spare")
        reserve.setOptimalForce(RESIDUAL if floats(coordinate) else RESERVE)
        subject.model.addForce(reserve)


def statics(path: str, motion_path: str, activation_path: str) -> dict[str, Any]:
    """Makes up a motion, and times the optimisation's own steps along it."""
    subject = Subject(path)
    model = subject.model
    motion = {c.getName(): swing(c) for c in subject.free}
    write_storage(Path(motion_path), {"time": TIMES, **motion})
    add_reserves(subject)
    state = model.initSystem()

    whole: Table = {c.getName(): [] for c in subject.coordinates}  # with the coupled coordinates
    for row in range(len(TIMES)):
        for c in subject.free:
            c.setValue(state, motion[c.getName()][row], False)
        for constraint in model.getConstraintSet():
            if coupler := opensim.CoordinateCouplerConstraint.safeDownCast(constraint):
                leader = model.getCoordinateSet().get(coupler.getIndependentCoordinateNames().get(0))
                value = coupler.getFunction().calcValue(opensim.Vector(1, leader.getValue(state)))
                value *= float(coupler.getPropertyByName("scale_factor").toString())
                model.getCoordinateSet().get(coupler.getDependentCoordinateName()).setValue(state, value, False)
        for c in subject.coordinates:
            whole[c.getName()].append(c.getValue(state))
    whole_path = Path(motion_path).with_name("whole.sto")
    write_storage(whole_path, {"time": TIMES, **whole})
    tool = opensim.AnalyzeTool(model)
    tool.setCoordinatesFileName(str(whole_path))
    tool.loadStatesFromFile(state)
    states = tool.getStatesStorage()
    labels = states.getColumnLabels()

    analysis = opensim.StaticOptimization(model)
    analysis.setUseModelForceSet(True)
    analysis.setStatesStore(states)
    spent = 0.0
    for row in (0, *SOLVED_ROWS):
        values = states.getStateVector(row).getData()
        state.setTime(TIMES[row])
        for i in range(1, labels.getSize()):
            if labels.get(i).endswith(("/value", "/speed")):
                model.setStateVariableValue(state, labels.get(i), values.get(i - 1))
        model.realizeVelocity(state)
        if not row:
            analysis.begin(state)  # copies the model, so it is not timed
            continue
        start = time.process_time()
        analysis.step(state, row)
        spent += time.process_time() - start
    analysis.getActivationStorage().printToFile(activation_path, "w", "")
    return {"microseconds_per_row": 1e6 * spent / len(SOLVED_ROWS), "rows": list(SOLVED_ROWS)}


def main(answer: str, job: str, *words: str) -> None:
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("off")
    result = forward(*words) if job == "forward" else statics(*words) if job == "statics" else {}
    Path(answer).write_text(json.dumps({"version": opensim.GetVersion().split("-")[0], **result}))


if __name__ == "__main__":
    main(*sys.argv[1:])
