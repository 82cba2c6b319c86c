"""The environments that builds run in, and the wheel that every frozen build is made from."""

import os
import platform
import shutil
import sys
from functools import cache
from pathlib import Path

from identity import OLDEST_MACOS
from tools import BUILD, CACHE, HERE, PROJECT, Word, cached, fresh, need_packages, output, run

REQUIREMENTS = HERE / "requirements.txt"
PINNED: tuple[Word, ...] = ("--no-deps", "--only-binary=:all:", "--requirement", REQUIREMENTS)


def new_venv(folder: Path) -> Path:
    run(sys.executable, "-m", "venv", folder)
    return python_in(folder)


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(python: Path, *arguments: Word) -> None:
    run(python, "-m", "pip", "-qq", "--disable-pip-version-check", *arguments)


def conda(empty_folder: Path, *arguments: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH.")
    empty_folder.rmdir()
    places = ("--root-prefix", CACHE / "conda", "--prefix", empty_folder)
    channel = ("--override-channels", "--channel=conda-forge")
    output("micromamba", "create", "--yes", *places, *channel, *arguments)


@cache
def pinned_python() -> Path:
    """Apart from .venv, because PyInstaller bundles SciPy and matplotlib if it finds them."""
    if not (3, 11) <= sys.version_info < (3, 14):
        sys.exit("The pinned libraries need Python 3.11, 3.12 or 3.13.")
    if sys.base_prefix == "/usr":  # Debian's own Python comes in parts
        need_packages("python3-venv", f"libpython3.{sys.version_info.minor}")
    venv = CACHE / "venv"
    with cached(venv, sys.version + OLDEST_MACOS + REQUIREMENTS.read_text("utf-8")) as stale:
        if stale:
            python = new_venv(venv)
            source = _oldest_mac_wheels(python, venv / "wheels") if sys.platform == "darwin" else ()
            pip(python, "install", *source, *PINNED)
    return python_in(venv)


def _oldest_mac_wheels(python: Path, folder: Path) -> tuple[Word, ...]:
    """Left to itself pip takes those for the newest macOS, and NumPy has one that needs 14."""
    oldest = f"macosx_{OLDEST_MACOS.replace('.', '_')}_{platform.machine()}"
    pip(python, "download", "--platform", oldest, "--dest", folder, *PINNED)
    return "--no-index", "--find-links", folder


@cache
def wheel() -> Path:
    # From a copy: setuptools would keep deleted modules in a build folder of its own.
    source = fresh(BUILD / "source")
    for name in ("lossapp", "resources"):
        shutil.copytree(PROJECT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, source)
    pip(pinned_python(), "wheel", "--no-deps", "--no-build-isolation", "-w", source, source)
    return next(source.glob("*.whl"))
