import json
import os
import subprocess
import sys

import pytest

from lossapp.cli import main

WEEKS = "week;height\n1;2,5\n2;3,75\n3;5"
SEPARABLE = "x,y\n-2,0\n-1,0\n1,1\n2,1"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        assert main(["fit", str(tmp_path / "t.csv"), *flags]) == 0
        out = capsys.readouterr().out
        return json.loads(out, parse_constant=pytest.fail) if "--json" in flags else out

    return run


def test_a_line(run):
    assert "height = 1.25 + 1.25 * week" in run(WEEKS)
    report = run(WEEKS + "\n4;NA", "--json")
    assert report["coefficients"] == pytest.approx([1.25, 1.25])
    assert (report["x"], report["rows"], report["skipped"]) == (["week"], 3, 1)


def test_a_cubic_on_years(run):
    text = "x,y\n" + "".join(f"{x},{(x - 2022) ** 3}\n" for x in range(2019, 2026))
    form = run(text, "--degree", "3", "--json")["polynomial"]
    assert form["coefficients"] == pytest.approx([0, 0, 0, 27], abs=1e-9)
    assert "u = (x - 2022) / 3" in run(text, "--degree", "3")


def test_separable_classes(run):
    flags = ("--loss", "cross-entropy", "--json")
    report = run(SEPARABLE, *flags)
    assert (report["status"], report["coefficients"]) == ("no-finite-optimum", None)
    ridged = run(SEPARABLE, *flags, "--ridge", "0.05")
    assert ridged["coefficients"] == pytest.approx([0, 1.457836], abs=1e-6)


def test_softmax(run):
    text = "x,kind\n1,b\n2,a\n3,c\n4,a\n5,b\n6,c\n0,c"
    report = run(text, "--loss", "cross-entropy", "--json")
    assert (report["classes"], report["coefficients"][0]) == (["a", "b", "c"], [0, 0])
    assert "score(c) = " in run(text, "--loss", "cross-entropy")


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("x;y\n1.234;1\n2.345;2", [], "--decimal ,"),
        (WEEKS, ["--y", "age"], "no column"),
        (WEEKS, ["--tau", "0.5"], "does not apply"),
        ("x,y\n1,a\n2,a", ["--loss", "hinge", "--y", "y"], "one class"),
    ],
)
def test_unusable_input_is_one_line(run, capsys, text, flags, cause):
    with pytest.raises(SystemExit, match="2"):
        run(text, *flags)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_runs_on_an_ascii_terminal_without_qt(tmp_path):
    (tmp_path / "t.csv").write_text(WEEKS.replace("height", "Höhe"), encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "lossapp", "fit", tmp_path / "t.csv"]
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert r"H\xf6he" in done.stdout and "PySide6" not in done.stderr
