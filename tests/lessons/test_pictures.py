"""Each view's marks agree with its numbers. Everything here is measured from the Screen alone."""

import numpy as np
import pytest

from driving import VIEWS, lesson_named, readouts
from lossapp.compute.dataset import Dataset
from lossapp.framework.marks import Area, Boxes, Curve, Handle, Label, Points, Segments, Shading
from lossapp.framework.numbers import SUPERSCRIPT, number

RANDOM = np.random.RandomState(5)
X = RANDOM.uniform(140, 190, 30).round(1)
Y = (120 - 0.45 * X + RANDOM.normal(0, 4, 30)).round(1)
LEAN = (X - 165) / 12 + (Y - 46) / 5 + RANDOM.normal(0, 0.6, 30)
TWO = Dataset.of(X, Y, LEAN > 0, classes=("no", "yes"))
THREE = Dataset.of(X, Y, np.digitize(X + Y, [207, 215]), classes=("a", "b", "c"))

LOSSES = {
    "mse": np.square,
    "mae": np.abs,
    "huber": lambda e: np.where(np.abs(e) <= 1, e * e / 2, np.abs(e) - 0.5),
    "cross-entropy": lambda margin: np.logaddexp(0, -margin),
    "hinge": lambda margin: np.maximum(0, 1 - margin),
}
CHECKS = {}


def checks(tab, view, *settings):
    """Registers a view's check, for its start and for each of these settings."""

    def register(check):
        CHECKS[tab, view] = check, [{}, *settings]
        return check

    return register


def shown(text):
    """Matches any value that a read-out would round to this."""
    text = text.translate({new: old for old, new in SUPERSCRIPT.items()})
    text = text.replace("−", "-").replace("×10", "e").removesuffix(" m")
    return pytest.approx(float(text), rel=6e-3, abs=1e-9)


def close(values, by=1e-6):
    return pytest.approx(np.asarray(values, dtype=float), rel=by, abs=by / 1000)


def marks(plot, kind, **fields):
    found = [mark for mark in plot.marks if isinstance(mark, kind)]
    return [m for m in found if all(getattr(m, key) == value for key, value in fields.items())]


def one(plot, kind, **fields):
    (mark,) = marks(plot, kind, **fields)
    return mark


def spot(plot, name):
    handle = one(plot, Handle, name=name)
    return handle.x, handle.y


def dots(plot):
    """The data as it is drawn: x, y, and which group of points each is in."""
    groups = [mark for mark in marks(plot, Points) if mark.rows is not None]
    x, y, rows = (np.concatenate([getattr(g, key) for g in groups]) for key in ("x", "y", "rows"))
    group = np.repeat(np.arange(len(groups)), [len(g.x) for g in groups])
    return x[np.argsort(rows)], y[np.argsort(rows)], group[np.argsort(rows)]


def line(plot, role="ink", **fields):
    """The slope and the intercept of a straight curve."""
    (curve,) = (mark for mark in marks(plot, Curve, role=role, **fields) if len(mark.x) == 2)
    slope = (curve.y[1] - curve.y[0]) / (curve.x[1] - curve.x[0])
    return slope, curve.y[0] - slope * curve.x[0]


def errors(plot, role="ink", **fields):
    x, y, _ = dots(plot)
    return np.polyval(line(plot, role, **fields), x) - y


def long_curve(plot, role):
    (curve,) = (mark for mark in marks(plot, Curve, role=role) if len(mark.x) > 2)
    return np.asarray(curve.x), np.asarray(curve.y)


def height(plot, role, x):
    across, up = long_curve(plot, role)
    known = np.isfinite(up)
    order = np.argsort(across[known])
    return np.interp(x, across[known][order], up[known][order])


def is_on_curve(plot, role, x, y):
    return y == pytest.approx(height(plot, role, x), abs=0.004 * np.ptp(plot.y.span))


def above(plot, curve):
    """Which points are on one side of a boundary, such that most of the second class is."""
    x, y, group = dots(plot)
    side = (curve.x[1] - curve.x[0]) * (y - curve.y[0]) - (curve.y[1] - curve.y[0]) * (
        x - curve.x[0]
    )
    return side if np.mean((side > 0) == group) >= 0.5 else -side


def wrong_side(plot, curve):
    return (above(plot, curve) > 0) != dots(plot)[2]


