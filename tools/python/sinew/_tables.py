"""The program's tables as structured arrays, which have a named field for each column."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import BadInputError

Table = NDArray[Any]


def find(folder: Path) -> dict[Path, tuple[int, int]]:
    """The folder's tables, each with what changes when it is written again."""
    files = [file for suffix in ("sto", "mot", "csv") for file in sorted(folder.glob(f"*.{suffix}")) if file.is_file()]
    return {file: (file.stat().st_ino, file.stat().st_mtime_ns) for file in files}


def _column(cells: list[str]) -> Table:
    try:
        return np.array([cell or "nan" for cell in cells], dtype=float)
    except ValueError:
        return np.array(cells, dtype=str)


def join(columns: Mapping[str, Table]) -> Table:
    rows = len(next(iter(columns.values())))
    table = np.empty(rows, [(name, values.dtype) for name, values in columns.items()])
    for name, values in columns.items():
        table[name] = values
    return table


def read(path: Path) -> Table:
    """Reads a table that Sinew wrote. Other people's files go through the program."""
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            names, *rows = csv.reader(file)
            return join({name: _column([row[i] for row in rows]) for i, name in enumerate(names)})
        for line in file:
            if line.strip() == "endheader":
                break
        names = file.readline().rstrip("\n").split("\t")
        return np.loadtxt(file, ndmin=2).view([(name, float) for name in names]).ravel()


def write(path: Path, table: Table | Mapping[str, ArrayLike]) -> None:
    """Angles are radians."""
    names = list(table if isinstance(table, Mapping) else table.dtype.names or ())
    try:
        values = np.column_stack([np.asarray(table[name], dtype=float) for name in names])
    except ValueError as error:
        raise BadInputError("a motion needs named columns of numbers, all of one length") from error
    if values.shape[1] != len(names):
        raise BadInputError("each column of a motion must be one row of numbers")
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("motion\ninDegrees=no\nendheader\n")
        csv.writer(file, delimiter="\t").writerows([names, *values.tolist()])
