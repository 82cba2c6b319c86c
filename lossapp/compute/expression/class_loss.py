"""A typed formula in p and y, or in the margin m, as a loss for two classes."""

from functools import lru_cache

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.expression.evaluation import values_at
from lossapp.compute.expression.loss import TypedLoss, derivative, mistake_in
from lossapp.compute.expression.parser import FOR_CLASSES, Mistake, parse, variables_in
from lossapp.compute.expression.stable import for_class
from lossapp.compute.expression.tree import Expression, as_numpy
from lossapp.compute.losses import Loss
from lossapp.i18n import _

ByClass = tuple[Expression, Expression]  # in the score: for y = 0, and for y = 1


class TypedClassLoss(Loss, frozen=True):
    """Called with a score (a logit) and a label, 0 or 1. It may treat the classes differently, so
    it is no function of the margin. Where it is undefined, it and its gradient are NaN."""

    text: str

    name = "typed-loss"
    convex = False  # for all that is known

    def __call__(self, prediction: Array, target: Array) -> Array:
        return _by_label(read(self.text)[0], prediction, target)[0]

    @property
    def in_probabilities(self) -> bool:
        return any(each.text == "p" for each in variables_in(self.text))

    def gradient(self, prediction: Array, target: Array) -> Array:
        return self.with_gradient(prediction, target)[1]

    def with_gradient(self, scores: Array, labels: Array) -> tuple[Array, Array]:
        values, derivatives = read(self.text)
        losses, slopes = _by_label(values + derivatives, scores, labels)
        return losses, np.where(np.isnan(losses), np.nan, slopes)

    def numpy_source(self) -> tuple[str, str]:
        """In the names `score` and `y`."""
        value, slope = (
            f"np.where(y == 1, {as_numpy(one)}, {as_numpy(zero)})" for zero, one in read(self.text)
        )
        return value, slope


def _by_label(formulas: tuple[Expression, ...], scores: Array, labels: Array) -> list[Array]:
    """The formulas come in pairs, one for each class."""
    with np.errstate(all="ignore"):
        values = values_at(formulas, np.asarray(scores, float))
    is_one, zeros = np.equal(labels, 1), np.zeros(np.shape(scores))
    pairs = zip(values[::2], values[1::2], strict=True)
    return [np.asarray(np.where(is_one, one, zero) + zeros) for zero, one in pairs]


@lru_cache(maxsize=64)
def read(text: str) -> tuple[ByClass, ByClass]:
    """The formulas and their derivatives. Raises Mistake."""
    if not text.strip():
        raise Mistake(_("Type a formula in p and y, or in the margin m."), 0, len(text))
    formula = parse(text, FOR_CLASSES)
    _check_variables(text)
    zero, one = for_class(formula, 0), for_class(formula, 1)
    return (zero, one), (derivative(zero), derivative(one))


def _check_variables(text: str) -> None:
    used = variables_in(text)
    predictions = [each for each in used if each.text != "y"]
    if not predictions:
        raise Mistake(_("A loss must depend on the prediction: use p or m."), 0, len(text))
    for each in predictions:
        if each.text != predictions[0].text:
            raise each.mistake(_("Use either the probability p or the margin m, not both."))
    if all(each.text == "p" for each in used):
        raise used[0].mistake(
            _("p is the probability of class 1, so the loss also needs the label y: (p - y)**2.")
        )


def class_mistake_in(text: str) -> Mistake | None:
    try:
        read(text)
    except Mistake as mistake:
        return mistake
    return None


def is_for_classes(text: str) -> bool:
    """Where either kind of loss may be typed, its first variable says which it is."""
    return any(first.text in FOR_CLASSES for first in variables_in(text)[:1])


def either_mistake_in(text: str) -> Mistake | None:
    return class_mistake_in(text) if is_for_classes(text) else mistake_in(text)


def either_loss(text: str) -> TypedLoss | TypedClassLoss:
    return TypedClassLoss(text) if is_for_classes(text) else TypedLoss(text)
