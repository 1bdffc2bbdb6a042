#!/usr/bin/env python3
"""Check contact, closed loops and ellipsoid joints against OpenSim, as imported and as exported again.

    check_constraints.py SINEW SHARED

SHARED is the folder of reference data. Needs the `opensim` Python package.
"""

import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import opensim
from check_import import run
from check_scaling import members
from opensim import Vec3
from storage import Table, read_storage, worst_rms, write_storage

ROW = 0.01  # seconds
SECONDS = 1.0
DROP = 0.05  # metres
EXCITATION = 0.2
MOST_RMS = 2.0  # degrees
SHOULDER_RMS = 5.0  # degrees; its muscles wrap over ellipsoids, and its arm swings freely
MOST_IMPULSE = 0.02  # share
CLOSE = 0.002  # metres


def free_coordinates(model: opensim.Model) -> list[opensim.Coordinate]:
    return [c for c in members(model.getCoordinateSet()) if not c.get_locked()]


def opensim_run(path: Path) -> tuple[Table, float]:
    """The motion under steady excitation, and the vertical impulse of all forces but gravity."""
    model, controller = opensim.Model(str(path)), opensim.PrescribedController()
    for muscle in model.getMuscleList():
        controller.addActuator(muscle)
        controller.prescribeControlForActuator(muscle.getName(), opensim.Constant(EXCITATION))
    model.addController(controller)
    state = model.initSystem()
    for muscle in model.getMuscleList():
        muscle.setActivation(state, EXCITATION)
    model.equilibrateMuscles(state)
    manager = opensim.Manager(model)
    manager.setIntegratorAccuracy(1e-6)
    manager.initialize(state)
    motion: Table = {"time": []} | {c.getName(): [] for c in free_coordinates(model)}
    for row in range(round(SECONDS / ROW) + 1):
        state = manager.integrate(row * ROW) if row else state
        motion["time"].append(row * ROW)
        for c in free_coordinates(model):
            motion[c.getName()].append(c.getValue(state))
    model.realizeVelocity(state)
    rise = model.calcMassCenterVelocity(state)[1] - model.getGravity()[1] * SECONDS
    return motion, model.getTotalMass(state) * rise


def sinew_run(sinew: str, path: Path, engine: str) -> tuple[Table, float | None]:
    """The motion, and the ground's vertical impulse if there is one."""
    folder, model = path.parent, opensim.Model(str(path))
    muscles = [muscle.getName() for muscle in model.getMuscleList()]
    write_storage(folder / "steady.sto", {"time": [0, SECONDS]} | {name: [EXCITATION] * 2 for name in muscles})
    drive = "excitations: steady.sto" if muscles else "control: none"
    (folder / "run.yaml").write_text(f"format: 1\nbody: {path.name}\n{drive}\nduration: {SECONDS}\nengine: {engine}\n")
    run(sinew, "run", folder / "run.yaml", "-o", folder / "run")
    motion, reactions = read_storage(folder / "run/motion.sto"), folder / "run/ground_reactions.mot"
    if not reactions.exists():
        return motion, None
    forces = [column for name, column in read_storage(reactions).items() if name.endswith("_vy")]
    return motion, ROW * sum(sum(column) - (column[0] + column[-1]) / 2 for column in forces)


def check_run(sinew: str, title: str, path: Path, engines: list[str]) -> bool:
    export = path.with_name("export.osim")
    run(sinew, "export", path, "-o", export)
    theirs, their_impulse = opensim_run(path)
    errors = {"exported": math.degrees(worst_rms(opensim_run(export)[0], theirs))}
    found, agree = "", True
    for engine in engines:
        ours, impulse = sinew_run(sinew, path, engine)
        errors[engine] = math.degrees(worst_rms(ours, theirs))
        if impulse is not None:
            found += f"; impulse on {engine} {impulse / their_impulse - 1:+.2%}"
            agree &= abs(impulse / their_impulse - 1) <= MOST_IMPULSE
    agree &= max(errors.values()) <= (SHOULDER_RMS if title == "shoulder" else MOST_RMS)
    found = ", ".join(f"{name} {error:.2g}" for name, error in errors.items()) + " degrees RMS" + found
    print(f"{title}: {found}{'' if agree else '; TOO FAR'}")
    return agree


def add_link(model: opensim.Model, name: str) -> opensim.Body:
    link = opensim.Body(name, 1, Vec3(0.05, -0.1, 0.01), opensim.Inertia(0.02, 0.01, 0.025))
    model.addBody(link)
    return link


def four_bar(closure: str) -> opensim.Model:
    """The last pin is a point constraint, or else the last link is cut and welded."""
    model, none = opensim.Model(), Vec3(0)
    links, ends = [model.getGround()], [none, Vec3(0.1, -0.2, 0), Vec3(0.3, 0, 0), Vec3(0.05, 0.2, 0)]
    for i in range(3):
        links.append(add_link(model, f"link{i}"))
        model.addJoint(opensim.PinJoint(f"pin{i}", links[i], ends[i], none, links[i + 1], none, none))
    foot = Vec3(0.45, 0, 0)
    if closure == "point":
        model.addConstraint(opensim.PointConstraint(links[0], foot, links[3], ends[3]))
        return model
    last = add_link(model, "cut")
    model.addJoint(opensim.PinJoint("pin3", links[0], foot, none, last, ends[3], none))
    model.addConstraint(opensim.WeldConstraint("weld", links[3], none, none, last, none, none))
    return model


