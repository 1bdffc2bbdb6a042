#!/usr/bin/env python3
"""Check that a walk obeys OpenSim's dynamics, and that muscles use the energy that OpenSim's probe finds.

    check_walking.py SINEW SHARED

SHARED is the folder of reference data. Needs the `opensim` Python package.
"""

import math
import sys
import tempfile
from pathlib import Path

import opensim
from check_import import run
from check_scaling import members
from storage import Table, read_storage, write_storage

ROW = 0.01  # seconds
WALK_FROM, WALK_TO = 4.0, 6.3  # seconds: two strides
MOST_RESIDUAL = 0.02  # of the weight; for a moment, of the weight times a metre
ENERGY_SECONDS = 1.5
MOST_ENERGY_ERROR, MOST_MUSCLE_ERROR = 0.02, 0.1  # shares


def write_loads(folder: Path) -> Path:
    loads = opensim.ExternalLoads()
    loads.setDataFileName(str(folder / "run/ground_reactions.mot"))
    for side in "rl":
        force = opensim.ExternalForce()
        force.setName(side)
        force.set_applied_to_body(f"calcaneus_{side}")
        force.set_force_identifier(f"ground_force_{side}_v")
        force.set_point_identifier(f"ground_force_{side}_p")
        force.set_torque_identifier(f"ground_torque_{side}_")
        loads.cloneAndAppend(force)
    loads.printToXML(str(folder / "loads.xml"))
    return folder / "loads.xml"


def check_residuals(sinew: str, body: str, folder: Path) -> bool:
    (folder / "walk.yaml").write_text(
        f"format: 1\nbody: {body}\nground: true\nduration: {WALK_TO + 0.2}\nevents: [{{at: 0, walk: {{speed: 1.2}}}}]\n"
    )
    run(sinew, "run", folder / "walk.yaml", "-o", folder / "run")
    run(sinew, "export", body, "--ground", "-o", folder / "body.osim")
    model = opensim.Model(str(folder / "body.osim"))
    model.updForceSet().clearAndDestroy()  # inner forces do not bear on the root
    weight = -model.getGravity()[1] * model.getTotalMass(model.initSystem())
    tool = opensim.InverseDynamicsTool()
    tool.setModel(model)
    tool.setCoordinatesFileName(str(folder / "run/motion.sto"))
    tool.setExternalLoadsFileName(str(write_loads(folder)))
    tool.setStartTime(WALK_FROM)
    tool.setEndTime(WALK_TO)
    tool.setResultsDir(str(folder))
    tool.setOutputGenForceFileName("forces.sto")
    tool.run()
    forces = read_storage(folder / "forces.sto")
    residuals = {
        name: math.hypot(*column) / math.sqrt(len(column)) / weight
        for name, column in forces.items()
        if name.startswith("pelvis_")
    }
    print(f"{body}'s residuals, RMS over its weight: " + ", ".join(f"{n} {r:.2%}" for n, r in residuals.items()))
    return len(residuals) == 6 and max(residuals.values()) < MOST_RESIDUAL


def excitations_of(model: opensim.Model) -> Table:
    """Waves out of phase, so that muscles shorten and are stretched."""
    times = [row * ROW for row in range(round(ENERGY_SECONDS / ROW) + 1)]
    return {"time": times} | {
        muscle.getName(): [0.3 + 0.25 * math.sin(6 * time + i) for time in times]
        for i, muscle in enumerate(members(model.getMuscles()))
    }


def probe_energies(model: opensim.Model, excitations: Table) -> list[float]:
    """Of each muscle, in J."""
    controller, probe = opensim.PrescribedController(), opensim.Umberger2010MuscleMetabolicsProbe()
    probe.setOperation("value")
    probe.set_report_total_metabolics_only(False)
    model.addProbe(probe)
    muscles = members(model.getMuscles())
    for muscle in muscles:
        wave = opensim.PiecewiseLinearFunction()
        for point in zip(excitations["time"], excitations[muscle.getName()], strict=True):
            wave.addPoint(*point)
        controller.addActuator(muscle)
        controller.prescribeControlForActuator(muscle.getName(), wave)
        probe.addMuscle(muscle.getName(), 0.5)
    model.addController(controller)
    state = model.initSystem()
    for muscle in muscles:
        muscle.setActivation(state, excitations[muscle.getName()][0])
    model.equilibrateMuscles(state)
    manager = opensim.Manager(model)
    manager.setIntegratorAccuracy(1e-5)
    manager.initialize(state)
    energies = [0.0] * len(muscles)
    for time in excitations["time"][1:]:
        state = manager.integrate(time)
        model.realizeDynamics(state)
        rates = probe.computeProbeInputs(state)  # the total and the basal rate come first
        energies = [energy + ROW * rates[2 + i] for i, energy in enumerate(energies)]
    return energies


def check_energy(sinew: str, path: Path, folder: Path) -> bool:
    """A model that has a root hangs by it."""
    model = opensim.Model(str(path))
    for c in members(model.getCoordinateSet()):
        c.setDefaultValue(c.getDefaultValue() + (c.getName() == "pelvis_ty"))
        c.setDefaultSpeedValue(0)
        c.set_locked(c.get_locked() or c.getName().startswith("pelvis_"))
    model.printToXML(str(folder / "model.osim"))
    excitations = excitations_of(model)
    write_storage(folder / "waves.sto", excitations)
    (folder / "run.yaml").write_text(
        "format: 1\nbody: model.osim\nexcitations: waves.sto\nrecord_energy: true\ntimestep: 0.0005\n"
        f"duration: {ENERGY_SECONDS}\n"
    )
    run(sinew, "run", folder / "run.yaml", "-o", folder / "run")
    powers = read_storage(folder / "run/metabolic_power.sto")
    ours = [ROW * sum(powers[name][1:]) for name in excitations if name != "time"]
    theirs = probe_energies(model, excitations)
    whole, worst = sum(ours) / sum(theirs) - 1, max(abs(a / b - 1) for a, b in zip(ours, theirs, strict=True))
    print(
        f"{path.stem}'s energy: {whole:+.2%} of the probe's {sum(theirs):.0f} J; the worst muscle's is {worst:.2%} off"
    )
    return abs(whole) <= MOST_ENERGY_ERROR and worst <= MOST_MUSCLE_ERROR


def main() -> int:
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("error")
    sinew, shared, agree = sys.argv[1], Path(sys.argv[2]), []
    for name in ("arm26", "h0918"):
        with tempfile.TemporaryDirectory() as folder:
            agree.append(check_energy(sinew, shared / "models" / name / f"{name}.osim", Path(folder)))
    for body in ("human", "walker"):
        with tempfile.TemporaryDirectory() as folder:
            agree.append(check_residuals(sinew, body, Path(folder)))
    return int(not all(agree))


if __name__ == "__main__":
    sys.exit(main())
