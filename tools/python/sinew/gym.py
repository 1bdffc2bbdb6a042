"""Gymnasium environments, which step in C. Importing this registers them; docs/python.md lists them."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import Agent, Model, World
from ._library import BadInputError
from ._model import Name
from ._task import DIVERGED, FELL, START, STEP, WAIT, Batch

Array = NDArray[np.float32]
Vector = NDArray[np.float64]
Picture = NDArray[np.uint8]

RADIANS_A_METRE = 3.0  # these three state what the rewards in C use
EFFORT_COST = 0.05
DIVERGENCE_COST = 100.0
LARGEST = 1e4  # above any speed that has not diverged
TURNS = np.radians([50, 25])  # of a head's targets: yaw and pitch, each way
REACHES = np.array([[0.1, 0.1, -0.15], [0.4, 0.5, 0.1]])  # the box of a right hand's targets, from its rest
WALKS = np.array([[0.6, -np.pi / 4], [1.5, np.pi / 4]])  # the range of a walk's speed and heading
GOALS = {
    "head": ([-1.4, -0.9, -0.7, 0], [1.4, 0.9, 0.7, 1]),  # yaw, pitch, roll and tone
    "hand": ([-0.8, -0.8, -0.8, 0], [0.8, 0.8, 0.8, 1]),  # from its rest, and tone
    "legs": ([-0.5, -np.pi], [1.8, np.pi]),  # speed and heading
}
PICTURE = (480, 480)


class _Episodes:
    """What the single and the vector environment share."""

    def __init__(
        self,
        count: int,
        threads: int,
        body: Name,
        effector: str,
        period: float | None,
        render_mode: str | None,
        task: str,
        actions: str,
        variation: float,
        nets: Name | None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise BadInputError(f"render_mode must be None or 'rgb_array', not {render_mode!r}")
        if actions not in ("excitations", "goals"):
            raise BadInputError(f"actions must be 'excitations' or 'goals', not {actions!r}")
        self.period = (0.1 if actions == "goals" else 0.02) if period is None else period
        self.batch = Batch(count, task, body, nets, effector, actions == "goals", self.period, variation, threads)
        self.task, self.variation = task, variation
        self.limb = "legs" if task != "reach" else "head" if np.allclose(self.batch.rest, (1, 0, 0)) else "hand"
        muscles = self.batch.actions.shape[1]
        low, high = GOALS[self.limb] if actions == "goals" else ([0] * muscles, [1] * muscles)
        self.action_space = gymnasium.spaces.Box(np.array(low, np.float32), np.array(high, np.float32))
        self.observation_space = gymnasium.spaces.Box(-LARGEST, LARGEST, self.batch.observations.shape[1:], np.float32)

    def _draw_targets(self, count: int, random: np.random.Generator) -> Vector:
        rest = self.batch.rest
        if self.limb == "hand":
            return np.asarray(rest + random.uniform(REACHES[0], REACHES[1], (count, 3)) * [1, 1, np.sign(rest[2])])
        if self.limb == "head":
            yaw, pitch = random.uniform(-TURNS, TURNS, (count, 2)).T
            return np.stack([np.cos(yaw) * np.cos(pitch), np.sin(pitch), -np.sin(yaw) * np.cos(pitch)], axis=1)
        speed, heading = random.uniform(WALKS[0], WALKS[1], (count, 2)).T * (self.task == "walk")
        return np.stack([speed * np.cos(heading), 0 * speed, -speed * np.sin(heading)], axis=1)

    def prepare(self, starting: NDArray[np.bool_], random: np.random.Generator, options: dict[str, Any] | None) -> None:
        count = int(starting.sum())
        given = options and "target" in options
        self.batch.targets[starting] = options["target"] if options and given else self._draw_targets(count, random)
        if self.variation:
            self.batch.seeds[starting] = random.integers(2**63, size=count)
        self.batch.orders[starting] = START


class MuscleEnv(gymnasium.Env[Array, Array]):
    """One episode of a `task`: "reach", "stand" or "walk".

    A reach brings an effector to a random target: a direction for a head, else a point. Its reward each second is
    minus the error in radians (3 for a metre). On the ground the target is a velocity, the reward each second is
    exp(-(error / 0.5 m/s)²), and a fall ends the episode. Both lose 0.05 of the mean squared activation.

    `actions` are "excitations" from 0 to 1, or "goals" for the body's nervous system. An observation is the
    coordinates, their speeds, the activations, the target, the way to it, and on the ground each foot's force.
    `variation`, from 0 to 1, varies the starts. `reset(options={"target": ...})` replaces the random target.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 50}

    def __init__(
        self,
        body: Name = "neck",
        effector: str = "head",
        period: float | None = None,
        render_mode: str | None = None,
        *,
        task: str = "reach",
        actions: str = "excitations",
        variation: float = 0,
        nets: Name | None = None,
    ) -> None:
        self._episodes = _Episodes(1, 1, body, effector, period, render_mode, task, actions, variation, nets)
        self.effector, self.period, self.render_mode = effector, self._episodes.period, render_mode
        self.metadata = {**self.metadata, "render_fps": round(1 / self.period)}
        self.action_space, self.observation_space = self._episodes.action_space, self._episodes.observation_space
        self._batch = self._episodes.batch
        self._batch.orders[0] = STEP

    @property
    def model(self) -> Model:
        return self._batch.model

    @property
    def world(self) -> World:
        return self._batch.worlds[0]

    @property
    def agent(self) -> Agent:
        return self._batch.agents[0]

    @property
    def target(self) -> Vector:
        return self._batch.targets.reshape(3)

    @target.setter
    def target(self, target: Vector) -> None:
        self._batch.targets[0] = target

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.prepare(np.ones(1, bool), self.np_random, options)
        self._batch.advance()
        self._batch.orders[0] = STEP
        return self._batch.observations.flatten(), {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        batch = self._batch
        batch.act(action)
        batch.advance()
        end = batch.ends.item()
        info = {"diverged": True} if end == DIVERGED else {"error": batch.errors.item()}
        if end == FELL:
            info["fell"] = True
        return batch.observations.flatten(), batch.rewards.item(), end != 0, False, info

    def render(self) -> Picture | None:  # type: ignore[override]
        return self._batch.draw(0, *PICTURE) if self.render_mode else None

    def close(self) -> None:
        self._batch.close()


class MuscleVectorEnv(VectorEnv[Array, Array, NDArray[Any]]):
    """Many of MuscleEnv's episodes, on `threads` threads; -1 is one for each core.

    An episode that has ended starts again at the next step. `reset(options={"reset_mask": ...})` starts only some.
    """

    def __init__(
        self,
        num_envs: int = 1,
        body: Name = "neck",
        effector: str = "head",
        period: float | None = None,
        render_mode: str | None = None,
        *,
        task: str = "reach",
        actions: str = "excitations",
        variation: float = 0,
        nets: Name | None = None,
        max_episode_steps: int | None = None,
        threads: int = -1,
    ) -> None:
        episodes = _Episodes(num_envs, threads, body, effector, period, render_mode, task, actions, variation, nets)
        self._episodes, self._batch = episodes, episodes.batch
        self.num_envs, self.render_mode, self.max_episode_steps = num_envs, render_mode, max_episode_steps
        self.metadata = {
            **MuscleEnv.metadata,
            "render_fps": round(1 / episodes.period),
            "autoreset_mode": AutoresetMode.NEXT_STEP,
        }
        self.single_action_space, self.single_observation_space = episodes.action_space, episodes.observation_space
        self.action_space = batch_space(episodes.action_space, num_envs)
        self.observation_space = batch_space(episodes.observation_space, num_envs)
        self._steps = np.zeros(num_envs, np.int64)
        self._over = np.zeros(num_envs, bool)

    @property
    def agents(self) -> list[Agent]:
        """Each episode's body, in a world of its own."""
        return self._batch.agents

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """One generator serves all the episodes, so several seeds are mixed into one."""
        super().reset(seed=int(np.random.SeedSequence(seed).generate_state(1)[0]) if isinstance(seed, list) else seed)
        starting = np.broadcast_to((options or {}).get("reset_mask", True), self.num_envs).astype(bool)
        self._batch.orders[:] = WAIT
        self._episodes.prepare(starting, self.np_random, options)
        self._batch.advance()
        self._steps[starting], self._over[starting] = 0, False
        return self._batch.observations.copy(), {}

    def step(self, actions: Array) -> tuple[Array, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        batch, starting = self._batch, self._over
        batch.act(actions)
        batch.orders[:] = STEP
        if starting.any():
            self._episodes.prepare(starting, self.np_random, None)
            self._steps[starting] = -1
        batch.advance()
        self._steps += 1
        terminated = batch.ends != 0
        truncated = self._steps >= (self.max_episode_steps or np.inf)
        self._over = terminated | truncated
        fell, diverged = batch.ends == FELL, batch.ends == DIVERGED
        info = {"error": batch.errors.copy(), "_error": ~diverged, "fell": fell, "_fell": fell}
        info |= {"diverged": diverged, "_diverged": diverged}
        return batch.observations.copy(), batch.rewards.copy(), terminated, truncated, info

    def render(self) -> tuple[Picture, ...] | None:  # type: ignore[override]
        return tuple(self._batch.draw(i, *PICTURE) for i in range(self.num_envs)) if self.render_mode else None

    def close_extras(self, **_: object) -> None:
        self._batch.close()


# A version keeps its edition of the body and its starts, so that a policy that was trained on it still fits.
_ARM = {"body": "arm", "effector": "right_hand"}
_ENVIRONMENTS: list[tuple[str, int, dict[str, Any]]] = [
    ("Neck-v0", 100, {"body": "neck", "effector": "head"}),
    ("Arm-v0", 100, {**_ARM, "body": "arm-1"}),
    ("Arm-v1", 100, _ARM),
    ("Look-v0", 100, {"body": "neck", "effector": "head", "variation": 0.5}),
    ("Reach-v0", 100, {**_ARM, "variation": 0.5}),
    ("Stand-v0", 500, {"body": "walker", "task": "stand", "variation": 0.5}),
    ("Walk-v0", 500, {"body": "walker", "task": "walk", "variation": 0.5}),
]
for _name, _steps, _settings in _ENVIRONMENTS:
    gymnasium.register(
        f"Sinew/{_name}",
        "sinew.gym:MuscleEnv",
        vector_entry_point="sinew.gym:MuscleVectorEnv",
        max_episode_steps=_steps,
        kwargs=_settings,
    )