def tint(shading, x, y):
    rows, columns, _ = shading.weights.shape
    row = np.interp(y, shading.y_span, (0, rows - 1)).round().astype(int)
    return shading.weights[row, np.interp(x, shading.x_span, (0, columns - 1)).round().astype(int)]


def assert_landscape(plot, role, cost):
    """A contour joins lines of one cost, its number says which, and the tint deepens downhill."""
    (contours,) = marks(plot, Curve, role=role, width=1)
    costs = np.array([cost(*each) for each in zip(contours.x, contours.y, strict=True)])
    pieces = [
        part[1:] for part in np.split(costs, np.flatnonzero(np.isnan(costs))) if len(part) > 2
    ]
    assert len(pieces) > 4 and all(np.ptp(part) < 0.06 * part.mean() for part in pieces)
    for label in marks(plot, Label, optional=True):
        assert cost(label.x, label.y) == pytest.approx(shown(label.text).expected, rel=0.05)
    shading = one(plot, Shading)
    assert (shading.x_span, shading.y_span) == (close(plot.x.span), close(plot.y.span))
    corners = [(x, y) for x in plot.x.span for y in plot.y.span]
    places = sorted([spot(plot, "the minimum"), *corners], key=lambda place: cost(*place))
    assert tint(shading, *places[0]) > 0.4 and tint(shading, *places[-1]) == 0


@checks("objectives", "company", {"costs": 15, "income": 85})
def company(screen, said):
    accounts, *pushes = screen.plots
    gap, costs, income = marks(accounts, Boxes)
    assert [costs.y1[0], income.y1[0], gap.y1[0] - gap.y0[0]] == [*map(shown, said.values())]
    for plot, name, slope in zip(pushes, ("costs", "income"), (1, -1), strict=True):
        x, y = spot(plot, name)
        assert (x, y) == (shown(said[name.title()]), shown(said["Loss"]))
        assert line(plot, marks(plot, Handle)[0].role) == close([slope, y - slope * x])
        assert one(plot, Segments).y1[0] <= y, "the arrow points downhill"


@checks("objectives", "fence", {"area": 9.0, "side": 2.0})
def fence(screen, said):
    field, length, slope = screen.plots
    rail = one(field, Curve, width=5)
    assert np.hypot(np.diff(rail.x), np.diff(rail.y)).sum() == shown(said["Fence C"])
    b, a = spot(field, "the corner")
    assert spot(length, "side b") == close([b, 2 * (a + b)])
    assert spot(length, "the minimum") == close([(a * b) ** 0.5, 4 * (a * b) ** 0.5])
    assert is_on_curve(length, "blue", b, 2 * (a + b))
    assert is_on_curve(slope, "vermilion", b, 2 - 2 * a / b)
    assert line(length)[0] == shown(said["Slope dC/db"]) == one(slope, Points).y[0]


@checks("objectives", "learning", {"progress": 40}, {"progress": 100})
def learning(screen, said):
    regression, _, maze, clusters = screen.plots
    sticks, spokes, route = one(regression, Segments), one(clusters, Segments), one(maze, Curve)
    assert np.mean((sticks.y1 - sticks.y0) ** 2) == shown(said["Squared error"])
    assert np.polyval(line(regression), sticks.x1) == close(sticks.y1)
    assert np.mean((spokes.x1 - spokes.x0) ** 2 + (spokes.y1 - spokes.y0) ** 2) == shown(
        said["Spread"]
    )
    assert 20 - (len(route.x) - 1) == shown(said["Total reward"])


@checks(
    "distance", "main", {"measure": "l1"}, {"measure": "l2", "green": (0.5, 2.7)}, {"measure": "lp"}
)
def distance(screen, said):
    plane, sticks, _ = screen.plots
    for (label, text), model in zip(said.items(), ("green", "orange", "purple"), strict=True):
        name = label.split(", ")[1]

        def measure(x, y, name=name):
            x, y = np.subtract(x, 2), np.subtract(y, 2)
            p = 0 if name == "signed sum" else float(name[1:])
            return (np.abs(x) ** p + np.abs(y) ** p) ** (1 / p) if p else x + y

        outline, path = marks(plane, Curve, role=model)
        assert measure(*spot(plane, model)) == shown(text)
        assert all(each == shown(text) for each in measure(outline.x, outline.y))
        assert (path.x[0], path.y[0], path.x[-1], path.y[-1]) == (*spot(plane, model), 2, 2)
        assert one(sticks, Segments, role=model).y1 == close(spot(plane, model))


