"""Numbers and sentences hold on data that is unlike a lesson's own."""

import re
from importlib.resources import files

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import QuantileRegressor

from driving import lesson_named, open_page, readouts, settle
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CATALOGUE
from lossapp.files.builtin import load_builtin
from lossapp.files.worksheet import problems
from lossapp.framework.glossary import glossary
from lossapp.framework.loss_text import about
from lossapp.framework.marks import Label
from lossapp.ui import formula
from lossapp.ui.plots import labels

FALLING = Dataset.of([1, 2, 3, 4, 5, 6], [-1.2, -1.9, -3.3, -3.8, -5.1, -6.2])


def shown(tab, data=None, press=None, **changes):
    lesson = lesson_named(tab)
    state = (lesson.start.adopt(data) if data else lesson.start).edited(changes)
    state = lesson.play(state, {"press": press}) if press else state
    return state, lesson.screen(state)


def value(text):
    return float(text.replace("−", "-"))


def typed(text, data=None, **changes):
    return shown("designer", data, view="typed", typed=text, last_good=text, **changes)


def median_line(x, y):
    model = QuantileRegressor(alpha=0).fit(np.reshape(x, (-1, 1)), y)
    return model.coef_[0], model.intercept_


@pytest.mark.parametrize("count", [14, 9, 30])
def test_points_on_a_typed_line_are_not_below_it(count):
    state, screen = typed("abs(e)", count=count)
    slope, intercept = median_line(state.points.x, state.points.y)
    errors = slope * state.points.x + intercept - state.points.y
    assert readouts(screen)["Points below"] == f"{np.sum(errors > 1e-9)} of {count}"
    assert readouts(screen)["On the line"] == str(np.sum(np.abs(errors) < 1e-9))


@pytest.mark.parametrize("wild", [1e7, 1e11, -1e13, 1e40])
@pytest.mark.parametrize("text", ["abs(e)", "where(e > 0, e, -e)"])
def test_one_wild_point_does_not_blur_a_typed_fit(wild, text):
    x = np.arange(1.0, 12)
    y = 18 + 0.4 * x + np.random.RandomState(1).normal(0, 0.5, 11).round(2)
    y[3] = np.sign(wild) * 1000  # under MAE only its side counts
    expected = median_line(x, y)
    y[3] = wild
    found = readouts(typed(text, Dataset.of(x, y))[1])
    assert [value(found[name]) for name in ("Slope θ", "Intercept b")] == pytest.approx(
        expected, rel=3e-3
    )


def test_rmses_gradient_is_its_own():
    state, screen = shown("fitting", view="example", loss="rmse")
    x, y = state.points.x, state.points.y
    costs = [np.sqrt(np.mean((slope * x - y) ** 2)) for slope in (0.6 - 1e-6, 0.6 + 1e-6)]
    (gradient,) = (
        text for name, text in screen.arithmetic()[0].totals if name.startswith("gradient")
    )
    assert value(gradient) == round((costs[1] - costs[0]) / 2e-6, 2) == -4.96
    assert "twice the RMSE" in screen.formulas[0].spoken
    assert not lesson_named("fitting").guide.views["example"].formulas


def diabetes():
    table = load_diabetes(scaled=False)
    return Dataset.of(table.data[:, 2], table.target)


@pytest.mark.parametrize("data", [diabetes, lambda: load_builtin("engel"), lambda: FALLING])
@pytest.mark.parametrize("loss", ["mse", "mae"])
def test_no_contours_number_can_be_read_as_the_minimum(app, monkeypatch, data, loss):
    app.importer.use(data())
    page = open_page(app.window, "fitting", loss=loss)
    while page.jobs.busy:
        settle()
    page.controls.cells["best"].button.click()
    canvas, written = page.figure.canvases[1], {}

    class Noting:
        """The real painter, which also notes where each text goes."""

        def __init__(self, painter):
            self.painter = painter

        def __getattr__(self, name):
            return getattr(self.painter, name)

        def drawText(self, spot, text):
            written[text] = self.fontMetrics().boundingRect(text).translated(spot.toPoint())
            self.painter.drawText(spot, text)

    monkeypatch.setattr(
        "lossapp.ui.plots.painting.paint_labels",
        lambda painter, *rest: labels.paint_labels(Noting(painter), *rest),
    )
    canvas.grab()
    (name,) = (m for m in canvas.plot.marks if isinstance(m, Label) and m.text == "minimum")
    near = written.pop("minimum").adjusted(-25, -25, 25, 25)
    assert near.contains(canvas.transform.spot(name.x, name.y).toPoint())
    assert written and not any(near.intersects(box) for box in written.values())


def test_the_usual_intercept_is_shown_too():
    data = diabetes()
    usual = f"{np.polyfit(data.x, data.y, 1)[1]:.2f}".replace("-", "−")
    _, fitting = shown("fitting", data, press="best")
    assert readouts(fitting)["Intercept, at x = 0"] == usual == "−117.77"
    assert "− 117.77" in fitting.note and "− 117.77" in typed("e**2", data)[1].plots[0].title


