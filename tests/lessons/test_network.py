"""The Network tab: each claim of its guide on several seeds, slow work, Pin and privacy."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driving import lesson_named, open_page, readouts, settle, words_on
from lossapp.compute.dataset import Dataset
from lossapp.files import lecture
from lossapp.files.builtin import load_builtin
from lossapp.files.sharing import for_students
from lossapp.framework.marks import Curve
from lossapp.lessons import LESSONS
from lossapp.lessons.network.curve_runs import outputs_at
from lossapp.lessons.network.samples import SHAPES, true_mean, true_median, true_quantile, wave
from lossapp.lessons.network.train import PER_SECOND
from pictures import one, spot
from steps import play

LESSON = lesson_named("network")
every_seed = pytest.mark.parametrize("seed", range(4))


def result(state=LESSON.start, **changes):
    return LESSON.evaluate(state.edited(changes))


def screen(**changes):
    return LESSON.screen(LESSON.start.edited(changes))


def table(count):
    random = np.random.RandomState(count)
    x, y = random.normal(170, 9, count), random.normal(60, 5, count)
    return Dataset.of(x, y, np.hypot((x - 170) / 9, (y - 60) / 5) < 1.2, classes=("out", "in"))


@every_seed
def test_layers_with_no_bend_draw_a_straight_line(seed):
    *__, state, __, stated = play("network", "no-bend")
    live = result(state, seed=seed).live
    x = np.random.RandomState(0).randn(2, 50)
    scores = live.run.problem.network.predict(live.weights, x)
    assert np.linalg.lstsq(np.column_stack([*x, np.ones(50)]), scores)[1] < 1e-20
    assert stated == "A straight line"


@every_seed
@pytest.mark.parametrize("shape", SHAPES)
def test_each_preset_is_solved_within_ten_seconds_of_play(shape, seed):
    assert not result(shape=shape, seed=seed, step=0).solved or shape == "blobs"
    assert result(shape=shape, seed=seed, step=10 * PER_SECOND).solved


@every_seed
def test_wrong_labels_raise_the_held_out_cost(seed):
    before, __, after, __, stated = play("network", "wrong-labels")
    early, late = (result(each, seed=seed, sample=seed).live for each in (before, after))
    assert late.costs[0, -1] < 0.7 * early.costs[0, -1]
    assert late.costs[1, -1] > 2 * early.costs[1, -1] and stated == "It climbs"
    assert "overfitting" in LESSON.screen(after.edited({"seed": seed, "sample": seed})).note


def test_only_training_labels_are_flipped():
    true, told = (result(flipped=share).live.run.problem for share in (0, 20))
    assert np.mean(true.training.targets != told.training.targets) == pytest.approx(0.2, abs=0.01)
    assert np.array_equal(true.held_out.targets, told.held_out.targets)


@every_seed
def test_each_loss_finds_its_own_curve(seed):
    data, x = wave(seed), np.linspace(0.5, 9.5, 40)
    state = LESSON.start.edited({"view": "curve", "curve_data": data, "curve_step": 1000})
    found = {
        name: result(state, seed=seed, curve_loss=name)
        for name in ("mse", "mae", "band", "gaussian")
    }
    (mse,), (mae,), __, (__, spread) = (
        outputs_at(data, each.live.run.problem, each.live.weights, x) for each in found.values()
    )
    gap = np.mean(true_mean(x) - true_median(x))
    assert abs(np.mean(mse - true_mean(x))) < gap / 2 > abs(np.mean(mae - true_median(x)))
    assert np.mean(mae < mse) > 0.75 and play("network", "median")[-1] == "Lower down"
    assert found["mae"].above == pytest.approx(0.5, abs=0.02)
    assert found["band"].above == pytest.approx(0.9, abs=0.02)
    assert found["band"].inside == pytest.approx(0.8, abs=0.03)
    true_spread = true_quantile(x, np.linspace(0, 1, 1000)[:, None]).std(axis=0)
    assert np.median(np.abs(spread / true_spread - 1)) < 0.2
    assert play("network", "spread")[-1] == "Follow the scatter"


@pytest.mark.parametrize("x1", [1.0, -0.5, 0.3])
def test_squared_error_stalls_when_it_is_confidently_wrong(x1):
    scene, *__, stated = play("network", "confidently-wrong")
    found = result(scene, x1=x1)
    log, squared = found.passes["cross-entropy"], found.passes["brier"]
    assert log.p < 0.01 and log.by_score == pytest.approx(-1, abs=0.01)
    assert squared.by_p == pytest.approx(-2, abs=0.02)
    assert abs(squared.by_score) < 0.02 and stated == "Nearly 0"
    assert found.learning["cross-entropy"][-1] > 0.9 > 0.05 > found.learning["brier"][-1]


def test_the_example_by_hand():
    h = np.tanh([0.8 - 0.2 + 0.1, -0.5 + 0.3 - 0.2])
    pull = 1 / (1 + np.exp(1 - h @ [0.7, -0.9])) - 1
    back = pull * np.array([0.7, -0.9]) * (1 - h**2)
    expected = [*np.outer([1, 0.5], back).ravel(), *back, *pull * h, pull]
    assert result(view="backpropagation").passes["cross-entropy"].by_weights == pytest.approx(
        expected
    )
    notes = [screen(view="backpropagation", stage=stage).note for stage in range(9)]
    assert "0.8 × 1 + (−0.4) × 0.5 + 0.1 = 0.7," in notes[1]
    assert "(−2.26) × 0.247 = −0.558" in notes[5]


@every_seed
@pytest.mark.parametrize("second", ["restart", "reorder"])
def test_a_ridge_parts_two_solutions(seed, second):
    *__, state, __, stated = play("network", "average")
    middle = result(state, seed=seed, second=second)
    a, b = middle.found.between[[0, -1]]
    assert middle.cost > 3 * max(a, b) and stated == "The cost is far higher"
    assert second == "restart" or a == pytest.approx(b)


def test_a_line_has_no_ridge():
    assert "no ridge" in screen(view="valleys", layers=()).note


def test_a_pinned_run_races_from_the_same_start(window):
    page = open_page(window, "network", step=40, shape="circles")
    first = page.result.live.weights
    page.pin()
    assert page.is_pinned and page.result.pinned is None
    page.gestures.edit_once({"loss": "hinge"})
    live, pinned = page.result.live, page.result.pinned
    assert np.array_equal(live.run.weights[0], pinned.run.weights[0])
    assert np.array_equal(pinned.weights, first) and not np.array_equal(live.weights, first)
    assert one(page.shown.plots[1], Curve, role="cross-entropy").opacity < 1
    page.unpin()
    assert page.result.pinned is None


def test_a_click_enlarges_a_neuron_or_resizes_a_layer(window):
    page = open_page(window, "network", unfolded=True, layers=(3, 2))
    canvas = page.figure.canvases[0]

    def click(name):
        at = canvas.transform.spot(*spot(canvas.plot, name)).toPoint()
        QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at)
        settle()

    click("neuron 2 of layer 1")
    assert page.state.enlarged == (1, 1) and "framed neuron" in page.shown.plots[1].title
    click("add a neuron to layer 2")
    click("remove a neuron from layer 1")
    assert page.state.layers == (2, 3)


def test_a_run_is_trained_as_far_as_it_is_shown_and_scrubs_back():
    early = result(seed=77, step=5).live
    assert early.run.reached == 5
    weights = early.weights.copy()
    assert result(seed=77, step=50).live.run is early.run
    assert np.array_equal(result(seed=77, step=5).live.weights, weights)


def test_much_work_on_few_points_goes_to_the_background(window, qtbot):
    page = open_page(window, "network")
    page.gestures.edit_once({"layers": (8,) * 6, "batch": 5, "seed": 78, "step": 120})
    assert page.result.live.behind and page.jobs.busy and "Still training" in page.shown.note
    qtbot.waitUntil(lambda: not page.jobs.busy, timeout=60_000)
    assert page.result.live.step == 120 and page.result.live.run.reached < 2000


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"loss": "exponential", "method": "plain", "rate": 10.0}, "diverged"),
        ({"loss": "typed-loss", "last_good": "-log(m)", "typed": "-log(m)"}, "no value"),
        ({"loss": "typed-loss", "typed": "log(p"}, "last good loss"),
        ({"loss": "zero-one", "step": 2000}, "no weight has moved"),
        ({"step": 2000}, "settled"),
    ],
)
def test_the_note_says_how_a_run_ended(changes, said):
    for view in ("valleys", "train"):
        shown = screen(**{"step": 300, "view": view} | changes)
        assert not any("nan" in text.lower().split() for text in words_on(shown))
    assert said in shown.note


def test_a_large_table_is_sampled_and_says_so():
    state = LESSON.start.with_data(table(100_000)).edited({"step": 150})
    shown = LESSON.screen(state)
    assert "2,000 of 100,000 rows used" in shown.plots[1].title
    assert float(readouts(shown)["Held-out accuracy"].strip(">%")) > 95


@pytest.mark.parametrize("view", ["train", "curve"])
def test_the_students_copy_has_the_rows_in_use_and_the_same_weights(view):
    state = LESSON.start.with_data(table(3000)).edited({"view": view, "step": 20, "curve_step": 20})
    saved = lecture.encode(for_students((lecture.Scene("network", state),), LESSONS))
    copy = lecture.decode(saved, LESSONS)[0].state
    assert len(LESSON.data_shown(copy).table) == 2000
    assert np.array_equal(result(copy).live.weights, result(state).live.weights)


@pytest.mark.parametrize("changes", [{"shape": "moons"}, {"view": "backpropagation"}])
def test_a_table_that_is_not_on_show_leaves_no_trace_in_the_students_copy(changes):
    def copy(data):
        state = LESSON.start.with_data(data).edited({"step": 30})
        state = state.edited({"pinned": state.recipe, **changes})
        return lecture.encode(for_students((lecture.Scene("network", state),), LESSONS))

    assert copy(table(50)) == copy(table(60))


@pytest.mark.parametrize(
    "changes", [{"layers": (9,)}, {"layers": (1,) * 7}, {"features": ()}, {"step": 2001}]
)
def test_a_file_cannot_ask_for_what_no_control_offers(changes):
    with pytest.raises(ValueError):
        LESSON.start.edited(changes).check()


def test_a_chaotic_scene_has_the_weights_that_it_had_when_it_was_saved():
    """Lectures hold no weights, so any change to the training would change them."""
    weights = result(shape="spirals", batch=10, rate=0.1, step=300).live.weights
    assert weights[[0, 50, -1]].tolist() == [
        -2.419318997448845,
        10.805584151813495,
        2.2605463998880464,
    ]


@pytest.mark.parametrize("sample", range(3))
def test_no_number_of_the_arithmetic_is_cut_short(window, sample):
    view = open_page(window, "network", arithmetic=True, sample=sample).working.table
    model = view.model()
    for row in range(model.rowCount()):
        for column in range(model.columnCount()):
            needed = view.sizeHintForIndex(model.index(row, column)).width()
            assert needed <= view.columnWidth(column) - view.showGrid()


def test_a_tiny_derivative_is_still_multiplied_out():
    tab = lesson_named("network")
    sure = {"view": "backpropagation", "example_loss": "brier", "bias": 8.0, "stage": 5}
    screen = tab.screen(tab.start.edited(sure))
    assert screen.note.endswith(f") = {screen.readouts[1].text}.") and "×10⁻" in screen.note


def test_built_in_data_is_not_called_yours():
    def names(data):
        return list(LESSON.screen(LESSON.start.with_data(data)).knobs[0].control.more.values())

    assert names(load_builtin("penguins"))[-1] == "Real data"
    assert names(Dataset.of([1, 2], [3, 4], [0, 1], classes=("a", "b")))[-1] == "Your table"
