import ctypes
import os
import weakref

from ._library import BadInputError, ModelDef, check, lib

Name = str | os.PathLike[str]


class Model:
    """A body with its nets. It never changes, and lasts as long as any world uses it.

    `body` is a bundled name, a .yaml or an .osim, and `nets` a folder from `sinew train`. `neck` and `upper_body` name
    bodies that stand in for its parts at lower levels of detail. A `free` body is no longer held at the pelvis, and its
    agents are open loop.
    """

    _owner: object = None

    def __init__(
        self,
        body: Name,
        nets: Name | None = None,
        *,
        neck: Name | None = None,
        upper_body: Name | None = None,
        free: bool = False,
    ) -> None:
        names = [None if name is None else os.fsencode(name) for name in (body, nets, neck, upper_body)]
        self._handle = ctypes.c_void_p()
        if free and any(names[1:]):
            raise BadInputError("a free body has no nets or stand-ins; leave them out")
        if free:
            check(lib.sinew_model_load_free(names[0], ctypes.byref(self._handle)))
        else:
            settings = ModelDef(ctypes.sizeof(ModelDef), *names)
            check(lib.sinew_model_load(ctypes.byref(settings), ctypes.byref(self._handle)))
        weakref.finalize(self, lib.sinew_model_destroy, self._handle)
        self._read_bones()

    @classmethod
    def _borrow(cls, handle: int, owner: object) -> "Model":
        """A model that ends with its owner."""
        model = cls.__new__(cls)
        model._handle, model._owner = ctypes.c_void_p(handle), owner
        model._read_bones()
        return model

    def _read_bones(self) -> None:
        bones = range(lib.sinew_model_bone_count(self._handle))
        self.bones: list[str] = [lib.sinew_model_bone_name(self._handle, bone).decode() for bone in bones]
        self.parents: list[int] = [lib.sinew_model_bone_parent(self._handle, bone) for bone in bones]

    def channel_size(self, channel: str) -> int:
        size: int = lib.sinew_model_channel_size(self._handle, channel.encode())
        if size < 0:
            raise BadInputError(
                f"there is no channel '{channel}'; some are q, speed, activation, effectors, head and gaze"
            )
        return size

    def channel_names(self, channel: str) -> list[str]:
        """The name of each value, such as the muscles for "activation"."""
        return [
            lib.sinew_model_channel_name(self._handle, channel.encode(), i).decode()
            for i in range(self.channel_size(channel))
        ]
