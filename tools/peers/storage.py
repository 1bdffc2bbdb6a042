"""OpenSim's storage tables, as columns by name."""

import math
from pathlib import Path

Table = dict[str, list[float]]  # "time" comes first


def read_storage(path: Path) -> Table:
    names, *rows = (line.split() for line in path.read_text().split("endheader\n")[1].splitlines())
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(names)}


def write_storage(path: Path, table: Table) -> None:
    header = f"{path.stem}\nversion=1\nnRows={len(table['time'])}\nnColumns={len(table)}\ninDegrees=no\nendheader\n"
    rows = [list(table), *(map(repr, row) for row in zip(*table.values(), strict=True))]
    path.write_text(header + "".join("\t".join(row) + "\n" for row in rows))


def worst_rms(table: Table, reference: Table) -> float:
    """The RMS difference in the worst of the reference's columns."""
    columns = (name for name in reference if name != "time")
    return max(math.dist(table[name], reference[name]) for name in columns) / math.sqrt(len(reference["time"]))
