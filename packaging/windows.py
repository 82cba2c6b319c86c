"""setup.exe and the portable zip, built on Windows or through Wine."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path, PureWindowsPath

import wine
from freeze import freeze
from identity import AUTHORS, LECTURE, SUMMARY
from signing import sign
from tools import BUILD, DIST, HERE, VERSION, need_packages, run

FOLDER = BUILD / "windows/LossApp"
SETUP = DIST / f"LossApp-{VERSION}-windows-setup.exe"
ZIP = DIST / f"LossApp-{VERSION}-windows-portable.zip"


@cache
def folder() -> Path:
    freeze("windows", () if os.name == "nt" else wine.python())
    sign(FOLDER / "LossApp.exe", FOLDER / "terminal.exe")
    # A program either opens a console or cannot print to one, so there are two. Given the
    # bare word `lossapp`, a terminal prefers .com to .exe.
    (FOLDER / "terminal.exe").rename(FOLDER / "lossapp.com")
    return FOLDER


def portable() -> Path:
    shutil.make_archive(str(ZIP.with_suffix("")), "zip", folder().parent, FOLDER.name)
    return ZIP


def setup() -> Path:
    need_packages("nsis")
    work = folder().parent
    (work / "removals.nsh").write_text(_removals(), "utf-8")
    names = {"VERSION": VERSION, "AUTHORS": AUTHORS, "SUMMARY": SUMMARY, "LECTURE": LECTURE}
    paths = {"WORK": work, "OUTPUT": SETUP, "PYTHON": sys.executable, "SIGN": HERE / "signing.py"}
    kilobytes = sum(path.stat().st_size for path in FOLDER.rglob("*")) // 1024
    defines = [f"-D{key}={value}" for key, value in (names | paths | {"SIZE": kilobytes}).items()]
    run(_makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "setup.nsi")
    sign(SETUP)
    return SETUP


def _removals() -> str:
    """Each file by name, so that a lecture saved among them survives."""
    lines = []
    for path in sorted(FOLDER.rglob("*"), reverse=True):  # a folder after what it holds
        name = PureWindowsPath("$INSTDIR", path.relative_to(FOLDER))
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "{name}"\n')
    return "".join(lines)


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("Install NSIS 3.08 or later, to build setup.exe.")
