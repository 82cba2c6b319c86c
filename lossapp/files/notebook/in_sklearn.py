"""The scikit-learn cells: its estimator and its metric for a cost, where it has them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from lossapp.files.notebook import training
from lossapp.files.notebook.cells import Cell, code, report, say, text
from lossapp.files.notebook.training import is_softmax, penalty_of
from lossapp.framework.lab import Lab, Scored, Task
from lossapp.framework.loss_text import numpy_source
from lossapp.framework.source import array

TAG = "scikit-learn"
SATURATED = 20  # beyond this loss, a probability has too few digits left for log_loss

SIGMOID = "np.exp(-np.logaddexp(0, -score))"
SOFTMAX = "np.exp(score - np.logaddexp.reduce(score, axis=1, keepdims=True))"
METRICS = {
    "mae": "mean_absolute_error(y, prediction)",
    "mse": "mean_squared_error(y, prediction)",
    "rmse": "root_mean_squared_error(y, prediction)",
    "quantile": "mean_pinball_loss(y, prediction, alpha={tau})",
    "zero-one": "zero_one_loss(y, np.where(score == 0, 1 - y, score > 0))",
    "cross-entropy": f"log_loss(y, {SIGMOID}, labels=[0, 1])",
    "hinge": "hinge_loss(y, score)",
    "brier": f"brier_score_loss(y, {SIGMOID})",
    "categorical-cross-entropy": f"log_loss(labels, {SOFTMAX})",
}


class Estimator(Struct, frozen=True):
    module: str
    name: str
    arguments: str
    note: str  # on its conventions


def _linear(name: str, arguments: str, note: str) -> Estimator:
    return Estimator("linear_model", name, arguments, note)


def _sgd(loss: str) -> Estimator:
    arguments = (
        f'\n    loss="{loss}", epsilon={{delta}} / size, penalty=None, learning_rate="adaptive",'
        "\n    tol=1e-9, n_iter_no_change=50, max_iter=100_000, random_state=0"
    )
    return _linear("SGDRegressor", arguments, "sklearn_sgd")


LEAST_SQUARES = _linear("LinearRegression", "", "sklearn_least_squares")
LOGISTIC = _linear("LogisticRegression", "C=np.inf, tol=1e-10, max_iter=10_000", "sklearn_logistic")
SVC = 'kernel="linear", C={}, tol=1e-5, max_iter=10**8'
ESTIMATORS = {  # by the penalty, or else by the loss
    "ridge": _linear("Ridge", 'alpha=len(y) * strength, solver="svd"', "sklearn_ridge"),
    "lasso": _linear(
        "Lasso", "alpha=strength / 2, precompute=True, tol=1e-12, max_iter=10**7", "sklearn_lasso"
    ),
    "svm": Estimator("svm", "SVC", SVC.format("C / 2"), "sklearn_svm"),
    "mse": LEAST_SQUARES,
    "rmse": LEAST_SQUARES,
    "mae": _linear("QuantileRegressor", "quantile=0.5, alpha=0", "sklearn_quantile"),
    "quantile": _linear("QuantileRegressor", "quantile={tau}, alpha=0", "sklearn_quantile"),
    "huber": _sgd("huber"),
    "epsilon-insensitive": _sgd("epsilon_insensitive"),
    "cross-entropy": LOGISTIC,
    "categorical-cross-entropy": LOGISTIC,
    "hinge": Estimator("svm", "SVC", SVC.format("1e5 / len(y)"), "sklearn_no_penalty"),
    "squared-hinge": Estimator(
        "svm", "LinearSVC", "C=1e8, dual=False, tol=1e-10", "sklearn_no_penalty"
    ),
}
# A high power of x is all but a sum of the lower ones, and LinearRegression may leave it out.
POLYNOMIAL = _linear("Ridge", 'alpha=0, solver="svd"', "sklearn_polynomial")
LARS = _linear("LassoLars", "alpha=1, max_iter=10_000", "sklearn_lars")


def cells(lab: Lab, task: Task) -> Iterator[Cell]:
    estimator, metric = _estimator(lab, task), _metric(lab, task)
    if _has_one_class(lab):
        yield text(say("sklearn_one_class"))
        return
    if not (estimator or metric):
        yield text(say("sklearn_lacks" if task.optimum or not task.best else "sklearn_no_fit"))
        return
    notes = [say(estimator.note if estimator else "sklearn_only_scores")]
    if not metric:
        notes.append(say("sklearn_clips" if _saturated(lab, task) else "sklearn_no_metric"))
    if estimator and task.best and task.best.is_limit:
        notes.append(say("sklearn_limit"))
    yield text(" ".join(notes))

    imports = [f"from sklearn.metrics import {metric.partition('(')[0]}"] if metric else []
    blocks = [_cost(lab, task, metric), _scored("on_screen", task.shown)]
    if estimator:
        imports.append(f"from sklearn.{estimator.module} import {estimator.name}")
        if not task.penalty:
            imports.append("from sklearn.pipeline import make_pipeline")
            imports.append(f"from sklearn.preprocessing import {_scaler(lab)}")
        blocks.append(_fit(lab, task, estimator))
    else:
        blocks.append(_scored("apps_best", task.optimum))
    yield code(TAG, sorted(imports), training.settings(task), *blocks)
    if estimator and "cross-validated" in task.checks:
        yield from _cross_validation(task, estimator)


def _estimator(lab: Lab, task: Task) -> Estimator | None:
    if task.optimum is None:
        return None
    found = ESTIMATORS.get(penalty_of(task) or task.loss.name)
    if penalty_of(task) == "lasso" and lab.model.degree > 1:
        return LARS
    return POLYNOMIAL if found is LEAST_SQUARES and lab.model.degree > 1 else found


def _metric(lab: Lab, task: Task) -> str:
    if _saturated(lab, task) or not (task.shown or task.optimum):
        return ""
    return METRICS.get(task.loss.name, "").format(**asdict(task.loss))


def _has_one_class(lab: Lab) -> bool:
    return bool(lab.examples.classes) and lab.examples.y.min() == lab.examples.y.max()


def _saturated(lab: Lab, task: Task) -> bool:
    if not (task.shown and METRICS.get(task.loss.name, "").startswith("log_loss")):
        return False
    design, y = training.training_rows(lab)
    score = design @ task.shown.weights
    if is_softmax(task):
        return bool((score.max(axis=1) - score[range(len(y)), y.astype(int)]).max() > SATURATED)
    return bool(((1 - 2 * y) * score).max() > SATURATED)


def _cost(lab: Lab, task: Task, metric: str) -> Iterator[str]:
    output = "score" if lab.examples.classes else "prediction"
    yield f"def cost_of({output}{', w' if task.penalty else ''}):"
    if not (metric or lab.examples.classes):
        yield "    error = prediction - y"
    mean = metric or f"np.mean({numpy_source(task.loss)[0]})"
    yield f"    return {training.with_penalty(task, mean, 'w')}\n"


def _scored(note: str, scored: Scored | None) -> Iterator[str]:
    if scored:
        yield array("w", scored.weights)
        yield report(note, "cost_of(X @ w)", scored.cost)


def _has_features(lab: Lab) -> bool:
    """Beside an intercept. Otherwise X is one column, which an estimator is given as it is."""
    return lab.model.intercept and bool(lab.model.centre) and lab.model.degree > 0


def _scaler(lab: Lab) -> str:
    return "StandardScaler" if _has_features(lab) else "MaxAbsScaler"


def _fit(lab: Lab, task: Task, estimator: Estimator) -> Iterator[str]:
    assert task.best
    columns = "[:, 1:]" if _has_features(lab) else ""
    arguments = [estimator.arguments.format(**asdict(task.loss))]
    if not columns:
        arguments.append("fit_intercept=False")
    made = f"{estimator.name}({', '.join(filter(None, arguments))})"
    target = "labels" if is_softmax(task) else "y"
    output = f"model.{'decision_function' if lab.examples.classes else 'predict'}(features)"
    yield f"features = X{columns}" + "  # the estimator adds the intercept" * bool(columns)
    if estimator.name in ("SGDRegressor", "QuantileRegressor"):
        yield f"level, size = {'np.median(y)' if lab.model.intercept else 0}, y.std() or 1"
        target, output = "(y - level) / size", f"level + size * {output}"
    if is_softmax(task) and len(lab.examples.classes) == 2:  # it gives the second's lead
        output = f"np.outer({output}, [0, 1])"
    if task.penalty:
        yield f"model = {made}"
    else:
        yield f"estimator = {made}"
        yield f"model = make_pipeline({_scaler(lab)}(), estimator)"
    if estimator is LARS:
        yield "alpha = strength / 2"
        yield "model.fit(features, y / alpha)"
        yield "model.coef_, model.intercept_ = alpha * model.coef_, alpha * model.intercept_"
    else:
        yield f"model.fit(features, {target})"
    cost = f"cost_of({output}{', model.coef_' if task.penalty else ''})"
    yield report("limit_label" if task.best.is_limit else "best", cost, task.best.cost)
    yield from training.checks(
        task,
        f"mean_squared_error(y, {output})",
        f"mean_squared_error(y_held, model.predict(X_held{columns}))",
    )
    if task.penalty:
        yield 'print("w =", model.intercept_, model.coef_)'


def _cross_validation(task: Task, estimator: Estimator) -> Iterator[Cell]:
    imports = [
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
    ]
    loop = [
        "prediction = np.empty(len(y))",
        "for each in np.unique(fold):",
        "    rest = fold != each",
        f"    estimator = {estimator.name}({estimator.arguments.replace('len(y)', 'rest.sum()')})",
        "    again = make_pipeline(StandardScaler(), estimator).fit(x[rest], y[rest])",
        "    prediction[~rest] = again.predict(x[~rest])",
    ]
    mse = task.checks["cross-validated"]
    yield text(say("cross_validation"))
    yield code(
        TAG, imports, loop, report("cross_validated_mse", "mean_squared_error(y, prediction)", mse)
    )
