"""The Regularisation tab: its numbers against scikit-learn's, and each claim that it makes."""

import contextlib
import io

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LassoLars, QuantileRegressor, Ridge
from sklearn.svm import SVC

from driving import assert_no_nan, drag_on_plot, lesson_named, open_page, readouts
from lossapp.compute.dataset import Dataset
from lossapp.compute.overfitting import by_degree
from lossapp.files.builtin import load_builtin
from lossapp.framework.marks import Boxes, Points, Segments
from lossapp.lessons.regularisation.samples import CLOSE_PETS
from steps import play, questions

TAB = lesson_named("regularisation")
POINTS = TAB.start.points
TRAINING, HELD_OUT = POINTS.copy(~POINTS.held_out), POINTS.copy(POINTS.held_out)
YEARS = Dataset.of(np.arange(2019, 2026), [-27, -8, -1, 0, 1, 8, 27])


def at(**changes):
    return TAB.start.edited({"view": "penalty", **changes})


def chosen(**changes):
    return TAB.evaluate(at(**changes)).chosen


def machine(**changes):
    return TAB.evaluate(at(view="svm", **changes)).machine


def powers(points, degree):
    return np.vander((points.x - 5) / 4.5, degree + 1, increasing=True)[:, 1:]


def two_classes(x, y, labels):
    return Dataset.of(x, y, labels, classes=("a", "b"))


def run_snippet(sheet):
    variables = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(sheet.snippet(), variables)
    return variables


@pytest.mark.parametrize("degree", range(12))
def test_both_costs_against_the_degree(degree):
    reference = np.polynomial.Polynomial.fit(TRAINING.x, TRAINING.y, degree)
    result = TAB.evaluate(at(view="degree", degree=degree))
    expected = [np.mean((reference(each.x) - each.y) ** 2) for each in (TRAINING, HELD_OUT)]
    assert [result.chosen.training, result.chosen.held_out] == pytest.approx(expected)
    assert [result.sweep.training[degree], result.sweep.held_out[degree]] == pytest.approx(expected)


def test_the_fit_never_sees_the_held_out_points():
    row = int(np.flatnonzero(POINTS.held_out)[0])
    moved = chosen(data=TAB.start.data.moved(row, 9.9, 11.0))
    assert (moved.coefficients == chosen().coefficients).all()
    assert moved.held_out != chosen().held_out


@pytest.mark.parametrize("strength", [1e-5, 1e-3, 0.1, 10.0])
@pytest.mark.parametrize("degree", [1, 3, 12])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_objective_is_scikit_learns(penalty, degree, strength):
    x = TRAINING.x[:, None] if degree == 1 else powers(TRAINING, degree)
    ridge = penalty == "ridge"
    model = Ridge(13 * strength, solver="svd") if ridge else LassoLars(strength / 2)
    model.fit(x, TRAINING.y)
    state = at(penalty=penalty, penalised_degree=degree, strength=strength)
    found = TAB.evaluate(state).chosen
    mse = np.mean((model.predict(x) - TRAINING.y) ** 2)
    size = np.sum(np.abs(model.coef_) ** (2 if ridge else 1))
    assert found.objective.total == pytest.approx(mse + strength * size, rel=1e-6)
    assert found.objective.parts.sum() == pytest.approx(mse, rel=1e-4)
    assert (found.weights == 0).tolist() == (np.abs(model.coef_) < 1e-10).tolist()

    known = run_snippet(TAB.screen(state).arithmetic()[-1])
    assert known["cost"] == pytest.approx(found.objective.total)
    assert np.abs(known["gradient"][known["w"] != 0]).max() < 1e-6


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_intercept_is_never_penalised(penalty):
    flat = chosen(penalty=penalty, strength=1e12)
    assert flat.coefficients[0] == pytest.approx(TRAINING.y.mean())
    assert chosen(penalty=penalty, strength=5.0, penalised_degree=0).objective.penalty == 0


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_training_cost_always_prefers_no_penalty(penalty):
    assert np.diff(TAB.evaluate(at(penalty=penalty)).sweep.training).min() >= -1e-12


