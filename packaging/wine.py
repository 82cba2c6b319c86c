"""Wine, and a Windows Python to run in it."""

import shutil
from pathlib import Path

import roots
from environment import PINNED, REQUIREMENTS, conda, pinned_python, pip
from tools import CACHE, PROJECT, Word, cached, output

PYTHON = "3.11"
# No offers to download Mono or Gecko, no debugger dialog, and no entries in Linux menus.
OVERRIDES = "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b"
QUIET = ("WINEDEBUG=-all", "XDG_RUNTIME_DIR=/tmp")


def session(prefix: Path, *settings: str) -> list[Word]:
    """What to put before a command that uses Wine. Debian 12's own is too old for Qt."""
    root = roots.debian("wine", "trixie", "wine", "wine64", "fonts-liberation", "libfontconfig1")
    shared = {str(folder): folder for folder in (PROJECT, CACHE, roots.X_SOCKETS)}
    return [
        *roots.inside(root, shared, network=False),
        *(f"WINEPREFIX={prefix}", f"WINEDLLOVERRIDES={OVERRIDES}", *QUIET, *settings),
        # Wine writes its registry out only when its server stops.
        *("sh", "-c", '"$@"; status=$?; wineserver --kill; wineserver --wait; exit $status', "sh"),
    ]


def set_up(prefix: Path) -> None:
    output(*session(prefix), "wine", "wineboot", "--init")
    # Part of Windows 10 and later. NumPy aborts on Wine's imitation of it.
    shutil.copy(_python_folder() / "ucrtbase.dll", prefix / "drive_c/windows/system32")


def python() -> list[Word]:
    folder, prefix = _python_folder(), CACHE / "wine-prefix"
    with cached(prefix, OVERRIDES) as stale:
        if stale:
            set_up(prefix)
    path = f"WINEPATH=Z:{folder};Z:{folder}/Library/bin".replace("/", "\\")
    return [*session(prefix, path), "wine", folder / "python.exe"]


def _python_folder() -> Path:
    folder = CACHE / "windows-python"
    with cached(folder, PYTHON + REQUIREMENTS.read_text("utf-8")) as stale:
        if stale:
            conda(folder, "--platform=win-64", f"python={PYTHON}")
            shutil.rmtree(folder / "lib", ignore_errors=True)  # Wine would take it for Lib
            target = ("--upgrade", "--target", folder / "Lib/site-packages")
            platform = ("--platform=win_amd64", f"--python-version={PYTHON}")
            pip(pinned_python(), "install", *target, *platform, *PINNED)
    return folder
