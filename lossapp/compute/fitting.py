"""The best fit of a line, a polynomial or a boundary, under any loss of the catalogue."""

from math import isfinite

import numpy as np
from numpy.typing import ArrayLike

from lossapp.compute.arrays import Array
from lossapp.compute.losses import ClassificationLoss, Loss, RegressionLoss
from lossapp.compute.solvers import inputs
from lossapp.compute.solvers.certify import OUT_OF_REACH
from lossapp.compute.solvers.classification import two_classes
from lossapp.compute.solvers.features import Features, middle
from lossapp.compute.solvers.polynomials import check_separation, check_two_classes
from lossapp.compute.solvers.problem import FitError, Penalty, Solution
from lossapp.compute.solvers.regression import regress
from lossapp.compute.solvers.result import Fit, Polynomial, Status
from lossapp.compute.solvers.softmax import many_classes
from lossapp.i18n import _

OUT_OF_RANGE = _("The numbers are too large or too small to fit. Try other units.")


def fit(
    x: ArrayLike,
    y: ArrayLike,
    loss: str | Loss = "mse",
    *,
    degree: int = 1,
    intercept: bool = True,
    delta: float | None = None,
    tau: float | None = None,
    alpha: float | None = None,
    gamma: float | None = None,
    C: float | None = None,
    ridge: float = 0.0,
    lasso: float = 0.0,
    class_weight: inputs.ClassWeight | None = None,
) -> Fit:
    """Minimise the mean loss + ridge·‖w‖² + lasso·‖w‖₁, where w leaves out the intercept.

    x is a list of numbers, or a table with a row for each example. y is numbers, or labels for a
    classification loss. `delta`, `tau`, `alpha` and `gamma` set the loss's hyperparameter.
    For the hinge, the SVM's ‖w‖² + C·Σξ stands in place of the mean loss, with C = 1 unless given.
    `class_weight` is a mapping from class to weight, or "balanced". The mean loss becomes the
    weighted mean, Σ weight·loss / Σ weight, and the SVM's Σξ becomes Σ weight·ξ.
    From degree 2 up, the penalty acts on the coefficients of u, which is x mapped to [−1, 1].
    Unusable input raises FitError.
    """
    chosen = inputs.chosen_loss(loss, delta=delta, tau=tau, alpha=alpha, gamma=gamma)
    ridge, lasso = inputs.option("ridge", ridge), inputs.option("lasso", lasso)
    if class_weight is not None and isinstance(chosen, RegressionLoss):
        raise FitError(
            _("Class weights do not apply to {loss}, only to a classification loss.").format(
                loss=chosen.name
            )
        )
    if C is not None and not (isinstance(chosen, ClassificationLoss) and chosen.svm):
        raise FitError(_("C does not apply to {chosen}, only to hinge.").format(chosen=chosen.name))
    xs = inputs.table(x)
    inputs.check_model(degree, intercept, xs.shape[1])

    # A trial step may overflow and be turned down. Only the result has to be finite.
    with np.errstate(all="ignore"):
        try:
            return _fit(xs, y, chosen, int(degree), bool(intercept), ridge, lasso, C, class_weight)
        except np.linalg.LinAlgError:
            free = isinstance(chosen, ClassificationLoss) and not (chosen.svm or ridge or lasso)
            raise FitError(OUT_OF_REACH if free else OUT_OF_RANGE) from None


