"""MuJoCo's side of the benchmark. bench.py runs it as: mujoco_peer.py ANSWER.json JOB FILE..."""

import json
import re
import sys
import time
from pathlib import Path
from typing import Any

import mujoco
import numpy
from storage import Table, read_storage, write_storage

# As in `sinew bench`.
ROUNDS = 5
ROUND_SECONDS = 2.0
STANDING_SECONDS = 0.2
EXCITATION = 0.12

PATIENCE = 5.0  # CPU seconds, after which no round starts


def set_on_ground(text: str) -> str:
    """Frees the first body of one of our exports, and adds a floor that faces y."""
    floor = '<worldbody><geom type="plane" size="0 0 1" zaxis="0 1 0" friction="0.9"/>'
    root = re.search(r'<body name="[^"]*" pos="([^"]*)" quat="([^"]*)">', text)
    assert root
    text = text.replace("<worldbody>", floor).replace(root[0], root[0] + "<freejoint/>")
    return text.replace('qpos="', f'qpos="{root[1]} {root[2]} ')


class Player:
    def __init__(self, path: str, grounded: bool = False) -> None:
        if grounded:
            self.model = mujoco.MjModel.from_xml_string(set_on_ground(Path(path).read_text()))
        else:
            self.model = mujoco.MjModel.from_xml_path(path)
            self.model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONTACT
        self.data = mujoco.MjData(self.model)

    def start(self, excitations: float | list[float]) -> None:
        # Another's model may have a blank keyframe; its rest is then the default pose.
        mujoco.mj_resetDataKeyframe(
            self.model, self.data, mujoco.mj_name2id(self.model, mujoco.mjtObj.mjOBJ_KEY, "rest")
        )
        self.data.ctrl[:] = self.data.act[:] = excitations

    def diverged(self) -> bool:
        """MuJoCo resets a body that diverges, and leaves only a warning."""
        kinds = mujoco.mjtWarning
        return any(
            self.data.warning[k].number for k in (kinds.mjWARN_BADQPOS, kinds.mjWARN_BADQVEL, kinds.mjWARN_BADQACC)
        )


def time_step(path: str, ground: str = "") -> dict[str, Any]:
    player = Player(path, bool(ground))
    # MuJoCo's quickest integrator: the export's implicit one takes several times as long.
    player.model.opt.integrator = mujoco.mjtIntegrator.mjINT_EULER
    steps = round((STANDING_SECONDS if ground else ROUND_SECONDS) / player.model.opt.timestep)
    spent: list[float] = []
    while len(spent) < ROUNDS and sum(spent) < PATIENCE:
        player.start(EXCITATION)
        start = time.process_time()
        mujoco.mj_step(player.model, player.data, steps)
        spent.append(time.process_time() - start)
        if player.diverged():
            sys.exit(f"{path} diverged in MuJoCo, so its time would mean nothing")
        if ground and not player.data.ncon:
            sys.exit(f"{path} did not reach the ground in MuJoCo")
    return {"microseconds_per_step": 1e6 * min(spent) / steps}


def forward(path: str, excitations_path: str, timestep: str, motion_path: str) -> dict[str, Any]:
    player, table = Player(path), read_storage(Path(excitations_path))
    model, data, times = player.model, player.data, table["time"]
    model.opt.timestep = float(timestep)
    rows = numpy.array([table[model.actuator(i).name] for i in range(model.nu)]).T
    steps = round(times[1] / model.opt.timestep)
    player.start(rows[0].tolist())
    poses = [data.qpos.tolist()]
    for before, after in zip(rows[:-1], rows[1:], strict=True):
        for step in range(steps):
            data.ctrl[:] = before + (after - before) * (step + 0.5) / steps
            mujoco.mj_step(model, data)
        if player.diverged():
            return {"diverged": True}
        poses.append(data.qpos.tolist())
    motion: Table = {model.joint(j).name: [pose[j] for pose in poses] for j in range(model.njnt)}
    write_storage(Path(motion_path), {"time": times, **motion})
    return {"diverged": False}


def main(answer: str, job: str, *words: str) -> None:
    mujoco.set_mju_user_warning(lambda _: None)
    result = time_step(*words) if job == "step" else forward(*words) if job == "forward" else {}
    Path(answer).write_text(json.dumps({"version": mujoco.__version__, **result}))


if __name__ == "__main__":
    main(*sys.argv[1:])
