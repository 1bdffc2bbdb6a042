"""The program's commands as functions.

Each takes the command's options as keywords, with underscores for hyphens and `from_` for --from. True gives a flag,
a list repeats an option, and a dict gives NAME=VALUE pairs. `progress(stage, done)` is told the share done, from 0
to 1; an exception in it stops the command. Without `output`, the files last as long as the result.
"""

import json
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _tables
from ._library import BadInputError
from ._model import Name
from ._program import Progress, call, is_name
from ._tables import Table

_FILE_KEYS = {"body", "nets", "excitations", "track", "file", "surface"}  # of a scenario


class Result(Mapping[str, Table]):
    """A command's tables, by their files' names without the extension: `result["motion"]["knee_angle_r"]`.

    `path` is the folder or the body that was written. `summary` holds the command's JSON, `notes` what it dropped,
    guessed or approximated, and `report` the rest of what it printed.
    """

    def __init__(self) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="sinew-"))
        weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        self.path = self._scratch / "results"
        self.summary: dict[str, Any] = {}
        self.notes: list[str] = []
        self.report = ""
        self._tables: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._tables:
            raise KeyError(f"there is no table {name!r}; there are {', '.join(self) or 'none'}")
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __repr__(self) -> str:
        return f"<sinew.Result in {self.path}: {', '.join(self)}>"

    def __fspath__(self) -> str:
        return str(self.path)

    def _call(
        self,
        command: str,
        operands: list[Name],
        output: Name | None,
        options: dict[str, object],
        progress: Progress | None,
    ) -> "Result":
        self.path = self.path if output is None else Path(output).absolute()
        earlier = _tables.find(self.path)
        said = call(command, operands, {"output": self.path, **options}, progress)
        self.notes, self.report = said.notes, said.report
        if options.get("json"):
            self.summary = json.loads(said.output)
        else:
            self.report += said.output
        for file, written in _tables.find(self.path).items():
            if earlier.get(file) != written:
                self._tables[file.name if file.stem in self else file.stem] = _tables.read(file)
        return self


def _plain(value: object, key: str = "") -> object:
    """A scenario's value as JSON, with its files named from the root, since it is written elsewhere."""
    if is_name(value) and (not isinstance(value, str) or (key in _FILE_KEYS and Path(value).exists())):
        return str(Path(value).absolute())
    if isinstance(value, Mapping):
        return {name: _plain(each, name) for name, each in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(each, key) for each in value]
    return value


def run(
    scenario: Name | Mapping[str, Any],
    output: Name | None = None,
    *,
    progress: Progress | None = None,
    **options: object,
) -> Result:
    """Simulates a scenario: a file, a bundled name, or a dict with a file's keys."""
    result = Result()
    if isinstance(scenario, Mapping):
        try:
            text = json.dumps(_plain({"format": 1, **scenario}), indent=1, ensure_ascii=False)
        except TypeError as error:
            raise BadInputError(f"a scenario holds only numbers, texts, paths, lists and dicts: {error}") from error
        scenario = result._scratch / "scenario.yaml"
        scenario.write_text(text, encoding="utf-8")
    result._call("run", [scenario], output, options, progress)
    result.summary = json.loads((result.path / "summary.json").read_text(encoding="utf-8"))
    return result


def analyze(
    body: Name,
    motion: Name | Table | Mapping[str, ArrayLike],
    output: Name | None = None,
    *,
    progress: Progress | None = None,
    **options: object,
) -> Result:
    """Finds torques, activations, joint loads and energy along a motion: a file, or named columns in radians."""
    result = Result()
    if isinstance(motion, Result):
        motion = motion["motion"]
    if isinstance(motion, np.ndarray | Mapping):
        _tables.write(result._scratch / "motion.sto", motion)
        motion = result._scratch / "motion.sto"
    return result._call("analyze", [body, motion], output, {**options, "json": True}, progress)


def ik(
    body: Name, markers: Name, output: Name | None = None, *, progress: Progress | None = None, **options: object
) -> Result:
    """Finds the joints' angles from a .trc or a .c3d file."""
    return Result()._call("ik", [body, markers], output, {**options, "json": True}, progress)


def scale(body: Name, output: Name | None = None, *, progress: Progress | None = None, **options: object) -> Result:
    """Fits a body to a subject. The result serves as a body's path, and its table "factors" has a row for each bone."""
    result = Result()
    result.path = result._scratch / "subject.yaml"
    result._call("scale", [body], output, {**options, "json": True}, progress)
    factors = result.summary["factors"]
    x, y, z = np.array(list(factors.values()), float).T
    result._tables["factors"] = _tables.join({"bone": np.array(list(factors)), "x": x, "y": y, "z": z})
    return result


def register(
    body: Name, *meshes: Name, output: Name | None = None, progress: Progress | None = None, **options: object
) -> Result:
    """Fits a body to scans of bones, or with `skin` to one of the skin. The body is `result.path / "body.yaml"`."""
    return Result()._call("register", [body, *meshes], output, {**options, "json": True}, progress)


def train(body: Name, output: Name, *, progress: Progress | None = None, **options: object) -> Result:
    """Trains a body's nets into a folder, or resumes. The result serves as the path of the nets."""
    return Result()._call("train", [body], output, options, progress)


def evaluate(body: Name, output: Name | None = None, *, progress: Progress | None = None, **options: object) -> Result:
    """Tests a body's nets as training does. The figures are in `summary`."""
    return Result()._call("evaluate", [body], output, {"output": output, **options, "json": True}, progress)
