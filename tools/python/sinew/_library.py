"""The declarations of sinew.h."""

import ctypes
from ctypes import c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray


class SinewError(RuntimeError):
    """The machine or the simulation gave out."""


class BadInputError(SinewError, ValueError):
    """A file or an argument was refused."""


class ModelDef(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("body", c_char_p),
        ("nets", c_char_p),
        ("neck", c_char_p),
        ("upper_body", c_char_p),
    ]


class WorldDef(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("timestep", c_double),
        ("seed", c_uint64),
        ("parallel_for", c_void_p),
        ("context", c_void_p),
        ("threads", c_int),
    ]


class AgentDef(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("model", c_void_p),
        ("engine", c_int),
        ("root", c_double * 4),
        ("detail", c_int),
        ("flags", c_uint32),
    ]


GroundQuery = ctypes.CFUNCTYPE(c_double, c_void_p, c_uint64, ctypes.POINTER(c_double))
SightQuery = ctypes.CFUNCTYPE(c_int, c_void_p, c_uint64, ctypes.POINTER(c_double), ctypes.POINTER(c_double))


class Scenery(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("context", c_void_p), ("ground", GroundQuery), ("hides", SightQuery)]


class RawEvent(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("kind", c_int), ("agent", c_uint64), ("other", c_uint64), ("time", c_double)]


class RawContact(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("agent", c_uint64),
        ("other", c_uint64),
        ("thing", c_uint64),
        ("bone", c_int),
        ("effector", c_int),
        ("ended", c_int),
        ("time", c_double),
        ("peak_force", c_double),
    ]


class ThingDef(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("shape", c_int),
        ("dimensions", c_double * 3),
        ("mass", c_double),
        ("state", c_double * 13),
        ("salience", c_double),
        ("stiffness", c_double),
        ("dissipation", c_double),
        ("friction", c_double),
    ]


class Condition(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        *((name, c_double) for name in ("weakness", "inhibition", "age", "fatigue", "recovery", "rest", "drive")),
    ]


class TaskDef(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("kind", c_int),
        *((name, c_char_p) for name in ("body", "nets", "effector")),
        ("goals", c_int),
        ("period", c_double),
        ("variation", c_double),
        ("threads", c_int),
    ]


class TaskInfo(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("model", c_void_p),
        ("agent", c_uint64),
        ("action_size", c_int),
        ("observation_size", c_int),
        ("rest", c_double * 3),
    ]


_EPISODE_ARRAYS = ("worlds", "orders", "seeds", "targets", "actions", "observations", "rewards", "errors", "ends")


class Episodes(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("count", c_size_t), *((name, c_void_p) for name in _EPISODE_ARRAYS)]


# The result, and then the arguments: pointer, text, int, double, size, handle, or nothing.
_TYPES = {"p": c_void_p, "t": c_char_p, "i": c_int, "d": c_double, "s": c_size_t, "h": c_uint64, "-": None}
_SIGNATURES = {
    "error": "t",
    "model_load": "ipp",
    "model_load_free": "itp",
    "model_destroy": "-p",
    "model_bone_count": "ip",
    "model_bone_name": "tpi",
    "model_bone_parent": "ipi",
    "model_channel_size": "ipt",
    "model_channel_name": "tpti",
    "world_create": "ipp",
    "world_destroy": "-p",
    "world_step": "ipd",
    "world_move_roots": "ippps",
    "world_set_interests": "ipps",
    "world_set_scenery": "ipp",
    "world_read_bones": "ippsps",
    "world_poll": "ipp",
    "world_poll_contact": "ipp",
    "world_save": "ippsp",
    "world_restore": "ippsps",
    "agent_add": "ippp",
    "agent_remove": "iph",
    "agent_set_detail": "iphi",
    "agent_set_height": "iphd",
    "agent_look_at": "iphp",
    "agent_reach": "iphtp",
    "agent_set_tone": "iphd",
    "agent_push": "iphtpd",
    "agent_set_speaking": "iphi",
    "agent_turn_head": "iphpd",
    "agent_pose": "iphpsd",
    "agent_track": "iphpsd",
    "agent_hold": "iphtd",
    "agent_set_condition": "iphtp",
    "agent_push_bone": "iphtpd",
    "agent_watch": "iphh",
    "agent_reach_for": "iphthd",
    "agent_set_attending": "iphi",
    "agent_set_touching": "iphi",
    "thing_add": "ippp",
    "thing_remove": "iph",
    "thing_write": "iphp",
    "thing_read": "iphp",
    "agent_read": "iphtps",
    "agent_write": "iphtps",
    "task_create": "ippp",
    "task_destroy": "-p",
    "task_step": "ipp",
    "task_draw": "ippppii",
}

_own = Path(__file__).parent / "lib" / "libsinew.so.0"
lib = ctypes.CDLL(str(_own) if _own.exists() else _own.name)
for _name, _signature in _SIGNATURES.items():
    _function = getattr(lib, f"sinew_{_name}")
    _function.restype = _TYPES[_signature[0]]
    _function.argtypes = [_TYPES[letter] for letter in _signature[1:]]


def check(status: int) -> None:
    if status:
        raise (BadInputError if status == 2 else SinewError)(lib.sinew_error().decode(errors="replace"))


def doubles(values: ArrayLike, *shape: int) -> NDArray[np.float64]:
    array = np.ascontiguousarray(values, dtype=np.float64)
    if array.shape != shape and (array.size or 0 not in shape):
        raise BadInputError(f"expected an array of shape {shape}, not {array.shape}")
    return array
