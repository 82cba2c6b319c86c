"""The self-test passes on a sound installation, and fails on each kind of broken one."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lossapp.compute.losses import FITTABLE
from lossapp.lessons import LESSONS

PROJECT = Path(__file__).parent.parent

BREAK = """
import sys, threading
from lossapp.cli import main, selftest
from lossapp.ui import formula
from PySide6.QtCore import QTimer
from pyqtgraph.debug import printExc

def broken(*_):
    raise ValueError("broken on purpose")

def swallowed():
    try:
        broken()
    except ValueError:
        printExc("Ignored exception:")

def in_a_thread():
    thread = threading.Thread(target=broken)
    thread.start()
    thread.join()

selftest.LESSONS = selftest.LESSONS[:1]
selftest._lecture = lambda _: None
{}
sys.exit(main(["--self-test"]))
"""


def python(*arguments, **settings):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    return subprocess.run(
        [sys.executable, "-X", "utf8", *arguments],
        env=environment | settings,
        cwd=PROJECT,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def test_it_passes_with_no_display_and_leaves_nothing(private_folder, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    done = python("-m", "lossapp", "--self-test", TMPDIR=str(temporary))
    assert done.returncode == 0, done.stdout + done.stderr
    lines = done.stdout.splitlines()
    assert {f"ok    Tab: {lesson.id}" for lesson in LESSONS} <= set(lines)
    assert {f"ok    Fit: {name}" for name in FITTABLE} <= set(lines)
    assert "PySide6 6." in done.stdout
    assert not private_folder.exists()
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("fault", "check"),
    [
        ("selftest._modules = lambda: QTimer.singleShot(0, broken)", "Every module"),
        ("selftest._modules = swallowed", "Every module"),
        ("selftest._modules = in_a_thread", "Every module"),
        ("formula.FormulaView.paintEvent = broken", "Tab: "),
        ("sys.modules['ziamath.zmath'] = None", "Tab: "),
        ("sys.modules['python_calamine'] = None", "Table: a workbook"),
        ("selftest.FORMATS['.svg'] = lambda *_: b''", "Export: .svg"),
    ],
)
def test_it_names_what_is_broken(fault, check):
    done = python("-c", BREAK.format(fault))
    assert done.returncode != 0
    assert f"FAIL  {check}" in done.stdout, done.stdout + done.stderr


def test_the_frozen_build_pins_every_dependency():
    lines = (PROJECT / "packaging/requirements.txt").read_text("utf-8").splitlines()
    pins = (line.split("==") for line in lines if "==" in line)
    pinned = {canonicalize_name(name): version for name, version in pins}
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(needed.name)] in needed.specifier
