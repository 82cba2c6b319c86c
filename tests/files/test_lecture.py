import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QImage, QPainter

from driving import VIEWS, assert_no_nan, lesson_named, readouts
from lossapp.files import lecture
from lossapp.files.lecture import LectureError, Scene
from lossapp.lesson.controls import Slider
from lossapp.lessons import LESSONS
from lossapp.ui.controls.track import Track
from lossapp.ui.plots.figure import paint_figure
from lossapp.ui.theme import Theme

HERE = Path(__file__).parent
EVERY_VIEW = lecture.encode(
    tuple(Scene(lesson.name, lesson.start.edited({"view": view})) for lesson, view in VIEWS)
)


def one_scene(tab="Fitting", **changes):
    return lecture.encode((Scene(tab, lesson_named(tab).start.edited(changes), "Title", "Notes"),))


def test_a_version_1_file_opens_for_good_with_the_same_numbers():
    """The file must never be regenerated. Each scene's notes are its read-outs when saved."""
    scenes = lecture.read(HERE / "version-1.lossapp", LESSONS)
    assert len({scene.tab for scene in scenes}) == 10
    for scene in scenes:
        screen = lesson_named(scene.tab).screen(scene.state)
        shown = set(readouts(screen).values())
        if scene.tab == "Outliers":  # the outlier's share of each cost is in the arithmetic
            shown |= {sheet.totals[0][1] for sheet in screen.sheets()}
        assert set(json.loads(scene.notes)) <= shown, scene.title


def test_infinite_values_reopen_from_strict_json():
    for content, field, value in (
        (one_scene("Distance", p=math.inf), "p", math.inf),
        (one_scene("Cross-entropy", logits=(-math.inf, 0.0, 1.0)), "logits", (-math.inf, 0, 1)),
    ):
        json.loads(content, parse_constant=pytest.fail)
        assert getattr(lecture.decode(content, LESSONS)[0].state, field) == value


def test_a_file_resaved_by_an_editor_opens():
    text = json.dumps(json.loads(one_scene(slope=1.5)), indent=2).replace("\n", "\r\n")
    assert lecture.decode(text.encode("utf-8-sig"), LESSONS)[0].state.slope == 1.5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":1', b'"version":2,"more":0', "newer"),
        (b"lossapp-lecture", b"other", "not a LossApp lecture"),
        (b'"Fitting"', b'"Sitting"', "no tab"),
        (b'"view":"slope"', b'"view":"side"', "no view"),
        (b'"loss":"mse"', b'"loss":"__import__"', "Cost"),
        (b'"count":8', b'"count":-8', "Points N"),
        (b'"count":8', b'"cont":8', "no setting"),
        (b'"slope":0.6', b'"slope":"nan"', "Slope"),
        (b'"data":0', b'"data":4', "missing"),
        (b'"x":[', b'"x":[1,', "length"),
        (b'"labels":[0', b'"labels":[3', "class"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(old, new, cause):
    assert old in one_scene()
    with pytest.raises(LectureError, match=cause):
        lecture.decode(one_scene().replace(old, new), LESSONS)


def test_every_truncation_is_refused():
    content = one_scene()
    for length in range(len(content)):
        with pytest.raises(LectureError):
            lecture.decode(content[:length], LESSONS)


def test_the_limit_holds_on_saving_as_on_opening(tmp_path):
    with (tmp_path / "big.lossapp").open("wb") as file:
        file.truncate(lecture.LARGEST + 1)
    with pytest.raises(LectureError, match="200 MB"):
        lecture.read(tmp_path / "big.lossapp", LESSONS)
    with pytest.raises(LectureError, match="200 MB"):
        lecture.encode((Scene("Fitting", LESSONS[2].start, notes="x" * lecture.LARGEST),))


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**9,
    10**30,
    0.5,
    1e308,
    -1e308,
    5e-324,
    "Infinity",
    "-Infinity",
    "NAN",
]
ODD_VALUES += ["", "mse", [], [0], [[0, 1]], [1e308] * 3, {}, {"huber": 0}, ["mse"] * 50]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # 1e308 overflows, and is shown as ∞
@given(st.data())
@settings(derandomize=True, max_examples=600, deadline=None)
def test_a_file_with_one_odd_value_is_refused_or_can_be_shown(qapp, data):
    whole = json.loads(EVERY_VIEW)
    scene = data.draw(st.sampled_from(whole["scenes"]))
    whole["scenes"] = [scene]
    holder = data.draw(st.sampled_from([scene["state"]] * 30 + [scene, whole, *whole["datasets"]]))
    while True:
        key = data.draw(
            st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from(ODD_VALUES))
    try:
        scenes = lecture.decode(json.dumps(whole).encode(), LESSONS)
    except LectureError:
        return
    for each in scenes:
        screen = lesson_named(each.tab).screen(each.state)
        assert_no_nan(screen)
        for knob in screen.knobs:
            if isinstance(knob.control, Slider):
                assert Track(knob.control).spelled(knob.value)
        picture = QImage(600, 300, QImage.Format.Format_RGB32)
        with QPainter(picture) as painter:
            paint_figure(painter, screen.figure, picture.rect(), Theme())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_hostile_bytes_under_a_cap_on_memory_and_time():
    script = """
import random, resource, sys
from lossapp.files import lecture
from lossapp.lessons import LESSONS
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
good, dice, refused = sys.stdin.buffer.read(), random.Random(0), 0
cases = [b"[" * 10**6, good.replace(b'"hidden":[]', b'"hidden":' + b"[" * 10**5 + b"]" * 10**5)]
for _ in range(300):
    at = dice.randrange(len(good))
    cases.append(good[:at] + dice.randbytes(dice.randrange(4)) + good[at + dice.randrange(9):])
for case in cases:
    try:
        lecture.decode(case, LESSONS)
    except lecture.LectureError:
        refused += 1
print(refused)
"""
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    run = subprocess.run(
        [sys.executable, "-c", script], input=EVERY_VIEW, capture_output=True, timeout=120, env=env
    )
    assert run.stderr == b""
    assert int(run.stdout) > 150
