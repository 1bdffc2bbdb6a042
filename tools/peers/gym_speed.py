#!/usr/bin/env python3
"""Time a step of the arm's Gymnasium environments beside MuJoCo's, on our export of the same body.

    gym_speed.py SINEW

Needs the `sinew`, `gymnasium` and `mujoco` Python packages. docs/python.md gives the method.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import mujoco
import numpy as np
from mujoco_peer import Player
from numpy.typing import NDArray

import sinew.gym

PERIOD, EPISODE, MANY, ROUNDS = 0.02, 100, 64, 9


class MujocoArm:
    """The same observation and reward as ours, with MuJoCo's quickest integrator."""

    def __init__(self, path: str) -> None:
        self.player, self.target = Player(path), np.zeros(3)
        self.player.model.opt.integrator = mujoco.mjtIntegrator.mjINT_EULER

    def reset(self) -> None:
        self.player.start(0)

    def step(self, action: NDArray[np.float32]) -> tuple[NDArray[np.float32], float]:
        model, data = self.player.model, self.player.data
        data.ctrl[:] = action
        mujoco.mj_step(model, data, round(PERIOD / model.opt.timestep))
        way = self.target - data.xpos[-1]
        reward = -PERIOD * (3 * np.linalg.norm(way) + 0.05 * np.mean(data.act**2))
        return np.concatenate([data.qpos, data.qvel, data.act, self.target, way]).astype(np.float32), reward


def episode(
    env: MujocoArm | sinew.gym.MuscleEnv | gymnasium.vector.VectorEnv, actions: NDArray[np.float32]
) -> Callable[[], float]:
    """Times one, with its reset, in microseconds a step of one body."""

    def timed() -> float:
        start = time.perf_counter()
        env.reset()
        for action in actions:
            env.step(action)
        return float(1e6 * (time.perf_counter() - start) * actions.shape[-1] / actions.size)

    return timed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "arm.xml"))
        subprocess.run([sys.argv[1], "export", "arm", "-o", path], check=True, capture_output=True)
        theirs = MujocoArm(path)
    actions = np.random.default_rng(0).uniform(0, 0.3, (EPISODE, MANY, theirs.player.model.nu)).astype(np.float32)
    rows = {
        "MuJoCo": episode(theirs, actions[:, 0]),
        "one environment": episode(sinew.gym.MuscleEnv("arm", "right_hand"), actions[:, 0]),
        f"{MANY} on one core": episode(gymnasium.make_vec("Sinew/Arm-v1", MANY, threads=1), actions),
        f"{MANY} on {os.cpu_count()} cores": episode(gymnasium.make_vec("Sinew/Arm-v1", MANY), actions),
    }
    best = np.min([[timed() for timed in rows.values()] for _ in range(ROUNDS)], axis=0)
    for name, microseconds in zip(rows, best, strict=True):
        print(f"{name}: {microseconds:.1f} µs a step, {best[0] / microseconds:.1f} times MuJoCo's speed")


if __name__ == "__main__":
    main()
