from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import doubles

if TYPE_CHECKING:
    from ._world import World


class Shape(enum.IntEnum):
    POINT = 0
    SPHERE = 1
    CAPSULE = 2
    BOX = 3
    GROUND = 4

    @property
    def dimensions(self) -> int:
        """A sphere has a radius, a capsule a radius and a whole length, and a box three whole sizes."""
        return 0 if self is Shape.GROUND else self.value


@dataclass(frozen=True)
class ThingState:
    """The orientation is qx, qy, qz, qw. Only a thing with mass can spin."""

    position: ArrayLike = (0, 0, 0)
    orientation: ArrayLike = (0, 0, 0, 1)
    velocity: ArrayLike = (0, 0, 0)
    spin: ArrayLike = (0, 0, 0)

    def packed(self) -> NDArray[np.float64]:
        parts = (self.position, 3), (self.orientation, 4), (self.velocity, 3), (self.spin, 3)
        return np.concatenate([doubles(values, size) for values, size in parts])


@dataclass(frozen=True)
class Thing:
    """Something in a world that agents see, and may touch."""

    world: World
    id: int

    def remove(self) -> None:
        self.world._call("thing_remove", self.id)

    def read(self) -> ThingState:
        values = np.empty(13)
        self.world._call("thing_read", self.id, values)
        return ThingState(*np.split(values, [3, 7, 10]))

    def write(self, state: ThingState) -> None:
        self.world._call("thing_write", self.id, state.packed())