@pytest.mark.parametrize("view", ["penalty", "svm"])
def test_the_bar_is_shared_between_the_data_term_and_the_penalty(view):
    objective = (machine() if view == "svm" else chosen()).objective
    bar = TAB.screen(at(view=view)).plots[1]
    _, data_term, penalty = (mark for mark in bar.marks if isinstance(mark, Boxes))
    (cuts,) = (mark for mark in bar.marks if isinstance(mark, Segments))
    share = objective.data_term / (objective.data_term + objective.penalty)
    assert [data_term.x1[0], penalty.x0[0], cuts.x0[-1]] == pytest.approx([share] * 3)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"view": "degree", "degree": 1}, "a higher degree"),
        ({"view": "degree", "degree": 3}, "within 10%"),
        ({"view": "degree", "degree": 9}, "a lower degree"),
        ({"view": "degree", "degree": 12}, "Zero training MSE"),
        ({"view": "degree", "degree": 12, "count": 10}, "13 coefficients"),
        ({"view": "degree", "degree": 0, "count": 1}, "too few points"),
        ({"strength": 1e-6}, "a stronger penalty"),
        ({"strength": 1.0}, "a weaker penalty"),
    ],
)
def test_the_note_says_which_way_to_go(changes, words):
    assert words in TAB.screen(at(**changes)).note


def test_years_as_x():
    screen = TAB.screen(at(view="degree", degree=3).adopt(YEARS))
    assert readouts(screen) == {"Training MSE": "0", "Validation MSE": "0"}
    weights = screen.arithmetic()[-1]
    assert weights.columns["w of x"] == pytest.approx([-(2022**3), 3 * 2022**2, -3 * 2022, 1])


def test_weights_of_x_that_rounding_spoils_are_flagged():
    years = Dataset.of(np.arange(2000, 2030), np.sin(np.arange(30)))

    def flagged(degree):
        totals = TAB.screen(at(view="degree", degree=degree).adopt(years)).arithmetic()[-1].totals
        return "rounding" in str(totals)

    assert flagged(8)
    assert not flagged(2)


def test_an_undetermined_fit_is_the_same_curve_in_u_and_in_x():
    state = at(view="degree", degree=7, count=6)
    result, sheet = TAB.evaluate(state), TAB.screen(state).arithmetic()[-1]
    x = np.linspace(1, 9, 7)
    in_x = np.polynomial.polynomial.polyval(x, sheet.columns["w of x"])
    assert in_x == pytest.approx(result.parts.predict(result.chosen.coefficients, x), abs=1e-5)


def test_dragging_on_the_cost_plot_sets_the_degree(window):
    page = open_page(window, "regularisation")
    drag_on_plot(page.figure.canvases[1], (5, 5), (8.2, 5))
    assert page.state.degree == 8


@pytest.mark.parametrize("c", [0.001, 0.02, 0.5, 10.0])
def test_the_svm_is_scikit_learns_at_half_the_c(c):
    x, t = CLOSE_PETS.features, 2 * CLOSE_PETS.labels - 1
    model = SVC(kernel="linear", C=c / 2, tol=1e-10).fit(x - x.mean(axis=0), t)
    w, slack = model.coef_[0], np.maximum(0, 1 - t * model.decision_function(x - x.mean(axis=0)))
    found = machine(svm_c=c)
    assert found.objective.total == pytest.approx(w @ w + c * slack.sum(), rel=1e-4)
    assert found.width == pytest.approx(2 / np.linalg.norm(w), rel=1e-4)
    assert found.supports[model.support_].all()
    assert found.supports.sum() <= len(model.support_) + 1


def test_only_the_support_vectors_hold_the_line_in_place():
    whole = machine()
    alone = machine(svm_data=CLOSE_PETS.copy(whole.supports))
    assert alone.scores.weights == pytest.approx(whole.scores.weights)


def test_each_slack_runs_straight_to_its_own_edge_of_the_margin():
    screen = TAB.screen(at(view="svm"))
    known = run_snippet(screen.arithmetic()[0])
    (slacks,) = (mark for mark in screen.plots[0].marks if isinstance(mark, Segments))
    (rings,) = (mark for mark in screen.plots[0].marks if isinstance(mark, Points) and mark.hollow)
    short = known["slack"] > 1e-9
    ends = np.c_[slacks.x1, slacks.y1] - known["centre"]
    assert ends @ known["w"] + known["b"] == pytest.approx(known["t"][short])
    lengths = np.hypot(slacks.x1 - slacks.x0, slacks.y1 - slacks.y0)
    assert lengths * np.linalg.norm(known["w"]) == pytest.approx(known["slack"][short])
    assert set(slacks.x0) <= set(rings.x)