def _fit(
    x: Array,
    y: ArrayLike,
    loss: RegressionLoss | ClassificationLoss,
    degree: int,
    intercept: bool,
    ridge: float,
    lasso: float,
    C: float | None,
    class_weight: inputs.ClassWeight | None,
) -> Fit:
    scale, by_class, sample_weight = 1.0, None, None
    if isinstance(loss, ClassificationLoss):
        classes, labels = inputs.classes_of(x, y, loss)
        total = float(len(x))
        if class_weight is not None:
            by_class = inputs.class_weights(class_weight, classes, labels)
            total = float(by_class[labels].sum())
            if not isfinite(total):
                raise FitError(OUT_OF_RANGE)
            sample_weight = (by_class / total * len(x))[labels]  # their mean is 1
        if loss.svm:  # divided by C and the total weight, its cost is a mean loss plus a ridge
            scale = (1.0 if C is None else inputs.option("C", C)) * total
            ridge, lasso = (1 + ridge) / scale, lasso / scale
    else:
        classes, target = (), inputs.numbers("y", y)
        inputs.check_rows(x, target)
    features, design = Features.of(x, degree, intercept, ridge)
    penalty = features.penalty(ridge, lasso)

    if isinstance(loss, RegressionLoss):
        solution = _regress(design, target, loss, penalty, intercept)
    elif len(classes) == 2:
        design *= (2.0 * labels - 1.0)[:, None]
        solution = two_classes(design, sample_weight, loss, penalty, features.units())
        if degree >= 2 and loss.is_convex() and not penalty:
            check_two_classes(solution, x, labels, intercept)
    else:
        solution = many_classes(
            design, labels, sample_weight, len(classes), penalty, features.units()
        )
        if degree >= 2 and solution.direction is not None:
            check_separation(solution.direction @ design.T, x[:, 0], labels, degree)

    blurred = degree >= 2 and solution.dependent and _powers_differ(x, degree, intercept)
    if blurred and not intercept:
        raise FitError(
            _(
                "x is too far from 0 to tell its powers apart without an intercept. Keep the"
                " intercept, or lower the degree."
            )
        )
    if degree >= 2 and not loss.piecewise_linear and (lasso or (ridge and classes)):
        size = 1.0 if classes else float(np.ptp(target))
        blurred |= _outgrown(solution.weights * features.units(), ridge, lasso, size)
    weights, direction = solution.weights, solution.direction
    coefficients, cost = features.coefficients(weights), float(scale * solution.cost)
    if not all(map(isfinite, [cost, *(weights if degree >= 2 else coefficients).flat])):
        raise FitError(OUT_OF_RANGE)
    finite = direction is None
    status, note = _status(solution, loss, blurred)
    polynomial = None
    if degree >= 2 and finite:
        polynomial = _in_u(features, x, weights, coefficients, None if classes else target)
    return Fit(
        coefficients=coefficients if finite else None,
        cost=cost,
        status=status,
        note=note,
        loss=loss,
        classes=classes,
        class_weight=by_class,
        polynomial=polynomial,
        direction=None if direction is None else features.coefficients(direction),
        offset=None if finite else coefficients,
        features=features,
        weights=weights if direction is None else weights + solution.reach * direction,
    )


def _regress(
    design: Array, target: Array, loss: RegressionLoss, penalty: Penalty, intercept: bool
) -> Solution:
    level = middle(target) if intercept else 0.0  # a y of timestamps keeps its digits this way
    solution = regress(design, target - level, loss, penalty)
    solution.weights[0] += level
    return solution


def _powers_differ(x: Array, degree: int, intercept: bool) -> bool:
    """With enough different x, the powers are independent, and only rounding can say otherwise."""
    return len(np.unique(x if intercept else x[x != 0])) >= degree + intercept


def _outgrown(slopes: Array, ridge: float, lasso: float, size: float) -> bool:
    """Whether a weak penalty has let the weights outgrow the digits of the Hessian."""
    return bool(ridge < 1e-12 and lasso < 1e-8 * size and np.abs(slopes).max() > 1e4 * size)


def _in_u(
    features: Features,
    x: Array,
    weights: Array,
    coefficients: Array,
    target: Array | None,
) -> Polynomial:
    """The form in u, and whether the form in x still predicts the same."""
    in_u = weights @ features.design(x).T
    unscaled = Features(np.zeros(1), np.ones(1), features.degree, features.intercept)
    drift = np.abs(coefficients @ unscaled.design(x).T - in_u).max()
    error = 1.0 if target is None else np.abs(in_u - target).mean()
    misses = not drift <= 1e-6 * error + 1e-12 * np.abs(in_u).max()
    return Polynomial(weights, float(features.centre[0]), float(features.scale[0]), misses)


def _status(solution: Solution, loss: Loss, blurred: bool) -> tuple[Status, str]:
    if solution.direction is not None:
        if solution.cost == 0:
            note = _("The classes can be separated, so the cost keeps falling as the weights grow.")
        elif loss.is_convex():
            note = _(
                "The classes can be separated in part, or they only touch, so the cost keeps"
                " falling as the weights grow."
            )
        else:
            note = _(
                "In the best fit found, all but some points can be separated, so the cost keeps"
                " falling as the weights grow."
            )
        return "no-finite-optimum", note
    if blurred and solution.cost > 0:
        note = _("Rounding hides the highest powers of x, so a fit with a lower cost may exist.")
        return "local", note
    if solution.dependent:
        note = _("x varies too little to fix every coefficient; this is one of many best fits.")
        return "not-unique", note
    if solution.tied:
        return "not-unique", _("Other fits have exactly the same cost; this is one of them.")
    if not loss.is_convex() and solution.cost > 0:
        note = _("This cost is not convex: this is the lowest minimum found from several starts.")
        return "local", note
    return "ok", ""