def assert_errors_are_drawn(plot, role):
    (drawn,) = marks(plot, Boxes, role=role) or marks(plot, Segments, role=role)
    assert drawn.y1 - drawn.y0 == close(errors(plot))
    assert drawn.x0 == close(dots(plot)[0])


@checks("fitting", "slope", {"loss": "mae", "slope": 1.7}, {"data": TWO})
def one_slope(screen, said):
    data, curve = screen.plots
    title, text = next(iter(said.items()))
    name, (x, y, _), slope = title.lower(), dots(data), line(data)[0]

    def cost(slope):
        return LOSSES[name](slope * x - y).mean()

    assert_errors_are_drawn(data, name)
    assert cost(slope) == shown(text) and spot(curve, "the slope") == close([slope, cost(slope)])
    slopes, costs = long_curve(curve, name)
    assert costs == close([*map(cost, slopes)])
    assert spot(curve, "the minimum") == close([slopes[costs.argmin()], costs.min()])
    gradient = (cost(slope + 1e-7) - cost(slope - 1e-7)) / 2e-7
    assert line(curve)[0] == close(gradient, 1e-4) and gradient == shown(said["Tangent's slope"])


@checks("fitting", "example", {"example": 4, "slope": 1.6}, {"data": TWO})
def one_example(screen, said):
    data, loss, derivative = screen.plots
    _, error, value, pull = said.values()
    ring = one(data, Points, hollow=True)
    miss = np.polyval(line(data), ring.x[0]) - ring.y[0]
    assert [miss, miss**2, 2 * miss] == [shown(error), shown(value), shown(pull)]
    for plot, function in ((loss, np.square), (derivative, lambda e: 2 * e)):
        (handle,), others = marks(plot, Handle), one(plot, Points)
        assert (handle.x, handle.y) == close([miss, function(miss)])
        assert (others.x, others.y) == (close(errors(data)), close(function(errors(data))))
        assert long_curve(plot, "mse")[1] == close(function(long_curve(plot, "mse")[0]))


def pivot(landscape):
    return float(landscape.y.label.partition("x = ")[2] or 0)


@checks("fitting", "intercept", {"loss": "mae"}, {"data": TWO})
def with_an_intercept(screen, said):
    data, landscape = screen.plots
    title, text = next(iter(said.items()))
    name, (x, y, _) = title.lower(), dots(data)

    def cost(slope, level):
        return LOSSES[name](slope * (x - pivot(landscape)) + level - y).mean()

    assert_errors_are_drawn(data, name)
    assert LOSSES[name](errors(data)).mean() == shown(text) == cost(*spot(landscape, "the line"))
    assert_landscape(landscape, name, cost)
    best = np.array(spot(landscape, "the minimum"))
    assert all(cost(*best) <= cost(*best + step) for step in RANDOM.normal(0, 0.01, (20, 2)))


@checks("outliers", "height", {"outlier_y": 9.0, "ghosts": True}, {"data": TWO})
@checks("outliers", "leverage", {"lever_x": 28.0, "ghosts": True}, {"data": TWO})
@checks("outliers", "constant", {"ghosts": True}, {"data": TWO})
def outliers(screen, said):
    data, *curves = screen.plots
    outlier, texts = spot(data, "the outlier"), list(said.values())
    for at, (name, curve) in enumerate(zip(("mse", "mae"), curves, strict=True)):
        fit = line(data, name, width=3)
        misses = np.append(errors(data, name, width=3), np.polyval(fit, outlier[0]) - outlier[1])
        which, star = int("level" in next(iter(said))), one(curve, Points)
        assert fit[which] == shown(texts[at])
        assert (star.x[0], star.y[0]) == close([fit[which], LOSSES[name](misses).mean()])
        assert long_curve(curve, name)[1].min() == close(star.y[0])
        if marks(data, Curve, width=7):
            assert fit[which] - line(data, name, width=7)[which] == shown(texts[2 + at])


