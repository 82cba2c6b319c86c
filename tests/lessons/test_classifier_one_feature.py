"""The Classifier's S-curve: its numbers against statsmodels' and scikit-learn's, and its claims."""

import contextlib
import io
import json

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn.metrics import log_loss

from driving import assert_no_nan, drag_on_plot, lesson_named, open_page, readouts
from lossapp.compute.dataset import Dataset
from lossapp.files import lecture
from lossapp.files.builtin import load_builtin
from lossapp.files.sharing import for_students
from lossapp.framework.marks import Handle
from lossapp.framework.overlays import pinning
from lossapp.lessons import LESSONS

TAB = lesson_named("classifier")
START = TAB.start.edited({"view": "one-feature"})
BEST = {"press": "best"}


def showing(data, **changes):
    return START.adopt(data).edited({"view": "one-feature", **changes})


def labelled(x, labels):
    return Dataset.of(x, np.arange(len(x)) + 0.125, labels, classes=("no", "yes"))


def skewed(count, slope=3.0):
    random = np.random.RandomState(2)
    x = random.lognormal(0, 0.8, count)
    return labelled(x, random.rand(count) < expit(slope * (x - 1.2)))


def handles(plot):
    return {mark.name: mark for mark in plot.marks if isinstance(mark, Handle)}


def test_the_challenger_fit_is_the_published_one():
    state = START.with_data(load_builtin("challenger"))
    screen = TAB.screen(TAB.play(state, BEST))
    assert "s = 15.043 − 0.2322·x" in screen.note and "falls" in screen.note
    assert handles(screen.plots[0])["the threshold"].x == pytest.approx(64.79, abs=0.01)


@pytest.mark.parametrize(
    "data",
    [START.curve_data, load_builtin("breast-cancer"), skewed(60, -2), skewed(100_000)],
    ids=len,
)
def test_the_best_fit_is_statsmodels(data):
    state = TAB.play(showing(data), BEST)
    expected = sm.Logit(data.labels, sm.add_constant(data.x)).fit(disp=0)
    assert [state.score_line.at_zero, state.slope] == pytest.approx(expected.params, rel=1e-6)
    assert TAB.evaluate(state).curve.cost == pytest.approx(-expected.llf / len(data))
    assert ("rises" if expected.params[1] > 0 else "falls") in TAB.screen(state).note


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 1), (-1e12, 8), (0, 1e-140), (0, 1e140)])
def test_the_origin_and_the_unit_of_x_change_nothing(offset, unit):
    x, y = np.arange(10.0), [0, 0, 1, 0, 0, 1, 0, 1, 1, 1]
    state = TAB.play(showing(labelled(offset + unit * x, y)), BEST)
    expected = sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    assert expit(TAB.evaluate(state).curve.scores) == pytest.approx(expected.predict(), rel=1e-6)
    assert ("(x " in TAB.screen(state).note) == bool(offset)


@pytest.mark.parametrize(
    ("x", "labels", "words", "has_star"),
    [
        ([1, 2, 4, 5], [1, 1, 0, 0], "separates the classes", False),
        ([1, 2, 2, 5], [0, 0, 1, 1], "only one x, so there is no finite optimum", False),
        ([1, 2, 4], [1, 1, 1], "one class", False),
        ([3, 3, 3], [0, 1, 1], "share the lowest cost, 0.637", True),
        ([1, 2, 3, 4], [0, 1, 1, 0], "flat: s = 0.", True),
    ],
)
def test_it_says_when_no_one_curve_is_best(x, labels, words, has_star):
    screen = TAB.screen(TAB.play(showing(labelled(x, labels)), BEST))
    assert words in screen.note
    assert ("the minimum" in handles(screen.plots[2])) == has_star


@pytest.mark.parametrize("count", [40, 100_000])
def test_the_landscape_is_the_log_loss(count):
    data = skewed(count)
    surface = TAB.evaluate(showing(data)).surface
    for row, column in [(0, 0), (63, 63), (30, 35), (10, 50), (50, 10)]:
        scores = surface.slopes[column] * data.x + surface.intercepts[row]
        exact = np.logaddexp(0, np.where(data.labels, -scores, scores)).mean()
        assert surface.costs[row, column] == pytest.approx(exact, rel=1e-4)


