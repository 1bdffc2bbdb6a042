"""A Gymnasium environment, in which a policy takes the place of the nervous system.

Importing this registers Sinew/Neck-v0 and Sinew/Arm-v0.
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import Agent, Engine, Model, SinewError, World
from ._model import Name

Array = NDArray[np.float32]
Vector = NDArray[np.float64]

RADIANS_A_METRE = 3.0
LARGEST = 1e4  # above any speed that has not diverged
EFFORT_COST = 0.05
DIVERGENCE_COST = 100.0
TURNS = np.radians([50, 25])  # of a head's targets: yaw and pitch, each way
REACHES = np.array([[0.1, 0.1, -0.15], [0.4, 0.5, 0.1]])  # the box of a right hand's targets, from its rest


class MuscleEnv(gymnasium.Env[Array, Array]):
    """Excite each muscle from 0 to 1, to bring an effector to a random target: a direction for "head", else a point.

    An observation is the coordinates, their speeds, the activations, the target, and the way from the effector to it.
    The reward each second is minus the error in radians (3 for a metre), less 0.05 of the mean squared activation.
    """

    def __init__(
        self, body: Name = "neck", effector: str = "head", period: float = 0.02, render_mode: str | None = None
    ) -> None:
        if render_mode is not None:
            raise ValueError(f"this environment draws nothing, so render_mode must be None, not {render_mode!r}")
        self.model = Model(body)
        self.effector, self.period = effector, period
        names = self.model.channel_names("effectors")
        if f"{effector}.x" not in names:
            raise ValueError(f"'{body}' has no effector '{effector}'; it has {[name[:-2] for name in names[::7]]}")
        self._first = names.index(f"{effector}.x")
        muscles = self.model.channel_size("activation")
        self.action_space = gymnasium.spaces.Box(0, 1, (muscles,), np.float32)
        self.observation_space = gymnasium.spaces.Box(
            -LARGEST, LARGEST, (2 * self.model.channel_size("q") + muscles + 6,), np.float32
        )
        self.world = World()
        self.agent = self._add()
        self.target: Vector = np.zeros(3)

    def _add(self) -> Agent:
        return self.world.add(self.model, engine=Engine.JOINT_SPACE, open_loop=True)

    def _place(self) -> Vector:
        x, y, z, qx, qy, qz, qw = self.agent.read("effectors")[self._first : self._first + 7]
        if self.effector != "head":
            return np.array([x, y, z])
        return np.array([1 - 2 * (qy * qy + qz * qz), 2 * (qx * qy + qz * qw), 2 * (qx * qz - qy * qw)])

    def _observe(self) -> Array:
        state = [self.agent.read(channel) for channel in ("q", "speed", "activation")]
        return np.concatenate([*state, self.target, self.target - self._place()]).astype(np.float32)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """The body starts at rest, relaxed. `options={"target": ...}` replaces the random target."""
        super().reset(seed=seed)
        self.agent.remove()
        self.agent = self._add()
        place = self._place()
        if options and "target" in options:
            self.target = np.asarray(options["target"], dtype=np.float64).reshape(3)
        elif self.effector == "head":
            yaw, pitch = self.np_random.uniform(-TURNS, TURNS)
            self.target = np.array([np.cos(yaw) * np.cos(pitch), np.sin(pitch), -np.sin(yaw) * np.cos(pitch)])
        else:
            self.target = place + self.np_random.uniform(REACHES[0], REACHES[1]) * [1, 1, np.sign(place[2])]
        return self._observe(), {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        self.agent.write("excitation", np.clip(action, 0, 1))
        try:
            self.world.step(self.period)
        except SinewError:
            return self._observe(), -DIVERGENCE_COST, True, False, {"diverged": True}
        gap = float(np.linalg.norm(self.target - self._place()))
        error = 2 * float(np.arcsin(min(1, gap / 2))) if self.effector == "head" else gap
        cost = error * (1 if self.effector == "head" else RADIANS_A_METRE) + EFFORT_COST * float(
            np.mean(self.agent.read("activation") ** 2)
        )
        return self._observe(), -cost * self.period, False, False, {"error": error}

    def close(self) -> None:
        self.world.close()


# A version keeps its edition of the body, so that a policy that was trained on it still fits.
for _name, _body, _effector in [
    ("Neck-v0", "neck", "head"),
    ("Arm-v0", "arm-1", "right_hand"),
    ("Arm-v1", "arm", "right_hand"),
]:
    gymnasium.register(
        f"Sinew/{_name}", "sinew.gym:MuscleEnv", max_episode_steps=100, kwargs={"body": _body, "effector": _effector}
    )
