"""Self-tests the wheel with the newest libraries, and the frozen Linux build with the pinned."""

import tempfile
from pathlib import Path

import linux
from checking import self_test
from environment import new_venv, pip, wheel

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        outside = Path(name)
        python = new_venv(outside / "venv")
        pip(python, "install", "--no-compile", wheel())
        self_test(python.with_name("lossapp"), where="of the wheel", cwd=outside)
        self_test(linux.folder() / "lossapp", where="of the frozen build", cwd=outside)