def test_no_text_says_that_maes_gradient_keeps_its_size():
    prose = (files("lossapp.resources") / "lessons" / "descent.toml").read_text("utf-8")
    lecture = (files("lossapp.resources") / "lectures" / "Loss functions.lossapp").read_text(
        "utf-8"
    )
    assert not re.search("stays steep|gradient (does|will) not", prose + lecture)


def test_the_cost_includes_the_penalty():
    state, screen = shown("regularisation", view="penalty", strength=0.01)
    chosen = lesson_named("regularisation").evaluate(state).chosen
    cost = chosen.training + 0.01 * np.sum(chosen.weights**2)
    assert any(plot.description.startswith(f"Cost = {cost:.2f}") for plot in screen.plots)


@pytest.mark.parametrize(("slope", "way"), [(-2.0, "higher θ"), (-0.5, "lower θ")])
def test_falling_data_is_not_told_to_be_steeper(slope, way):
    assert way in shown("fitting", FALLING, view="slope", slope=slope)[1].note


@pytest.mark.parametrize("place", [12.0, 28.0, 60.0])
def test_an_outliers_influence_is_how_far_it_moves_the_fit(place):
    state, screen = shown("outliers", view="leverage", lever_x=place)
    x, y = state.points.x, state.points.y
    both = np.append(x, place), np.append(y, state.lever_y)
    before, after = median_line(x, y)[0], median_line(*both)[0]
    moved = [np.polyfit(*both, 1)[0] - np.polyfit(x, y, 1)[0], after - before]
    said = [value(readouts(screen)[f"Outlier moves {name}'s by"]) for name in ("MSE", "MAE")]
    assert said == pytest.approx(moved, rel=5e-3, abs=1e-9)
    assert ("as it was" in screen.note) == (after == pytest.approx(before))
    assert ("runs through" in screen.note) == (place == 60)


def test_an_outlier_that_only_breaks_a_tie_has_no_influence():
    _, screen = shown("outliers", FALLING, view="constant")
    assert readouts(screen)["Outlier moves MAE's by"] == "0"


def test_three_held_out_points_give_no_verdict():
    for degree in range(6):
        note = shown("regularisation", load_builtin("anscombe-3"), degree=degree)[1].note
        assert note.startswith("Only 3 held out")


def test_a_task_is_done_only_when_its_sentence_is_true():
    def reached(tab, step_id, **changes):
        lesson = lesson_named(tab)
        step = next(step for step in lesson.guide.steps if step.id == step_id)
        state = lesson.play(lesson.start, step.scene).edited(changes)
        return getattr(lesson.evaluate(state), step.goal)

    assert reached("distance", "same-distance", purple=(3.4, 2.2))
    assert not reached("distance", "same-distance", purple=(3.2, 2.8))  # 1.44 against 1.41
    for text, done in (("(e-2)**2", False), ("(e-9)**2", False), ("max(e, -20*e)", True)):
        assert reached("designer", "stay-above", typed=text, last_good=text) == done
    for guess, gone in (((0.06, 0.16, 0.78), False), ((0.05, 0.15, 0.8), True)):
        assert ("KL is gone" in shown("cross_entropy", view="soft", guess=guess)[1].note) == gone


def test_only_solving_a_task_earns_its_tick(window):
    page = open_page(window, "fitting")
    guide = page.guide
    guide.next.click()
    guide.show_me.click()
    page.tween.setCurrentTime(page.tween.duration())
    assert "✓" not in guide.caption.text() + guide.after.text()
    page.reset()
    x, y = page.state.points.x, page.state.points.y
    page.controls.cells["slope"].slide_to(float(x @ y / (x @ x)))
    assert "✓" in guide.caption.text()


def test_small_words():
    assert "through the origin" in shown("fitting", press="best", count=2)[1].note
    assert shown("likelihood", noise_model="laplace")[1].knobs[2].control.label == "Scale σ"
    assert list(problems(1)[5].table) == ["t", "s"]
    assert "residual, y − ŷ" in glossary()["error"].text
    assert formula.typeset(r"\theta") == formula.typeset(r"\mathrm{θ}")


def test_svr_has_the_objective_that_its_note_claims():
    from sklearn.svm import SVR

    from lossapp.compute import fit

    (equivalent,) = about(CATALOGUE["epsilon-insensitive"]).equivalents
    x, y = FALLING.x, FALLING.y + 50
    theirs = SVR(kernel="linear", C=0.1, epsilon=0.1, tol=1e-9).fit(x[:, None], y)
    ours = fit(x, y, "epsilon-insensitive", delta=0.1, ridge=1 / (2 * 0.1 * len(x)))
    assert equivalent.name == 'SVR(kernel="linear")'
    assert ours.coefficients[1] == pytest.approx(theirs.coef_[0, 0], abs=1e-5)
    assert "soft targets" in about(CATALOGUE["categorical-cross-entropy"]).equivalents[0].difference
    assert 'reduction="mean"' in about(CATALOGUE["focal"]).equivalents[0].difference