def test_each_point_pulls_mses_line_towards_itself():
    lesson = lesson_named("outliers")
    data, pulls, *_ = lesson.screen(lesson.start.edited({"pulls": True})).plots
    (x, y, _), outlier = dots(data), spot(data, "the outlier")
    x, y = np.append(np.sort(x), outlier[0]), np.append(y[np.argsort(x)], outlier[1])
    misses = y - np.polyval(line(data, "mse", width=3), x)
    assert one(pulls, Boxes, role="mse").y1 == close(misses / np.abs(misses).sum())


@checks("descent", "run", {"step": 7}, {"data": TWO, "step": 3})
@checks("descent", "valley", {"step": 2, "rate": 0.05})
def descent(screen, said):
    data, progress, landscape = screen.plots
    (label, text), (x, y, _) = next(iter(said.items())), dots(data)

    def cost(slope, level):
        return np.mean((slope * (x - pivot(landscape)) + level - y) ** 2)

    ring, dot = one(landscape, Points, hollow=True), one(progress, Points)
    assert np.mean(errors(data) ** 2) == shown(text) == cost(ring.x[0], ring.y[0])
    assert (dot.x[0], dot.y[0]) == (int(label.split()[-1]), shown(text))
    assert cost(*spot(landscape, "the start")) == close(np.mean(errors(data, "muted") ** 2))
    assert line(progress, "mse") == close([0, cost(*spot(landscape, "the minimum"))])
    path = marks(landscape, Segments, opacity=1)[0]
    assert (path.x0[0], path.y0[0]) == close(spot(landscape, "the start"))
    assert (path.x1[-1], path.y1[-1]) == close([ring.x[0], ring.y[0]])
    assert_landscape(landscape, "mse", cost)


@checks("descent", "costs", {"step": 5})
def two_costs(screen, said):
    data, *lanes = screen.plots
    x, y, _ = dots(data)
    for name, text, landscape, progress in zip(
        ("mse", "mae"), said.values(), lanes[::2], lanes[1::2], strict=True
    ):
        now, ring = LOSSES[name](errors(data, name)).mean(), one(landscape, Points, hollow=True)
        least = LOSSES[name](np.polyval(spot(landscape, "the minimum"), x) - y).mean()
        assert now == shown(text) and (ring.x[0], ring.y[0]) == close(line(data, name))
        assert one(progress, Points).y[0] == close(max(now - least, progress.y.span[0] / 10), 1e-4)


@checks("descent", "methods", {"step": 6})
def methods(screen, said):
    data, _, landscape = screen.plots
    for role, text in zip(("ink", "green"), said.values(), strict=True):
        dot = one(landscape, Points, role=role)
        assert np.mean(errors(data, role) ** 2) == shown(text)
        assert (dot.x[0], dot.y[0]) == close(line(data, role))


def tops(plot):
    return np.array([box.y1[0] for box in marks(plot, Boxes)])


def logarithm(said):
    return np.log2 if "bits" in next(iter(said)) else np.log


@checks("cross_entropy", "fruit", {"truth": 0, "bits": True})
def three_fruit(screen, said):
    truth, prediction, curve = screen.plots
    p, log = tops(prediction) @ tops(truth), logarithm(said)
    assert tops(prediction).sum() == close(1) and -log(p) == shown(next(iter(said.values())))
    assert spot(curve, "the probability") == close([p, -log(p)])
    assert is_on_curve(curve, "cross-entropy", p, -log(p))


@checks("cross_entropy", "binary", {"pet": 0, "p_dog": 0.8, "bits": True})
def cat_or_dog(screen, said):
    (plot,), (loss, squared, _) = screen.plots, said.values()
    (p, y), is_dog = spot(plot, "the probability"), "dog" in screen.note
    assert y == shown(loss) == -logarithm(said)(p if is_dog else 1 - p)
    assert one(plot, Curve, role=f"class-{int(is_dog)}").opacity == 1
    assert is_on_curve(plot, f"class-{int(is_dog)}", p, y)
    assert one(plot, Points).y[0] == shown(squared) == (p - is_dog) ** 2
    assert is_on_curve(plot, "brier", p, (p - is_dog) ** 2)


@checks("cross_entropy", "batch", {"press": "bold"}, {"kind": "fruit", "bits": True})
def batch(screen, said):
    predictions, losses = screen.plots
    p = np.array([box.x1[0] - box.x0[0] for box in marks(predictions, Boxes, opacity=0.5)])
    assert one(losses, Boxes).x1 == close(-logarithm(said)(p))
    assert one(losses, Curve).x[0] == shown(next(iter(said.values()))) == -logarithm(said)(p).mean()
    assert said["Accuracy"] == f"{np.mean([t == '✓' for t in losses.y.ticks.values()]):.0%}"


