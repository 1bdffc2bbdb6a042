from __future__ import annotations

import ctypes
import enum
import threading
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agent import Agent, Detail
from ._library import (
    AgentDef,
    BadInputError,
    GroundQuery,
    RawContact,
    RawEvent,
    Scenery,
    SightQuery,
    ThingDef,
    WorldDef,
    check,
    doubles,
    lib,
)
from ._model import Model
from ._thing import Shape, Thing, ThingState


class Engine(enum.IntEnum):
    AUTO = 0
    ODE = 1
    JOINT_SPACE = 2


class ContactMode(enum.IntEnum):
    """What of an agent meets things and other agents."""

    NONE = 0
    EFFECTORS = 4
    FULL = 8


class EventKind(enum.IntEnum):
    DIVERGED = 1
    TELEPORTED = 2
    JOSTLED = 3
    EYE_CONTACT = 4
    NOD = 5
    FELL = 6
    CARRIED = 7
    ROSE = 8


@dataclass(frozen=True)
class Event:
    """`agent` and `other` are ids; the second is 0 if no other took part."""

    kind: EventKind
    agent: int
    other: int
    time: float


@dataclass(frozen=True)
class Contact:
    """The start or the end of a contact. `agent`, `other` and `thing` are ids, or 0; `effector` is an index, or -1."""

    agent: int
    other: int
    thing: int
    bone: int
    effector: int
    ended: bool
    time: float
    peak_force: float