def test_once_no_point_needs_slack_a_larger_c_changes_nothing():
    assert "No point needs slack" in TAB.screen(at(view="svm", svm_c=10.0)).note
    assert machine(svm_c=1e4).width == pytest.approx(machine(svm_c=10.0).width)


def test_an_svm_with_nothing_to_separate_is_explained():
    def screen(*columns):
        return TAB.screen(at(view="svm").adopt(two_classes(*columns)))

    assert "one class" in screen([1, 2], [1, 2], [1, 1]).note
    same_spot = screen([1, 1, 1], [2, 2, 2], [0, 1, 1])
    assert "no boundary" in same_spot.note
    assert readouts(same_spot)["Margin width"] == "∞"


def test_own_data_goes_to_the_polynomial_and_two_classes_to_the_svm_too():
    state = at(view="svm").adopt(YEARS)
    assert (state.view, state.data, state.svm_data) == ("degree", YEARS, CLOSE_PETS)
    two = two_classes([1, 2, 3, 4], [4, 1, 3, 2], [0, 0, 1, 1])
    state = at(view="svm").adopt(two)
    assert (state.view, state.data, state.svm_data) == ("svm", two, two)


@pytest.mark.parametrize("unit", [1e-6, 1.0, 1e9])
def test_the_sliders_span_the_whole_story_in_any_units(unit):
    data = two_classes(unit * CLOSE_PETS.x, unit * CLOSE_PETS.y, CLOSE_PETS.labels)
    state = at(view="svm").adopt(data)
    loose, tight = (
        TAB.evaluate(state.edited({"svm_c": c})).machine for c in state.knob("svm_c").control.span
    )
    assert loose.supports.mean() > 0.8
    assert tight.objective.data_term == 0
    for degree in (1, 4):
        state = at(penalty="lasso", penalised_degree=degree).adopt(data)
        first, last = TAB.evaluate(state).sweep.coefficients[[0, -1], 1:]
        assert first.all()
        assert not last.any()


def test_a_crowd_is_thinned_on_screen_but_not_in_the_numbers():
    random = np.random.RandomState(0)
    x = random.rand(100_000)
    data = Dataset.of(x, np.sin(6 * x) + 0.3 * random.randn(len(x)))
    state = at(view="degree", degree=5).adopt(data)
    training = data.copy(~data.held_out)
    reference = np.polynomial.Polynomial.fit(training.x, training.y, 5)
    mse = np.mean((reference(training.x) - training.y) ** 2)
    assert TAB.evaluate(state).chosen.training == pytest.approx(mse)
    screen = TAB.screen(state)
    assert "all used" in screen.plots[0].title
    assert_no_nan(screen)


@pytest.mark.parametrize("changes", [{"svm_data": YEARS}, {"svm_c": 1e308}, {"strength": -1.0}])
def test_what_no_control_could_set_is_refused(changes):
    with pytest.raises(ValueError, match=r"\w"):
        at(**changes).check()


@pytest.mark.parametrize("strength", [0.0, 1e-6, 10.0])
def test_every_weight_fits_on_its_logarithmic_axis(strength):
    state = at().adopt(load_builtin("engel")).edited({"strength": strength})
    plot = TAB.screen(state).plots[-1]
    (bars,) = (mark for mark in plot.marks if isinstance(mark, Boxes))
    assert plot.y.span[0] < min(bars.y1) <= max(bars.y1) < plot.y.span[1]
    assert "log" in plot.y.label


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_own_data_opens_with_a_penalty(penalty):
    state = at(penalty=penalty).adopt(load_builtin("engel"))
    assert TAB.evaluate(state).chosen.objective.penalty > 0


def test_the_count_of_zero_weights_waits_for_the_prediction():
    (step,) = (step for step in TAB.guide.steps if step.id == "l1-penalty")
    assert "zeros" in step.veil


def test_one_point_with_slack_is_spoken_of_in_the_singular():
    notes = {TAB.screen(at(view="svm", svm_c=c)).note for c in np.geomspace(0.02, 20, 30)}
    assert any("point has slack: it lies" in note for note in notes)
    assert any("points have slack" in note for note in notes)


def test_the_task_can_be_done():
    _, before, _, after, _ = play("regularisation", "tune")
    assert not before.near_best
    assert after.near_best


