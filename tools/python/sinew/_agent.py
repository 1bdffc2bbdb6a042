from __future__ import annotations

import ctypes
import enum
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import BadInputError, Condition, doubles
from ._model import Model
from ._thing import Thing

if TYPE_CHECKING:
    from ._world import World


class Detail(enum.IntEnum):
    """What muscles move."""

    FULL = 0
    KINEMATIC = 1
    NECK = 2
    UPPER_BODY = 3
    LEGS = 4


@dataclass(frozen=True)
class Agent:
    """One body in a world. Points and forces are in the world, and 0 seconds is a move's natural duration."""

    world: World
    model: Model
    id: int

    def remove(self) -> None:
        self.world._call("agent_remove", self.id)

    def set_detail(self, detail: Detail) -> None:
        self.world._call("agent_set_detail", self.id, detail)

    def look_at(self, point: ArrayLike) -> None:
        self.world._call("agent_look_at", self.id, doubles(point, 3))

    def reach(self, effector: str, point: ArrayLike) -> None:
        self.world._call("agent_reach", self.id, effector.encode(), doubles(point, 3))

    def _id_of(self, thing: Thing) -> int:
        if thing.world is not self.world:
            raise BadInputError("the thing belongs to another world")
        return thing.id

    def watch(self, thing: Thing) -> None:
        self.world._call("agent_watch", self.id, self._id_of(thing))

    def reach_for(self, effector: str, thing: Thing, seconds: float = 0) -> None:
        self.world._call("agent_reach_for", self.id, effector.encode(), self._id_of(thing), seconds)

    def turn_head(self, yaw: float = 0, pitch: float = 0, roll: float = 0, seconds: float = 0) -> None:
        self.world._call("agent_turn_head", self.id, doubles((yaw, pitch, roll), 3), seconds)

    def _rows(self, coordinates: Mapping[str, ArrayLike], count: int) -> NDArray[np.float64]:
        names = self.model.channel_names("q")
        rows = np.full((count, len(names)), np.nan)
        for name, values in coordinates.items():
            if name not in names:
                raise BadInputError(f"there is no coordinate '{name}'; channel_names('q') lists them")
            rows[:, names.index(name)] = doubles(values, count)
        return rows

    def pose(self, coordinates: Mapping[str, float], seconds: float = 0) -> None:
        """Moves the named coordinates to these values."""
        row = self._rows(coordinates, 1)
        self.world._call("agent_pose", self.id, row, row.size, seconds)

    def track(self, coordinates: Mapping[str, ArrayLike], period: float) -> None:
        """Each named coordinate follows its values, which are `period` seconds apart."""
        rows = self._rows(coordinates, max((np.size(values) for values in coordinates.values()), default=0))
        self.world._call("agent_track", self.id, rows, rows.size, period)

    def hold(self, effector: str, mass: float) -> None:
        self.world._call("agent_hold", self.id, effector.encode(), mass)

    def set_attending(self, attending: bool) -> None:
        self.world._call("agent_set_attending", self.id, attending)

    def set_touching(self, touching: bool) -> None:
        self.world._call("agent_set_touching", self.id, touching)

    def set_condition(
        self,
        muscle: str | None = None,
        *,
        weakness: float = 0,
        inhibition: float = 0,
        age: float = 0,
        fatigue: float = 0,
        recovery: float = 0,
        rest: float = 1,
        drive: float = 0,
    ) -> None:
        """Replaces the condition of one muscle, or of all."""
        condition = Condition(ctypes.sizeof(Condition), weakness, inhibition, age, fatigue, recovery, rest, drive)
        name = None if muscle is None else muscle.encode()
        self.world._call("agent_set_condition", self.id, name, ctypes.byref(condition))

    def set_height(self, height: float) -> None:
        """From 1.1 to 2.1 m. The channel "scale" then has its size over the model's."""
        self.world._call("agent_set_height", self.id, height)

    def set_tone(self, tone: float) -> None:
        self.world._call("agent_set_tone", self.id, tone)

    def push(self, effector: str, force: ArrayLike, seconds: float) -> None:
        self.world._call("agent_push", self.id, effector.encode(), doubles(force, 3), seconds)

    def push_bone(self, bone: str, force: ArrayLike, seconds: float) -> None:
        self.world._call("agent_push_bone", self.id, bone.encode(), doubles(force, 3), seconds)

    def set_speaking(self, speaking: bool) -> None:
        self.world._call("agent_set_speaking", self.id, speaking)

    def read(self, channel: str) -> NDArray[np.float64]:
        values = np.empty(self.model.channel_size(channel))
        self.world._call("agent_read", self.id, channel.encode(), values, values.size)
        return values

    def read_bones(self) -> NDArray[np.float32]:
        return self.world.read_bones([self]).reshape(-1, 7)

    def write(self, channel: str, values: ArrayLike) -> None:
        """Only "excitation", of an open-loop agent."""
        size = self.model.channel_size(channel)
        self.world._call("agent_write", self.id, channel.encode(), doubles(values, size), size)
