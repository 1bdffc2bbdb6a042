"""Runs the sinew program. It is a process of its own, since it links GSL and the library must not."""

import json
import os
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeGuard

from ._library import BadInputError, SinewError
from ._model import Name

Progress = Callable[[str, float], object]


class SinewWarning(UserWarning):
    """A result may be wrong."""


@dataclass
class Said:
    """What the program printed."""

    output: str = ""
    report: str = ""
    error: str = ""
    notes: list[str] = field(default_factory=list)


def _find() -> str:
    """The package's own program, else that beside the library's folder, else that on the path."""
    folders = [Path(__file__).parent / "bin"]
    folders += [Path(lib).parent / "bin" for lib in os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep) if lib]
    program = shutil.which("sinew", path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))
    if not program:
        raise SinewError(
            "the sinew program is neither in this package nor on the path; run './dev build' in Sinew's source, "
            "which installs what the program needs, and then install the package again"
        )
    return program


def _text(value: object) -> str:
    if is_name(value):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{name}={_text(each)}" for name, each in value.items())
    return ":".join(map(str, value)) if isinstance(value, tuple) else str(value)


def is_name(value: object) -> TypeGuard[Name]:
    return isinstance(value, str | os.PathLike)


def _flags(options: Mapping[str, object]) -> Iterator[str]:
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        for each in value if isinstance(value, list) else [value]:
            if each is not None and each is not False:
                yield flag if each is True else f"{flag}={_text(each)}"


def _hear(line: str, said: Said, progress: Progress | None) -> None:
    if not line.startswith(('{"note":', '{"stage":', '{"error":')):
        said.report += line
        return
    message = json.loads(line)
    if "note" in message:
        said.notes.append(message["note"])
    elif "error" in message:
        said.error = message["error"]
    elif progress:
        progress(message["stage"], message["done"])


def call(command: str, operands: list[Name], options: Mapping[str, object], progress: Progress | None) -> Said:
    names = [os.fsdecode(operand) for operand in operands]
    words = [_find(), command, *(f"./{name}" if name.startswith("-") else name for name in names), *_flags(options)]
    said = Said()
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            env={**os.environ, "SINEW_MESSAGES": "json"},
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            for line in process.stderr or ():
                _hear(line, said, progress)
        except BaseException:
            process.terminate()  # a training then saves its checkpoint
            process.communicate()
            raise
        status = process.wait()
        output.seek(0)
        said.output = output.read()
    if status:
        raise (BadInputError if status == 2 else SinewError)(
            said.error or f"sinew {command} ended with status {status}"
        )
    for text in [*said.notes, *said.report.splitlines()]:
        if "warning: " in text:
            warnings.warn(text.replace("warning: ", "", 1), SinewWarning, stacklevel=4)
    return said
