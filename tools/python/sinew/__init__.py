"""Sinew moves a human body with its muscles. Units are SI; X is forward, Y up and Z to the body's right."""

from ._agent import Agent, Detail
from ._commands import Result, analyze, evaluate, ik, register, run, scale, train
from ._library import BadInputError, SinewError
from ._model import Model
from ._program import SinewWarning
from ._thing import Shape, Thing, ThingState
from ._world import Contact, ContactMode, Engine, Event, EventKind, World

__all__ = [
    "Agent",
    "BadInputError",
    "Contact",
    "ContactMode",
    "Detail",
    "Engine",
    "Event",
    "EventKind",
    "Model",
    "Result",
    "Shape",
    "SinewError",
    "SinewWarning",
    "Thing",
    "ThingState",
    "World",
    "analyze",
    "evaluate",
    "ik",
    "register",
    "run",
    "scale",
    "train",
]