@checks("cross_entropy", "soft", {"guess": (0.6, 0.1, 0.3), "bits": True})
def soft_targets(screen, said):
    target, prediction, stacks = screen.plots
    y, p, log = tops(target), tops(prediction), logarithm(said)
    assert tops(stacks) == close([-y @ log(y), -y @ log(p), -p @ log(p), -p @ log(y)])
    assert [-y @ log(p), -y @ log(y), y @ log(y / p)] == [*map(shown, said.values())]


def assert_boundary(plot, said):
    """The crosses are on the points on the wrong side, and each side has its class's tint."""
    boundary, (x, y, _) = one(plot, Curve, role="ink"), dots(plot)
    wrong, side = wrong_side(plot, boundary), above(plot, boundary)
    assert wrong.sum() == int(said[f"Mistakes in {len(x)}"])
    assert one(plot, Points, shape="cross").x == close(x[wrong])
    clear = np.abs(side) > 0.1 * np.abs(side).max()
    assert (tint(one(plot, Shading), x, y).argmax(axis=1) == (side > 0))[clear].all()
    for handle in marks(plot, Handle, role="ink"):
        assert np.polyval(line(plot), handle.x) == close(handle.y, 1e-4)


@checks("classifier", "candidates", {"candidate": 2}, {"data": TWO, "loss": "hinge"})
def three_boundaries(screen, said):
    data, bars = screen.plots
    assert_boundary(data, said)
    assert one(bars, Boxes, opacity=0.9).y1[0] == shown(next(iter(said.values())))
    counts = [f"{wrong_side(data, curve).sum()} wrong" for curve in marks(data, Curve)]
    assert counts == [label.text for label in marks(bars, Label, role="ink")]


def assert_margins(data, plot, name):
    """Each point stands on the loss curve, as far along as it is from the boundary."""
    side, group = above(data, one(data, Curve, role="ink")), dots(data)[2]
    margins, losses = (
        np.concatenate([getattr(m, key) for m in marks(plot, Points)]) for key in "xy"
    )
    ratios = margins / np.concatenate([-side[group == 0], side[group == 1]])
    assert ratios == close(np.full(len(side), abs(ratios[0])), 1e-4)
    assert losses == pytest.approx(LOSSES[name](margins), abs=1e-6)
    assert height(plot, name, margins) == pytest.approx(losses, abs=0.01)
    return losses


@checks("classifier", "losses", {"angle": 60.0}, {"data": TWO})
def each_loss(screen, said):
    data, margins = screen.plots
    assert_boundary(data, said)
    losses = assert_margins(data, margins, "cross-entropy")
    assert losses.mean() == shown(said["Cross-entropy cost"])
    x, _, group = dots(data)
    ring = max(marks(data, Points, hollow=True), key=lambda mark: mark.size)
    assert x[np.argsort(group, kind="stable")][losses.argmax()] in ring.x


@checks("classifier", "cost", {"curve_over": "confidence"}, {"data": TWO})
def cost_curve(screen, said):
    data, curve = screen.plots
    assert_boundary(data, said)
    (handle,) = marks(curve, Handle)
    assert handle.y == shown(said["Cross-entropy cost"])
    assert is_on_curve(curve, "cross-entropy", handle.x, handle.y)
    step = np.ptp(curve.x.span) / 50
    rise = np.diff(height(curve, "cross-entropy", [handle.x - step, handle.x + step]))[0]
    assert line(curve)[0] == pytest.approx(rise / (2 * step), rel=0.05)


def assert_progress(cost, accuracy, said):
    assert one(cost, Points).y[0] == one(cost, Curve, role="cross-entropy").y[-1]
    assert one(cost, Points).y[0] == shown(said["Cross-entropy cost"])
    assert f"{one(accuracy, Points).y[0]:.0f}%" == said["Accuracy"]


@checks("classifier", "training", {"step": 4}, {"data": TWO, "step": 60})
def training(screen, said):
    data, *progress = screen.plots
    assert_boundary(data, said)
    assert_progress(*progress, said)


