"""Runs Sinew and its peers, each in a process of its own, in a scratch folder."""

import importlib.util
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SHARED = Path(os.environ.get("SINEW_REFERENCE", HERE.parents[2] / "shared"))
PEERS = {"mujoco": "MuJoCo", "opensim": "OpenSim"}
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

Json = dict[str, Any]
Rows = list[list[str]]  # of a table, with its heading first


class Skipped(Exception):
    """Something that a row needs is absent."""


class Failed(Exception):
    """A program ended in an error."""


@dataclass
class Finished:
    output: str
    seconds: float  # of CPU time
    megabytes: float  # resident, at the peak


def figure(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}" if value < 1000 else f"{float(f'{value:.3g}'):,.0f}"


def shared(relative: str) -> Path:
    if not (SHARED / relative).exists():
        raise Skipped(f"no {relative} among the reference data")
    return SHARED / relative


def installed(peer: str) -> bool:
    return importlib.util.find_spec(peer) is not None


@dataclass
class Rig:
    program: Path
    folder: Path

    def execute(self, *words: str | Path) -> Finished:
        output, errors = self.folder / "stdout", self.folder / "stderr"
        with output.open("w") as out, errors.open("w") as err:
            child = subprocess.Popen(words, stdout=out, stderr=err, cwd=self.folder, env=os.environ | ONE_THREAD)
            _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise Failed(errors.read_text().strip().rpartition("\n")[2] or f"status {child.returncode}")
        return Finished(output.read_text(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def sinew(self, *words: str | Path) -> Finished:
        return self.execute(self.program, *words)

    def ask(self, *words: str | Path) -> Json:
        return dict(json.loads(self.sinew(*words, "--json").output))

    def export(self, body: str, suffix: str) -> Path:
        path = self.folder / f"exported-{body}{suffix}"
        self.sinew("export", body, "-o", path)
        return path

    def play(self, **scenario: object) -> Finished:
        """Runs a scenario into the folder `run`."""
        path = self.folder / "scenario.yaml"
        path.write_text(json.dumps({"format": 1, **scenario}, default=str))
        return self.sinew("run", path, "-o", "run")

    def summary(self) -> Json:
        return dict(json.loads((self.folder / "run/summary.json").read_text()))

    def peer(self, name: str, job: str, *words: str | Path) -> Json:
        if not installed(name):
            raise Skipped(f"no {PEERS[name]}")
        answer = self.folder / "answer.json"
        self.execute(sys.executable, HERE / f"{name}_peer.py", answer, job, *words)
        return dict(json.loads(answer.read_text()))
