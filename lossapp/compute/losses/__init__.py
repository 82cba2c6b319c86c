"""The catalogue of losses, by the name that `--loss` takes."""

from lossapp.compute.losses.base import Loss, RegressionLoss
from lossapp.compute.losses.regression import MAE, MSE, RMSE, Huber, MeanError

__all__ = ["MAE", "MSE", "REGRESSION", "RMSE", "Huber", "Loss", "MeanError", "RegressionLoss"]

REGRESSION: dict[str, type[RegressionLoss]] = {
    loss.name: loss for loss in (MeanError, MAE, MSE, RMSE, Huber)
}
