"""A penalty beside the data term: ridge, lasso and the SVM."""

from lossapp.framework import View
from lossapp.lessons.regularisation import degree, many_features, penalty, svm
from lossapp.lessons.regularisation.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (
    View("degree", degree.evaluate, degree.draw, shows="data"),
    View("penalty", penalty.evaluate, penalty.draw, shows="data"),
    View("many-features", many_features.evaluate, many_features.draw, shows="many_data"),
    View("svm", svm.evaluate, svm.draw, shows="svm_data"),
)