def confirm_zero_cost(scene, before, revealed, after):
    assert len(after.parts.training) == 13
    assert after.chosen.training == 0 < before.chosen.training
    assert after.chosen.held_out > 10 * before.chosen.held_out
    return "Higher"


def confirm_price_of_a_penalty(scene, before, revealed, after):
    assert after.chosen.training > before.chosen.training
    assert after.chosen.held_out < before.chosen.held_out
    assert np.linalg.norm(after.chosen.weights) < np.linalg.norm(before.chosen.weights)
    return "It rises"


def confirm_l1_penalty(scene, before, revealed, after):
    assert before.chosen.weights.all()
    assert (after.chosen.weights == 0).sum() >= 6
    assert after.chosen.objective.parts.all()

    x = powers(TRAINING, 3)
    by_mae = QuantileRegressor(alpha=0).fit(x, TRAINING.y)
    assert np.isclose(by_mae.predict(x), TRAINING.y).sum() >= 4

    def pull_of(height):
        outlier = POINTS.inserted(len(POINTS), 5.2, height).copy(noise=np.zeros(20))
        state = revealed.edited({"data": outlier, "count": 20})
        return TAB.evaluate(state).chosen.coefficients[0] - after.chosen.coefficients[0]

    assert pull_of(1000.0) > 5 * pull_of(100.0) > 0
    return "Some weights"


def confirm_cheap_slack(scene, before, revealed, after):
    assert scene.svm_c == pytest.approx(100 * revealed.svm_c)
    assert after.machine.width > 2 * before.machine.width
    assert after.machine.supports.sum() > before.machine.supports.sum()
    return "It widens"


def confirm_junk(scene, before, revealed, after):
    assert (scene.lasso_strength, revealed.lasso_strength) == (10, 0.1)
    *columns, rent = (each.values for each in TAB.data_shown(scene).table.columns)
    x = np.transpose(columns)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    shown = [readouts(TAB.screen(each)) for each in (scene, revealed)]
    assert [each["Weights at 0"] for each in shown] == ["5 of 10", "1 of 10"]
    assert not Lasso(10 / 2).fit(x, rent).coef_[5:].any()
    for noise in (0, *np.random.default_rng(0).normal(0, 5, (5, len(rent)))):
        weights = np.abs(Lasso(0.1 / 2).fit(x, rent + noise).coef_)
        assert np.count_nonzero(weights[5:]) >= 3
        assert weights[5:].max() < weights[0] / 3
    between = readouts(TAB.screen(scene.edited({"lasso_strength": 2.0})))
    middle, *ends = (float(each["Cross-validated MSE"]) for each in (between, *shown))
    assert middle < min(ends)
    return "Most move away from 0"


CONFIRMATIONS = {
    "zero-cost": confirm_zero_cost,
    "price-of-a-penalty": confirm_price_of_a_penalty,
    "l1-penalty": confirm_l1_penalty,
    "junk": confirm_junk,
    "cheap-slack": confirm_cheap_slack,
}


@pytest.mark.parametrize("step", CONFIRMATIONS)
def test_each_guided_answer_is_what_happens(step):
    assert list(CONFIRMATIONS) == questions("regularisation")
    *played, stated = play("regularisation", step)
    assert CONFIRMATIONS[step](*played) == stated


def test_the_step_before_the_task_does_not_solve_it():
    assert not play("regularisation", "price-of-a-penalty")[3].near_best


def test_hundreds_of_support_vectors_get_a_few_rings_that_stand_apart():
    state = TAB.start.with_data(load_builtin("breast-cancer")).edited({"view": "svm"})
    screen, data = TAB.screen(state), state.svm_data
    (rings,) = (mark for mark in screen.plots[0].marks if isinstance(mark, Points) and mark.hollow)
    peer = SVC(kernel="linear", C=state.svm_c / 2, tol=1e-8).fit(data.features, data.labels)
    assert len(peer.support_) > 100 and 8 <= len(rings.x) <= 40
    assert set(rings.x) <= set(data.x[peer.support_]) and "some support" in screen.plots[0].title


def test_a_held_out_point_whose_powers_overflow_costs_infinity():
    data = Dataset.of([0, 1, 2, 1e40], [1, 3, 2, 0], split_key=np.array([0, 0.1, 0.2, 0.9]))
    sweep = by_degree(data, 12)
    assert sweep.training[0] == pytest.approx(2 / 3) and sweep.held_out[-1] == np.inf
