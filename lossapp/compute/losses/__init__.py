"""The catalogue of losses, by the name that `--loss` takes."""

from lossapp.compute.losses.base import (
    ClassificationLoss,
    Hyperparameter,
    Loss,
    RegressionLoss,
)
from lossapp.compute.losses.classification import (
    Brier,
    CrossEntropy,
    Exponential,
    Focal,
    Hinge,
    SquaredHinge,
    ZeroOne,
)
from lossapp.compute.losses.distribution import KL, CategoricalCrossEntropy
from lossapp.compute.losses.regression import (
    MAE,
    MSE,
    RMSE,
    EpsilonInsensitive,
    Huber,
    LogCosh,
    MeanError,
    Quantile,
)
from lossapp.compute.losses.robust import Barron, Cauchy, Tukey

__all__ = [
    "CATALOGUE",
    "CLASSIFICATION",
    "DISTRIBUTION",
    "FITTABLE",
    "KL",
    "MAE",
    "MSE",
    "REGRESSION",
    "RMSE",
    "Barron",
    "Brier",
    "CategoricalCrossEntropy",
    "Cauchy",
    "ClassificationLoss",
    "CrossEntropy",
    "EpsilonInsensitive",
    "Exponential",
    "Focal",
    "Hinge",
    "Huber",
    "Hyperparameter",
    "LogCosh",
    "Loss",
    "MeanError",
    "Quantile",
    "RegressionLoss",
    "SquaredHinge",
    "Tukey",
    "ZeroOne",
]

REGRESSION: dict[str, type[RegressionLoss]] = {
    loss.name: loss
    for loss in (
        MeanError,
        MAE,
        MSE,
        RMSE,
        Huber,
        LogCosh,
        Quantile,
        EpsilonInsensitive,
        Cauchy,
        Tukey,
        Barron,
    )
}
CLASSIFICATION: dict[str, type[ClassificationLoss]] = {
    loss.name: loss
    for loss in (ZeroOne, CrossEntropy, Hinge, SquaredHinge, Exponential, Focal, Brier)
}
DISTRIBUTION: dict[str, type[Loss]] = {loss.name: loss for loss in (CategoricalCrossEntropy, KL)}
CATALOGUE: dict[str, type[Loss]] = {**REGRESSION, **CLASSIFICATION, **DISTRIBUTION}
FITTABLE = tuple(name for name, loss in CATALOGUE.items() if not loss.unfittable)