@checks("classifier", "one-feature", {"threshold": 0.8}, {"data": TWO}, {"data": THREE})
def one_feature(screen, said):
    data, each, landscape = screen.plots
    x, y, group = dots(data)

    def losses(slope, level):
        return np.log1p(np.exp((1 - 2 * y) * (slope * (x - pivot(landscape)) + level)))

    def cost(slope, level):
        return losses(slope, level).mean()

    here, p = spot(landscape, "the curve"), height(data, "ink", x)
    assert (y == group).all() and cost(*here) == shown(said["Cross-entropy cost"])
    assert np.where(y, p, 1 - p) == pytest.approx(np.exp(-losses(*here)), abs=0.002)
    assert one(data, Segments, role="cross-entropy").y1 == pytest.approx(p, abs=0.002)
    assert one(each, Segments).y1 == close(losses(*here))
    for role in ("class-0", "class-1"):
        assert is_on_curve(
            each, role, one(each, Points, role=role).x, one(each, Points, role=role).y
        )
    for name in ("the threshold", "the curve's steepness"):
        assert is_on_curve(data, "ink", *spot(data, name))
    wrong = (p > spot(data, "the threshold")[1]) != y
    assert one(data, Points, shape="cross").x == close(x[wrong])
    assert wrong.sum() == int(said[f"Mistakes in {len(x)}"])
    assert line(data, "green") == close(np.polyfit(x, y, 1))
    assert_landscape(landscape, "cross-entropy", cost)
    best = np.array(spot(landscape, "the minimum"))
    assert all(cost(*best) <= cost(*best + step) for step in RANDOM.normal(0, 0.01, (20, 2)))


@checks("classifier", "softmax", {"softmax_step": 50}, {"data": THREE, "softmax_step": 30})
def softmax(screen, said):
    data, *progress = screen.plots
    assert_progress(*progress, said)
    (x, y, group), crosses = dots(data), one(data, Points, shape="cross")
    tints = tint(one(data, Shading), x, y)
    crossed = np.isin(x + 1j * y, crosses.x + 1j * crosses.y)
    assert crossed.sum() == int(said[f"Mistakes in {len(x)}"])
    clear = np.diff(np.sort(tints), axis=1)[:, -1] > 0.04
    assert clear.mean() > 0.5 and ((tints.argmax(axis=1) != group) == crossed)[clear].all()


@checks("regularisation", "degree", {"degree": 4}, {"data": TWO, "degree": 2})
@checks("regularisation", "penalty", {"strength": 0.01, "penalty": "lasso"})
def polynomial(screen, said):
    plots = {plot.name: plot for plot in screen.plots}
    data, both = plots["Data"], plots["Both costs"]
    x, y, held_out = dots(data)
    squares = (height(data, "ink", x) - y) ** 2
    training, validation = squares[held_out == 0].mean(), squares[held_out == 1].mean()
    assert [training, validation] == [shown(said[f"{n} MSE"]) for n in ("Training", "Validation")]
    here, star = marks(both, Handle, role="mse")[0], spot(both, "the lowest")
    assert here.y == close(training, 1e-4) and is_on_curve(both, "mse", here.x, here.y)
    assert all(dot.y[0] == close(validation, 1e-4) for dot in marks(both, Points))
    assert star[1] == close(long_curve(both, "orange")[1].min())
    if "Weights" in plots:
        bars = one(plots["Weights"], Boxes).y1
        assert said["Weights at 0"] == f"{np.sum(bars == 0)} of {len(bars)}"