class World:
    """Agents that step together. A timestep of 0 is the default, and -1 threads is one for each core."""

    def __init__(self, *, timestep: float = 0, seed: int = 0, threads: int = 1) -> None:
        self._handle = ctypes.c_void_p()
        self._lock = threading.RLock()
        self._models: set[Model] = set()
        self._listed_in = np.zeros(1, np.uintp)  # a copy of the handle that a batch of episodes gives to C
        settings = WorldDef(ctypes.sizeof(WorldDef), timestep, seed, None, None, threads)
        check(lib.sinew_world_create(ctypes.byref(settings), ctypes.byref(self._handle)))
        self._destroy = weakref.finalize(
            self, lambda handle, models: lib.sinew_world_destroy(handle), self._handle, self._models
        )

    def close(self) -> None:
        with self._lock:
            self._listed_in[:] = 0
            self._destroy()

    def __enter__(self) -> World:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _ask(self, function: str, *arguments: object) -> int:
        """Calls release the interpreter's lock, so this one keeps other threads out."""
        with self._lock:
            if not self._destroy.alive:
                raise BadInputError("the world is closed")
            return int(
                getattr(lib, f"sinew_{function}")(
                    self._handle, *(a.ctypes.data if isinstance(a, np.ndarray) else a for a in arguments)
                )
            )

    def _call(self, function: str, *arguments: object) -> None:
        check(self._ask(function, *arguments))

    def _ids(self, agents: Sequence[Agent]) -> NDArray[np.uint64]:
        if any(agent.world is not self for agent in agents):
            raise BadInputError("an agent belongs to another world")
        return np.array([agent.id for agent in agents], dtype=np.uint64)

    def add(
        self,
        model: Model,
        root: ArrayLike = (0, 0, 0, 0),
        *,
        detail: Detail = Detail.FULL,
        engine: Engine = Engine.AUTO,
        autonomous: bool = False,
        open_loop: bool = False,
        contact: ContactMode = ContactMode.NONE,
    ) -> Agent:
        """A root is x, y, z and a heading about Y."""
        flags = autonomous + 2 * open_loop + contact
        settings = AgentDef(ctypes.sizeof(AgentDef), model._handle, engine, tuple(doubles(root, 4)), detail, flags)
        handle = ctypes.c_uint64()
        self._models.add(model)
        self._call("agent_add", ctypes.byref(settings), ctypes.byref(handle))
        return Agent(self, model, handle.value)

    def add_thing(
        self,
        shape: Shape,
        dimensions: Sequence[float] = (),
        state: ThingState | None = None,
        *,
        mass: float = 0,
        salience: float = 1,
        stiffness: float | None = None,
        dissipation: float | None = None,
        friction: float | None = None,
    ) -> Thing:
        """A material's property that is None is that of the surface which it meets."""
        if len(dimensions) != shape.dimensions:
            raise BadInputError(f"that shape has {shape.dimensions} dimensions, not {len(dimensions)}")
        values = (0 if value is None else value or -1 for value in (salience, stiffness, dissipation, friction))
        packed = tuple((state or ThingState()).packed())
        settings = ThingDef(ctypes.sizeof(ThingDef), shape, tuple(dimensions), mass, packed, *values)
        handle = ctypes.c_uint64()
        self._call("thing_add", ctypes.byref(settings), ctypes.byref(handle))
        return Thing(self, handle.value)

    def move_roots(self, agents: Sequence[Agent], roots: ArrayLike) -> None:
        """Says where they should be at the end of the next step, a row each."""
        self._call("world_move_roots", self._ids(agents), doubles(roots, len(agents), 4), len(agents))

    def set_interests(self, points: ArrayLike) -> None:
        """Rows of x, y, z and a salience from 0 to 1."""
        count = len(np.atleast_1d(points))
        self._call("world_set_interests", doubles(points, count, 4), count)

    def set_scenery(
        self,
        ground: Callable[[Sequence[float]], float] | None = None,
        hides: Callable[[Sequence[float], Sequence[float]], bool] | None = None,
    ) -> None:
        """`ground(point)` is the height of the nearest floor, or NaN. `hides(eyes, point)` tells of walls.

        Neither may raise or use this world.
        """
        scenery = Scenery(ctypes.sizeof(Scenery))
        if ground:
            scenery.ground = GroundQuery(lambda _, agent, point: ground(point[:3]))
        if hides:
            scenery.hides = SightQuery(lambda _, agent, eyes, point: bool(hides(eyes[:3], point[:3])))
        self._call("world_set_scenery", ctypes.byref(scenery))
        self._scenery = scenery  # which keeps the callbacks alive

    def step(self, seconds: float) -> None:
        """Raises SinewError in the step in which an agent diverges. It is frozen, and the others go on."""
        self._call("world_step", seconds)

    def read_bones(self, agents: Sequence[Agent]) -> NDArray[np.float32]:
        """Agents by bones by x, y, z, qx, qy, qz, qw. The agents must have equally many bones."""
        counts = {len(agent.model.bones) for agent in agents}
        if len(counts) > 1:
            raise BadInputError("these agents have different numbers of bones; read each model's apart")
        poses = np.empty((len(agents), max(counts, default=0), 7), dtype=np.float32)
        self._call("world_read_bones", self._ids(agents), len(agents), poses, poses.size)
        return poses

    def events(self) -> list[Event]:
        """Takes those that have gathered, oldest first."""
        events, raw = [], RawEvent(ctypes.sizeof(RawEvent))
        while self._ask("world_poll", ctypes.byref(raw)):
            events.append(Event(EventKind(raw.kind), raw.agent, raw.other, raw.time))
        return events

    def contacts(self) -> list[Contact]:
        """Takes those that have gathered, oldest first."""
        found, raw = [], RawContact(ctypes.sizeof(RawContact))
        while self._ask("world_poll_contact", ctypes.byref(raw)):
            ids = raw.agent, raw.other, raw.thing
            found.append(Contact(*ids, raw.bone, raw.effector, bool(raw.ended), raw.time, raw.peak_force))
        return found

    def save(self) -> bytes:
        size = ctypes.c_size_t()
        with self._lock:
            self._call("world_save", None, 0, ctypes.byref(size))
            data = ctypes.create_string_buffer(size.value)
            self._call("world_save", data, size, ctypes.byref(size))
        return data.raw

    def restore(self, data: bytes, models: Sequence[Model] = ()) -> None:
        """`models` are any that this world has not used. `Agent(world, model, id)` finds an agent again."""
        self._models.update(models)
        handles = np.array([model._handle.value for model in self._models], dtype=np.uintp)
        self._call("world_restore", np.frombuffer(data, dtype=np.uint8), len(data), handles, len(handles))
