"""Episodes of a task, held in arrays that C steps in place."""

from __future__ import annotations

import ctypes
import os
import weakref
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agent import Agent
from ._library import BadInputError, Episodes, TaskDef, TaskInfo, check, lib
from ._model import Model, Name
from ._world import World

KINDS = ("reach", "stand", "walk")
STEP, START, WAIT = range(3)
FELL, DIVERGED = 1, 2


class _Handle:
    """A task in C. Its model keeps it alive, and the worlds keep that model."""

    def __init__(self, settings: TaskDef) -> None:
        self.pointer, self.info = ctypes.c_void_p(), TaskInfo(ctypes.sizeof(TaskInfo))
        check(lib.sinew_task_create(ctypes.byref(settings), ctypes.byref(self.pointer), ctypes.byref(self.info)))
        weakref.finalize(self, lib.sinew_task_destroy, self.pointer)


class Batch:
    """It can be copied and pickled. Use it from one thread at a time."""

    def __init__(
        self,
        count: int,
        kind: str,
        body: Name,
        nets: Name | None,
        effector: str,
        goals: bool,
        period: float,
        variation: float,
        threads: int,
    ) -> None:
        if kind not in KINDS or count < 1:
            raise BadInputError(f"the task must be one of {KINDS}, not {kind!r}, and there must be an episode or more")
        self._arguments = (count, kind, body, nets, effector, goals, period, variation, threads)
        names = (os.fsencode(body), None if nets is None else os.fsencode(nets), effector.encode())
        self._task = _Handle(
            TaskDef(ctypes.sizeof(TaskDef), KINDS.index(kind), *names, goals, period, variation, threads)
        )
        info = self._task.info
        self.model = Model._borrow(info.model, self._task)
        self.rest = np.array(info.rest)
        self.worlds = [World() for _ in range(count)]
        self.agents = [Agent(world, self.model, info.agent) for world in self.worlds]
        for world in self.worlds:
            world._models.add(self.model)
        self.orders = np.full(count, START, np.uint8)
        self.seeds = np.zeros(count, np.uint64)
        self.targets = np.zeros((count, 3))
        self.actions = np.zeros((count, info.action_size), np.float32)
        self.observations = np.zeros((count, info.observation_size), np.float32)
        self.rewards, self.errors = np.zeros(count), np.zeros(count)
        self.ends = np.zeros(count, np.uint8)
        self.goals = np.full_like(self.actions, np.nan) if goals else None  # those that were last given
        self._handles = np.array([world._handle.value for world in self.worlds], np.uintp)
        for index, world in enumerate(self.worlds):
            world._listed_in = self._handles[index : index + 1]
        addresses = (array.ctypes.data for array in [self._handles, *self._arrays()[:8]])
        self._episodes = ctypes.byref(Episodes(ctypes.sizeof(Episodes), count, *addresses))
        self.advance()

    def _arrays(self) -> list[NDArray[Any]]:
        """The first eight are in the order of sinew_episodes."""
        given: list[NDArray[Any]] = [self.orders, self.seeds, self.targets, self.actions]
        return [
            *given,
            self.observations,
            self.rewards,
            self.errors,
            self.ends,
            *([] if self.goals is None else [self.goals]),
        ]

    def act(self, actions: ArrayLike) -> None:
        """Sets the actions for the next advance. A goal that has not changed is not given again."""
        if np.size(actions) != self.actions.size:
            raise BadInputError(f"expected {self.actions.shape[1]} values an episode, not {np.shape(actions)}")
        self.actions[:] = actions
        if self.goals is None:
            return
        if np.isnan(self.actions).any():
            raise BadInputError("an action is not a number")
        same = (self.actions == self.goals)[:, :3].all(axis=1)
        self.goals[:] = self.actions
        self.actions[same, 0] = np.nan

    def advance(self) -> None:
        """Carries out the orders."""
        if self.goals is not None:
            self.goals[self.orders == START] = np.nan
        status = lib.sinew_task_step(self._task.pointer, self._episodes)
        if status:
            check(status)

    def draw(self, index: int, width: int, height: int) -> NDArray[np.uint8]:
        pixels = np.empty((height, width, 3), np.uint8)
        world, target = int(self._handles[index]), self.targets[index].ctypes.data
        check(lib.sinew_task_draw(self._task.pointer, world, target, pixels.ctypes.data, width, height))
        return pixels

    def close(self) -> None:
        for world in self.worlds:
            world.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, self._arguments, ([world.save() for world in self.worlds], self._arrays())

    def __setstate__(self, state: tuple[list[bytes], list[NDArray[Any]]]) -> None:
        for world, saved in zip(self.worlds, state[0], strict=True):
            world.restore(saved)
        for array, values in zip(self._arrays(), state[1], strict=True):
            array[...] = values
