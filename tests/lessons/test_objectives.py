from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.sparse.csgraph import shortest_path
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from driving import drag_on_plot, lesson_named, open_page, readouts
from lossapp.framework.covers import veiled
from lossapp.framework.marks import Label, Segments
from lossapp.lessons.objectives import tasks
from steps import play, questions

LESSON = lesson_named("objectives")
say = LESSON.guide.say


def at(**changes):
    return LESSON.start.edited(changes)


def fence(**changes):
    return LESSON.evaluate(at(view="fence", **changes))


@pytest.mark.parametrize(
    ("costs", "income", "loss", "note"),
    [
        (70, 40, "30", "losing"),
        (50, 50, "0", "even"),
        (20, 50, "−30", "profit"),
        (0, 100, "−100", "limits"),
    ],
)
def test_the_companys_loss(costs, income, loss, note):
    screen = LESSON.screen(at(costs=costs, income=income))
    assert readouts(screen)["Loss"] == loss
    assert screen.note == say(note, size=30)


def test_the_arrows_point_to_lower_costs_and_higher_income():
    for plot, way in zip(LESSON.screen(at()).plots[1:], (-1, 1), strict=True):
        (arrow,) = (mark for mark in plot.marks if isinstance(mark, Segments))
        assert arrow.x1[0] - arrow.x0[0] == 20 * way
        assert arrow.y1[0] - arrow.y0[0] == -20


def test_the_best_field_of_four_square_metres():
    state = LESSON.play(at(view="fence"), {"press": "best"})
    best = LESSON.evaluate(state)
    assert (best.a, best.b, best.length, best.slope) == (2, 2, 8, 0)
    assert readouts(LESSON.screen(state)) == {"Fence C": "8.00 m", "Slope dC/db": "0"}


@pytest.mark.parametrize("area", [1.0, 2.0, 7.3, 16.0])
def test_the_slope_and_the_minimum_for_any_area(area):
    found = minimize_scalar(lambda b: 2 * area / b + 2 * b, bounds=(0.1, 9))
    state = LESSON.play(at(view="fence", area=area), {"press": "best"})
    best = LESSON.evaluate(state)
    assert (best.a, best.b, best.length) == pytest.approx((found.x, found.x, found.fun), 1e-4)
    assert "square" in LESSON.screen(state).note
    for b in (0.7 * found.x, 1.5 * found.x):
        rise = fence(area=area, side=b + 1e-6).length - fence(area=area, side=b - 1e-6).length
        assert fence(area=area, side=b).slope == pytest.approx(rise / 2e-6)
        assert (rise < 0) == (b < found.x)
        assert "can be shorter" in LESSON.screen(state.edited({"side": b})).note


def test_a_larger_area_keeps_the_field_in_the_picture():
    narrow = fence(side=0.5, area=16.0)
    assert (narrow.a, narrow.b) == (8, 2)


def test_dragging_the_corner(window):
    page = open_page(window, "objectives", "fence")
    drag_on_plot(page.figure.canvases[0], (5, 0.8), (2, 2))
    assert page.result.near_shortest


def test_each_learner_ends_at_its_optimum():
    best = tasks.tasks_at(1)
    _, (squares,), *_ = np.polyfit(tasks.X, tasks.Y, 1, full=True)
    assert best.mse == pytest.approx(squares / len(tasks.X))
    model = LogisticRegression(C=1e12, tol=1e-10).fit(tasks.SPOTS, tasks.LABELS)
    assert best.cross_entropy == pytest.approx(
        log_loss(tasks.LABELS, model.predict_proba(tasks.SPOTS))
    )
    inertia = KMeans(3, n_init=20, random_state=0).fit(tasks.CLOUD).inertia_
    assert best.spread == pytest.approx(inertia / len(tasks.CLOUD))

    cells = [cell for cell in np.ndindex(tasks.MAZE) if cell not in tasks.WALLS]
    adjacent = np.abs(np.array(cells)[:, None] - cells).sum(axis=2) == 1
    moves = shortest_path(adjacent)[cells.index(tasks.ENTRANCE), cells.index(tasks.GOAL)]
    assert best.reward == 20 - moves


def test_all_four_improve_all_the_way_and_no_route_crosses_a_wall():
    stages = [tasks.tasks_at(progress / 100) for progress in range(101)]
    for before, after in pairwise(stages):
        assert after.mse < before.mse
        assert after.cross_entropy < before.cross_entropy
        assert after.spread < before.spread
        assert after.reward >= before.reward
        visited = [tuple(cell) for cell in before.route]
        assert visited[-1] == tasks.GOAL
        assert set(visited) <= set(np.ndindex(tasks.MAZE)) - set(tasks.WALLS)


def test_every_question_is_confirmed_below():
    assert questions("objectives") == ["below-zero", "which-way", "four-times", "maximised"]


@pytest.mark.parametrize(
    ("step_id", "clue"), [("below-zero", "better"), ("which-way", "minimum"), ("maximised", "most")]
)
def test_an_open_question_does_not_show_its_answer(step_id, clue):
    def shows_clue(screen):
        labels = [m.text for plot in screen.plots for m in plot.marks if isinstance(m, Label)]
        return clue in " ".join(labels + [plot.title for plot in screen.plots])

    step = next(step for step in LESSON.guide.steps if step.id == step_id)
    scene, _, revealed, *_ = play("objectives", step_id)
    assert not shows_clue(veiled(LESSON.screen(scene), step.veil))
    assert shows_clue(LESSON.screen(revealed))


def test_a_loss_can_go_below_zero():
    _, before, _, after, stated = play("objectives", "below-zero")
    assert (before.loss, after.loss, stated) == (0, -30, "Yes, it can go below 0")


def test_a_negative_slope_asks_for_a_longer_side():
    _, before, _, after, stated = play("objectives", "which-way")
    assert (before.b, before.length, before.slope) == (1, 10, -6)
    assert (after.b - before.b, before.a - after.a) == pytest.approx((0.5, 1.33), abs=0.005)
    assert after.length < before.length
    assert stated == "A longer b"


def test_the_task_starts_unsolved_and_ends_at_the_square():
    _, before, _, after, _ = play("objectives", "shortest")
    assert (before.near_shortest, after.near_shortest, after.length) == (False, True, 8)


def test_four_times_the_area_needs_twice_the_fence():
    _, before, _, after, stated = play("objectives", "four-times")
    assert (before.length, after.b) == (8, 4)
    assert stated == f"{after.length:g}\u00a0m"
    assert fence(area=16.0, side=2.0).length == 20


def test_only_the_reward_goes_up():
    _, before, _, after, stated = play("objectives", "maximised")
    scores = ("mse", "cross_entropy", "reward", "spread")
    risen = [name for name in scores if getattr(after, name) > getattr(before, name)]
    assert (risen, stated) == (["reward"], "Reinforcement learning")

    def right(now):
        return np.sum((now.boundary[0] + tasks.SPOTS @ now.boundary[1:] > 0) == tasks.LABELS)

    assert right(after) > right(before)