def on_ellipsoid(wings: bool) -> opensim.Model:
    model = opensim.Model()
    frames = model.getGround(), Vec3(0.1, 0, 0), Vec3(1.2, 0.2, 0.3), add_link(model, "b"), Vec3(0.02), Vec3(-1, 0.1, 0)
    radii = Vec3(0.08, 0.15, 0.11)
    if wings:
        joint = opensim.ScapulothoracicJoint("joint", *frames, radii, opensim.Vec2(0.02, -0.03), 0.4)
    else:
        joint = opensim.EllipsoidJoint("joint", *frames, radii)
    model.addJoint(joint)
    for i in range(joint.numCoordinates()):
        joint.upd_coordinates(i).setName(f"q{i}")
        joint.upd_coordinates(i).setDefaultValue(0.1 * i)
    model.addForce(opensim.BushingForce("spring", frames[0], frames[3], Vec3(60), Vec3(2), Vec3(20), Vec3(0.3)))
    return model


def published(shared: Path, name: str) -> opensim.Model:
    """A walker is lifted clear of the ground, and a shoulder is held by its thorax."""
    model = opensim.Model(str(shared / "models" / name / f"{name}.osim"))
    for c in members(model.getCoordinateSet()):
        c.set_locked(c.get_locked() or c.getName().startswith("ground_thorax"))
        c.setDefaultValue(c.getDefaultValue() + DROP * (c.getName() == "pelvis_ty"))
        c.setDefaultSpeedValue(0)
    return model


def models(shared: Path) -> Iterator[tuple[str, opensim.Model, list[str]]]:
    for closure in ("point", "weld"):
        yield f"four bars closed by a {closure}", four_bar(closure), ["joint-space", "ode"]
    yield "ellipsoid joint", on_ellipsoid(wings=False), ["joint-space"]
    yield "scapulothoracic joint", on_ellipsoid(wings=True), ["joint-space"]
    yield "h0918 dropped", published(shared, "h0918"), ["joint-space"]
    yield "h1922 dropped", published(shared, "h1922"), ["joint-space", "ode"]
    yield "shoulder", published(shared, "shoulder"), ["joint-space"]


def check_shoulder(sinew: str, shared: Path, name: str, folder: Path) -> bool:
    path, motion = shared / "models/shoulder/shoulder.osim", shared / "motions" / f"{name}.mot"
    run(sinew, "analyze", path, motion, "-o", folder, "--static", "--activation", "0")
    model = opensim.Model(str(path))
    state, angles, lengths = model.initSystem(), read_storage(motion), read_storage(folder / "length.sto")
    # About an ellipsoid joint's angles, OpenSim's moment arms are not the slopes of the lengths.
    arms = {c: read_storage(folder / f"moment_arm_{c}.sto") for c in ("clav_prot", "clav_elev", "shoulder_elv")}
    errors: dict[str, list[float]] = {"lengths": [], "moment arms": []}
    for row in range(0, len(angles["time"]), 20):
        for c in members(model.getCoordinateSet()):
            value = angles[c.getName()][row]
            c.setValue(state, value if c.getName()[-3:-1] == "_t" else math.radians(value), False)
        model.assemble(state)
        for muscle in members(model.getMuscles()):
            errors["lengths"].append(abs(muscle.getLength(state) - lengths[muscle.getName()][row]))
            for coordinate, table in arms.items():
                arm = muscle.computeMomentArm(state, model.getCoordinateSet().get(coordinate))
                errors["moment arms"].append(abs(arm - table[muscle.getName()][row]))
    shares = {kind: sum(error <= CLOSE for error in found) / len(found) for kind, found in errors.items()}
    print(f"{name}: " + " and ".join(f"{share:.1%} of {kind}" for kind, share in shares.items()) + " within 2 mm")
    return shares["lengths"] >= 0.95 and shares["moment arms"] >= 0.85


def main() -> int:
    opensim.Logger.removeFileSink()
    opensim.Logger.setLevelString("error")
    sinew, shared, agree = sys.argv[1], Path(sys.argv[2]), []
    for title, model, engines in models(shared):
        with tempfile.TemporaryDirectory() as folder:
            model.finalizeConnections()
            model.printToXML(str(Path(folder, "model.osim")))
            agree.append(check_run(sinew, title, Path(folder, "model.osim"), engines))
    for name in ("shoulder_abduction", "shoulder_flexion"):
        with tempfile.TemporaryDirectory() as folder:
            agree.append(check_shoulder(sinew, shared, name, Path(folder)))
    return int(not all(agree))


if __name__ == "__main__":
    sys.exit(main())
