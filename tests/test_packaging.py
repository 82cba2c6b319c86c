"""The parts of a release that can be tried without building one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SIGNING = Path(__file__).parents[1] / "packaging" / "signing.py"


def sign(program, command):
    env = os.environ | {"WINDOWS_SIGN_COMMAND": command}
    return subprocess.run(
        [sys.executable, SIGNING, program], env=env, capture_output=True, text=True
    )


def test_the_releasers_command_signs_each_program(tmp_path):
    (program := tmp_path / "a b & $c.exe").write_text("program")
    append = "import sys; open(sys.argv[1], 'a').write(', signed')"
    assert sign(program, f'"{sys.executable}" -c "{append}" {{file}}').returncode == 0
    assert sign(program, "").returncode == 0
    assert program.read_text() == "program, signed"


@pytest.mark.parametrize("command", ["exit 3 && hunter2 {file}", "sign --password hunter2"])
def test_a_failed_signing_stops_the_build_and_keeps_its_secret(tmp_path, command):
    run = sign(tmp_path / "a.exe", command)
    assert run.returncode == 1 and "hunter2" not in run.stderr


def test_the_starter_needs_nothing_installed():
    script = [sys.executable, "-S", "-c", "import start"]
    assert subprocess.run(script, cwd=Path(__file__).parents[1]).returncode == 0
