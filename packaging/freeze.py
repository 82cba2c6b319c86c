"""Runs PyInstaller on the wheel."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from environment import pinned_python, wheel
from tools import BUILD, HERE, Word, fresh, run


def freeze(system: str, python: Sequence[Word] = ()) -> Path:
    """Returns the folder that holds the frozen program, and icons/ beside it."""
    work = fresh(BUILD / system)
    with zipfile.ZipFile(wheel()) as archive:
        archive.extractall(work / "wheel")
    print(f"Freezing for {system}", flush=True)
    options = ("--log-level=WARN", f"--distpath={work}", f"--workpath={work / 'pyinstaller'}")
    run(*(python or [pinned_python()]), "-m", "PyInstaller", *options, HERE / "lossapp.spec")
    return work
