"""A boundary between classes, and what each loss makes of it."""

from lossapp.framework import View
from lossapp.lessons.classifier import (
    candidates,
    cost_curve,
    each_loss,
    one_feature,
    softmax,
    training,
)
from lossapp.lessons.classifier.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (
    View("candidates", candidates.evaluate, candidates.draw, shows="data"),
    View("losses", each_loss.evaluate, each_loss.draw, shows="data"),
    View("cost", cost_curve.evaluate, cost_curve.draw, shows="data"),
    View("training", training.evaluate, training.draw, shows="data"),
    View("one-feature", one_feature.evaluate, one_feature.draw, shows="curve_data"),
    View("softmax", softmax.evaluate, softmax.draw, shows="softmax_data"),
)
