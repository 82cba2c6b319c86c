"""The NumPy cells: the cost and its gradient by hand, and a training loop."""

from collections.abc import Iterator

from lossapp.compute.losses import RegressionLoss
from lossapp.files.notebook import training
from lossapp.files.notebook.cells import Cell, code, report, say, text
from lossapp.files.notebook.training import penalty_of
from lossapp.framework.lab import Lab, Run, Task
from lossapp.framework.loss_text import about, numpy_source, symbols
from lossapp.framework.source import array, literal

TAG = "numpy"

DESCENT = """\
for step in range(200):
    w = w - 0.1 * axes @ (axes.T @ gradient(w))"""

ADAM = """\
rate, mean, square = {rate}, 0, 0
for step in range({steps}):
    slope = axes.T @ gradient(w)
    mean = 0.9 * mean + 0.1 * slope
    square = 0.9 * square + 0.1 * slope**2
    w = w - rate * axes @ (mean / (np.sqrt(square) + 1e-100))
    rate *= {fade}"""

# Beck and Teboulle's FISTA (2009), with O'Donoghue and Candès's restart (2015).
PROXIMAL = """\
curvature, pull = 2 * X.T @ X / len(y), 2 * X.T @ y / len(y)  # of the MSE
size = np.sqrt(np.diag(curvature)) + 1e-100
rate = 1 / np.linalg.norm(curvature / np.outer(size, size), 2) / size**2  # one for each weight
shrink = rate * strength
shrink[0] = 0  # the intercept is free
ahead, streak = w, 0
for step in range(3000):
    new = ahead - rate * (curvature @ ahead - pull)  # down the MSE
    new = np.sign(new) * np.maximum(np.abs(new) - shrink, 0)  # towards 0, and no further
    streak = 0 if (ahead - new) / rate @ (new - w) > 0 else streak + 1  # overshot?
    w, ahead = new, new + streak / (streak + 3) * (new - w)  # momentum"""

REWEIGHTED = """\
penalised = np.sqrt(len(y) * strength / 2) * np.eye(X.shape[1])[1:]
target = np.append(y, np.zeros(len(penalised)))
size = np.full(X.shape[1], np.sqrt(y.std() or 1))
for step in range(2000):
    w = size * np.linalg.lstsq(np.vstack([X * size, penalised]), target, rcond=None)[0]
    size[1:] = np.sqrt(np.abs(w[1:]))"""


def cells(lab: Lab, task: Task) -> Iterator[Cell]:
    yield text(*_about_the_cost(task))
    yield code(TAG, training.settings(task), *_functions(task), _on_screen(task))
    if task.run and task.shown:
        yield text(say("replay"))
        ending = [report("on_screen", "cost(w)", task.shown.cost), 'print("w =", w)']
        yield code(TAG, _replay(task.run), ending)
    elif task.optimum:
        yield from _training(lab, task)
    else:
        yield text(_why_no_fit(task))


def error_or_score(task: Task) -> str:
    """The line that sets the name in which the loss is written."""
    return "error = X @ w - y" if isinstance(task.loss, RegressionLoss) else "score = X @ w"


def _about_the_cost(task: Task) -> Iterator[str]:
    words = about(task.loss)
    yield words.use
    if words.formula:
        yield f"$$\\ell = {words.formula}$$"
    yield symbols(task.loss)
    yield say(f"cost_{penalty_of(task) or ('root' if task.loss.root_of_mean else 'mean')}")


def _functions(task: Task) -> Iterator[str]:
    value, derivative = numpy_source(task.loss)
    mean, gradient = "np.mean(losses)", "X.T @ pull / len(y)"
    if task.loss.root_of_mean:
        mean, gradient = f"np.sqrt({mean})", f"{gradient} / (2 * cost(w, X, y) or 1)"
    gradient = {
        "ridge": f"{gradient} + strength * np.append(0, 2 * w[1:])",
        "svm": "np.append(0, 2 * w[1:]) + C * X.T @ pull",
    }.get(penalty_of(task), gradient)
    yield (
        f"def cost(w, X=X, y=y):\n    {error_or_score(task)}\n    losses = {value}\n"
        f"    return {training.with_penalty(task, mean)}\n"
    )
    if penalty_of(task) != "lasso":  # its loop treats the two terms apart
        yield (
            f"def gradient(w, X=X, y=y):\n    {error_or_score(task)}\n"
            f"    pull = {derivative}  # each loss's derivative\n    return {gradient}\n"
        )


def _on_screen(task: Task) -> Iterator[str]:
    if task.shown and not task.run:
        yield array("w", task.shown.weights)
        yield report("on_screen", "cost(w)", task.shown.cost)
    if task.likelihood:
        noise, nll = task.likelihood
        yield f"error, spread = X @ w - y, {literal(noise.spread)}"
        yield report("nll", f"np.sum({noise.numpy_source()[0]})", nll)


def _why_no_fit(task: Task) -> str:
    if task.best is None:
        return say(task.loss.unfittable)
    return task.best.note or say("no_minimum")


def _replay(run: Run) -> Iterator[str]:
    method = run.optimiser.method
    yield array("w", run.start)
    yield training.batches(run)
    yield {"momentum": "velocity = 0", "adam": "mean, square = 0, 0"}.get(method, "")
    yield f"for step in range({run.step}):"
    yield f"    rate = {training.rate_of(run)}"
    yield from {
        "plain": ["    w = w - rate * gradient(w)"],
        "mini-batch": [
            "    rows = batches[step % len(batches)]",
            "    w = w - rate * gradient(w, X[rows], y[rows])",
        ],
        "momentum": [
            f"    velocity = {literal(run.optimiser.momentum)} * velocity + gradient(w)",
            "    w = w - rate * velocity",
        ],
        "adam": [
            "    mean = 0.9 * mean + 0.1 * gradient(w)",
            "    square = 0.999 * square + 0.001 * gradient(w) ** 2",
            "    size = np.sqrt(square / (1 - 0.999 ** (step + 1)))  # both averages began at 0",
            "    w = w - rate * mean / (1 - 0.9 ** (step + 1)) / (size + 1e-8)",
        ],
    }[method]


def _training(lab: Lab, task: Task) -> Iterator[Cell]:
    assert task.best
    start, axes = training.start_of(lab, task), [*training.axes(lab, task)]
    first = array("w", start.weights)
    if penalty_of(task) == "lasso" and training.is_ill_conditioned(lab):
        how, axes, first, loop = "train_reweighted", [], "", REWEIGHTED
    elif penalty_of(task) == "lasso":
        how, axes, loop = "train_lasso", [], PROXIMAL
    elif training.is_least_squares(task):
        how, loop = "train_plain", DESCENT
    else:
        how, loop = "train_adam", ADAM.format(rate=start.rate, steps=start.steps, fade=start.fade)
    status = {"no-finite-optimum": "limit", "not-unique": "tied"}.get(task.best.status)
    yield text(say(how), *(say(note) for note in (start.note, status) if note))
    ending = [
        report("limit_label" if task.best.is_limit else "best", "cost(w)", task.best.cost),
        *training.checks(task, "np.mean((X @ w - y) ** 2)", "np.mean((X_held @ w - y_held) ** 2)"),
        'print("w =", w)',
    ]
    yield code(TAG, axes, [first, loop], ending)