@checks("regularisation", "many-features", {"many_penalty": "ridge"})
def many_features(screen, said):
    def marks(plot, kind):
        return [mark for mark in plot.marks if isinstance(mark, kind)]

    paths, predictions, costs = screen.plots
    (cloud,), (_, trend) = marks(predictions, Points), marks(predictions, Curve)
    assert np.mean((cloud.y - cloud.x) ** 2) == shown(said["Training MSE"])
    assert np.polyval(np.polyfit(cloud.x, cloud.y, 1), trend.x) == pytest.approx(trend.y)

    (handle,), dots = marks(paths, Handle), marks(paths, Points)
    zeros, count = map(int, said["Weights at 0"].split(" of "))
    assert (len(dots), len(marks(paths, Label))) == (count - zeros, count)
    sizes, ridge = np.abs([dot.y[0] for dot in dots]), screen.note.startswith("Ridge")
    penalty = handle.x * np.sum(sizes**2 if ridge else sizes)
    assert np.mean((cloud.y - cloud.x) ** 2) + penalty == shown(said["Cost"])
    for dot in dots:
        (line,) = (each for each in marks(paths, Curve) if each.role == dot.role)
        (leader,) = (each for each in marks(paths, Segments)[:-1] if each.role == dot.role)
        (name,) = (each for each in marks(paths, Label) if each.role == dot.role)
        assert np.interp(handle.x, line.x, line.y) == pytest.approx(dot.y[0], rel=0.01)
        assert (leader.y0[0], leader.y1[0]) == (name.y, line.y[0])
        assert f"{name.text} {number(dot.y[0])}" in paths.description
    for line, name in zip(marks(costs, Curve), ("Training", "Cross-validated"), strict=True):
        assert np.interp(handle.x, line.x, line.y) == shown(said[f"{name} MSE"])


@checks("regularisation", "svm", {"svm_c": 2.0}, {"data": TWO, "svm_c": 10.0})
def svm(screen, said):
    data, objective, margins = screen.plots
    slacks = assert_margins(data, margins, "hinge")
    (c,) = (knob.value for knob in screen.knobs)
    penalty = (2 / float(said["Margin width"])) ** 2
    share = c * np.sum(slacks) / (c * np.sum(slacks) + penalty)
    assert one(objective, Boxes, role="hinge").x1 == close([share], 0.02)
    slope, level = np.polyfit(one(data, Curve, role="ink").x, one(data, Curve, role="ink").y, 1)
    minus, plus = (mark.y - slope * mark.x for mark in marks(data, Label, role="wine"))
    classes = [each for each in marks(data, Points) if each.rows is not None]
    first, second = (np.mean(each.y - slope * each.x) for each in classes)
    assert (plus - minus) * (second - first) > 0 and (plus + minus) / 2 == close(level)
    (slope, low), (_, high) = (np.polyfit(m.x, m.y, 1) for m in marks(data, Curve, dash="dashed"))
    assert abs(high - low) / np.hypot(1, slope) == shown(said["Margin width"])
    assert len(one(data, Points, hollow=True).x) == int(said["Support vectors"])
    for sticks in marks(data, Segments):
        assert len(sticks.x0) == np.count_nonzero(slacks)
        ends = sticks.y1 - slope * sticks.x1
        assert np.minimum(abs(ends - low), abs(ends - high)).max(initial=0) < 1e-6


def assert_hills(rising, falling, letter, surprise):
    """The two plots are one function, L and −ln L."""
    (at, share), (best, least) = spot(rising, letter), spot(falling, "the minimum")
    here = spot(falling, letter)[1]
    assert spot(rising, "the maximum") == (best, 1) and is_on_curve(rising, "green", at, share)
    assert share == close(np.exp(surprise * (least / here - 1)), 1e-4)
    (curve,) = marks(falling, Curve)
    assert is_on_curve(falling, curve.role, at, here) and min(curve.y) == close(least)