def test_the_threshold_changes_the_mistakes_but_not_the_cost():
    data = START.curve_data
    p = expit(START.slope * data.x + START.intercept)
    for threshold in (0.2, 0.5, 0.9):
        cost, _, mistakes = readouts(TAB.screen(START.edited({"threshold": threshold}))).values()
        assert float(cost) == pytest.approx(log_loss(data.labels, p), abs=5e-4)
        assert int(mistakes) == np.sum((p > threshold) != data.labels)


def test_the_copied_numpy_has_the_gradient():
    state = showing(load_builtin("challenger"))
    data, line, variables = state.curve_data, state.score_line, {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(TAB.screen(state).arithmetic()[0].snippet(), variables)
    model = sm.Logit(data.labels, sm.add_constant(data.x - line.pivot, prepend=False))
    expected = -model.score([line.slope, line.intercept]) / len(data)
    assert variables["gradient"] == pytest.approx(expected)


@pytest.mark.parametrize("slope", [0.0, 1e-300, -1e6, 1e300])
def test_any_slope_can_be_shown_and_pinned(slope):
    state = START.edited({"slope": slope, "show_best": True})
    screen = TAB.screen(state)
    assert_no_nan(screen)
    (ghost,) = pinning(screen, state)["pins"]["one-feature"]
    assert np.interp(5, ghost.x, ghost.y) == pytest.approx(expit(5 * slope + state.intercept))


def test_each_drag_moves_the_curve_and_its_dot(window):
    page = open_page(window, "classifier", "one-feature")
    points, _, landscape = page.figure.canvases[:3]

    def drag(canvas, name, to):
        handle = handles(canvas.plot)[name]
        drag_on_plot(canvas, (handle.x, handle.y), to)
        dot = handles(landscape.plot)["the curve"]
        return lambda x: expit(dot.x * x + dot.y)

    p = drag(points, "the threshold", (6, 0.5))
    assert p(6) == pytest.approx(0.5, abs=0.01) and page.state.slope == START.slope
    p = drag(points, "the curve's steepness", (9, 0.3))
    assert [p(6), p(9)] == pytest.approx([0.5, 0.3], abs=0.01)
    drag(landscape, "the curve", (1, -4))
    assert handles(points.plot)["the threshold"].x == pytest.approx(4, abs=0.1)


def test_the_curve_stays_when_an_edit_moves_the_frame(window):
    page = open_page(window, "classifier")
    window.document.set_state(TAB, showing(load_builtin("challenger")))
    before = page.state.score_line
    window.document.edit(TAB, TAB.screen(page.state).editor.add(31, 1, 1))
    after, x = page.state.score_line, np.array([31.0, 70.0])
    assert after.pivot != before.pivot and after(x) == pytest.approx(before(x))


def test_one_feature_leaves_the_other_views_and_reset_keeps_every_table(window):
    three, two, one = load_builtin("penguins"), skewed(30), load_builtin("challenger")
    for last in (one, skewed(20).for_one_feature()):
        before = TAB.start.with_data(three).with_data(two)
        state = before.with_data(last)
        assert (state.view, state.data, state.angle) == ("one-feature", two, before.angle)
        window.document.set_state(TAB, state.edited({"slope": 0.0}))
        window.document.reset(TAB)
        after = window.document.state(TAB)
        assert (after.softmax_data, after.data, after.slope) == (three, two, state.slope)
        assert after.curve_data.table is last.table


def test_a_lecture_from_before_this_view_opens_as_it_did():
    state = TAB.start.adopt(skewed(30))
    saved = json.loads(lecture.encode((lecture.Scene(TAB.id, state),)))
    for key in ("curve_data", "slope", "intercept", "threshold", "show_straight"):
        del saved["scenes"][0]["state"][key]
    (scene,) = lecture.decode(json.dumps(saved).encode(), LESSONS)
    assert scene.state.view == TAB.start.view == "candidates"
    assert readouts(TAB.screen(scene.state)) == readouts(TAB.screen(state))


def test_the_students_copy_holds_only_x_and_the_class():
    state = TAB.play(showing(skewed(30)), BEST)
    content = lecture.encode(for_students((lecture.Scene(TAB.id, state),), LESSONS))
    (own,) = (each for each in json.loads(content)["tables"] if not each.get("simulated"))
    assert [column["name"] for column in own["columns"]] == ["x", "class"]
    (copy,) = lecture.decode(content, LESSONS)
    assert TAB.screen(copy.state).note == TAB.screen(state).note
