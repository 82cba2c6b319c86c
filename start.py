"""Sets up all that LossApp needs in .venv, and opens it.

python3 start.py [ARGUMENTS]    the app; ARGUMENTS are those of `lossapp`
python3 start.py test           the tests
"""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("LossApp needs Python 3.11 or later.")

from lossapp.cli.system import install_command, missing_packages

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path) -> None:
    if subprocess.call(command):
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def install_system_packages() -> None:
    missing = missing_packages()
    if not PYTHON.exists() and not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    if missing and os.geteuid() == 0 and shutil.which("apt-get"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--no-install-recommends", *missing)
    elif missing:
        sys.exit(f"Some system libraries are missing. Run: {install_command(missing)}")


def install_project(extras: str) -> None:
    """Once for each version of pyproject.toml, and again if the folder has moved."""
    stamp = VENV / f"installed{extras}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        print("Setting up LossApp. This takes a minute, once.", flush=True)
        run(sys.executable, "-m", "venv", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}")
        stamp.write_bytes(wanted)


if __name__ == "__main__":
    testing = sys.argv[1:2] == ["test"]
    install_system_packages()
    install_project("[dev]" if testing else "")
    if testing:
        sys.exit(subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *sys.argv[2:]], cwd=ROOT))
    sys.exit(subprocess.call([PYTHON, "-m", "lossapp", *sys.argv[1:]]))