@checks("likelihood", "line", {"slope": 1.1, "spread": 3.0})
def noisy_line(screen, said):
    data, rising, falling = screen.plots
    spread = next(knob.value for knob in screen.knobs if knob.id == "spread")
    densities = np.exp(-((errors(data) / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi))
    bars = one(data, Segments, width=5)
    assert (bars.x0 - bars.x1) / (bars.x0 - bars.x1).max() == close(densities / densities.max())
    peak = max(np.ptp(bell.x) for bell in marks(data, Area))
    assert (bars.x0 - bars.x1) / peak == close(densities * spread * np.sqrt(2 * np.pi))
    assert densities.prod() == shown(said["Likelihood L"])
    assert spot(falling, "θ") == close([line(data)[0], -np.log(densities).sum()])
    assert_hills(rising, falling, "θ", -np.log(densities).sum())


@checks("likelihood", "coin", {"p": 0.2, "tosses": 14})
def coin(screen, said):
    tosses, rising, falling = screen.plots
    chances = np.concatenate([box.y1 for box in marks(tosses, Boxes)])
    assert chances.prod() == shown(said["Likelihood L"])
    assert spot(falling, "p")[1] == shown(said["Cross-entropy"]) == -np.log(chances).mean()
    assert_hills(rising, falling, "p", -np.log(chances).sum())


@checks("likelihood", "projection", {"angle": 20.0}, {"data": TWO})
def projection(screen, said):
    data, histograms, curve = screen.plots
    middle, half = ([f(axis.span) for axis in (data.x, data.y)] for f in (np.mean, np.ptp))
    half = np.divide(half, 2)
    axis = (np.array(spot(data, "the axis")) - middle) / half
    landed = []
    for drops in marks(data, Segments):
        start, end = (
            (np.column_stack(xy) - middle) / half
            for xy in ((drops.x0, drops.y0), (drops.x1, drops.y1))
        )
        assert np.abs((end - start) @ axis).max() < 1e-9, "each drops at a right angle"
        landed.append(end @ axis / np.hypot(*axis))
    first, second = landed
    separation = (first.mean() - second.mean()) ** 2 / (first.var() + second.var())
    assert [mark.x[0] for mark in marks(histograms, Curve, width=2)] == close(
        [first.mean(), second.mean()]
    )
    assert [box.y1.sum() for box in marks(histograms, Boxes)] == close([-1, 1])
    assert spot(curve, "the angle")[1] == shown(said["Separation J"]) == separation
    assert is_on_curve(curve, "green", *spot(curve, "the angle"))
    assert spot(curve, "the maximum")[1] == close(long_curve(curve, "green")[1].max())


def assert_loss_curves(loss, derivative, role, function):
    x, y = long_curve(loss, role)
    assert y[np.isfinite(y)] == close(function(x[np.isfinite(y)]))
    x = np.array([-2.2, -0.6, 0.3, 1.7])
    slopes = (function(x + 1e-6) - function(x - 1e-6)) / 2e-6
    assert height(derivative, role, x) == pytest.approx(slopes, abs=0.01)


@checks("designer", "regression", {"count": 30})
def regression_losses(screen, said):
    data, *curves = screen.plots
    for name, title in (("mse", "MSE"), ("huber", "Huber")):
        assert line(data, name)[0] == shown(said[f"Slope, {title}"])
        assert_loss_curves(*curves, name, LOSSES[name])
    assert LOSSES["huber"](errors(data, "huber")).mean() == shown(said["Cost, Huber"])


@checks("designer", "classification", {"data": TWO})
def classification_losses(screen, said):
    data, *curves = screen.plots
    for name in ("cross-entropy", "hinge"):
        mistakes = wrong_side(data, one(data, Curve, role=name)).sum()
        assert mistakes == int(said[f"Mistakes, {name.capitalize()}"])
        assert_loss_curves(*curves, name, LOSSES[name])


@checks("designer", "typed", {"data": TWO})
def your_own(screen, said):
    data, loss, derivative, curve = screen.plots
    misses = errors(data, "typed-loss")
    assert spot(curve, "the minimum") == (shown(said["Slope θ"]), shown(said["Cost"]))
    assert line(data, "typed-loss")[0] == shown(said["Slope θ"])
    assert (
        np.mean(np.abs(misses) ** 1.5)
        == shown(said["Cost"])
        == min(long_curve(curve, "typed-loss")[1])
    )
    assert said["Points below"] == f"{np.sum(misses > 0)} of {len(misses)}"
    assert_loss_curves(loss, derivative, "typed-loss", lambda e: np.abs(e) ** 1.5)


@checks("designer", "catalogue", {"entry": "mae"}, {"entry": "hinge"})
def catalogue(screen, said):
    name = screen.readouts[0].role
    assert_loss_curves(*screen.plots[:2], name, LOSSES[name])


def test_every_view_has_its_check():
    assert set(CHECKS) == {(lesson.id, view) for lesson, view in VIEWS}


@pytest.mark.parametrize(
    ("tab", "view", "case"),
    [(*key, case) for key, (_, settings) in CHECKS.items() for case in range(len(settings))],
)
def test_the_marks_agree_with_the_numbers(tab, view, case):
    (check, settings), lesson = CHECKS[tab, view], lesson_named(tab)
    move = dict(settings[case])
    state = lesson.start.adopt(move.pop("data")) if "data" in move else lesson.start
    screen = lesson.screen(lesson.play(state, {"view": view, **move}))
    check(screen, readouts(screen))
