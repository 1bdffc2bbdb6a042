"""Builds the wheel for pip: the package, with the library, the program and their bundled files inside."""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = "sinew/bin/sinew"
METADATA = """Metadata-Version: 2.1
Name: sinew
Version: {}
Summary: Moves a human body with its muscles
License: {}
Requires-Python: >=3.10
Requires-Dist: numpy
Provides-Extra: gymnasium
Requires-Dist: gymnasium; extra == "gymnasium"
"""


def _configure(build: str) -> list[str]:
    """Returns the targets. The library needs fewer packages than the program, and serves without it."""
    command = ["cmake", "-S", str(ROOT), "-B", build, "-DSINEW_TESTS=OFF", "-DSINEW_MPI=OFF"]
    if subprocess.run([*command, "-DSINEW_PROGRAM=ON"], check=False).returncode == 0:
        return ["sinew", "sinew_program"]
    print("The program's packages are missing, so the wheel holds only the library.", file=sys.stderr)
    subprocess.run([*command, "-DSINEW_PROGRAM=OFF"], check=True)
    return ["sinew"]


def _folder(source: Path, place: str) -> dict[str, bytes]:
    paths = [path for path in sorted(source.rglob("*.*")) if path.suffix != ".pyc"]
    return {f"{place}/{path.relative_to(source)}": path.read_bytes() for path in paths}


def _contents() -> dict[str, bytes]:
    files = _folder(ROOT / "tools/python/sinew", "sinew")
    with tempfile.TemporaryDirectory() as build:
        targets = _configure(build)
        subprocess.run(["cmake", "--build", build, "--parallel", str(os.cpu_count()), "--target", *targets], check=True)
        files["sinew/lib/libsinew.so.0"] = Path(build, "lib/libsinew.so.0").read_bytes()
        if "sinew_program" in targets:
            files[PROGRAM] = Path(build, "bin/sinew").read_bytes()
        for shared in sorted(Path(build, "share/sinew").iterdir()):
            files |= _folder(shared, f"sinew/share/sinew/{shared.name}")
    return files


def _record(name: str, data: bytes) -> str:
    return f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    version = re.findall(r"project\(Sinew VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
    tag = "py3-none-" + re.sub("[-.]", "_", sysconfig.get_platform())
    about, name = f"sinew-{version}.dist-info", f"sinew-{version}-{tag}.whl"
    files = _contents()
    files[f"{about}/METADATA"] = METADATA.format(
        version, "MIT AND GPL-3.0-only" if PROGRAM in files else "MIT"
    ).encode()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: sinew\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files |= {f"{about}/{notice}": (ROOT / notice).read_bytes() for notice in ("LICENSE", "NOTICE.md")}
    files[f"{about}/RECORD"] = ("".join(_record(*file) for file in files.items()) + f"{about}/RECORD,,\n").encode()
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if path == PROGRAM else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return name
