"""The losses for predicting a number, as functions of the error δ = ŷ − y."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import Dial, RegressionLoss


class MeanError(RegressionLoss, frozen=True):
    name = "mean-error"
    title = "Mean error"
    formula = r"\delta"
    gradient_formula = "1"
    spoken = "the error"
    spoken_gradient = "one"
    use = "Measures bias. It has no minimum, so nothing can be fitted with it."

    def value(self, error: Array) -> Array:
        return error

    def slope(self, error: Array) -> Array:
        return np.ones_like(error)

    def numpy(self) -> tuple[str, str]:
        return "error", "np.ones_like(error)"


class MAE(RegressionLoss, frozen=True):
    name = "mae"
    title = "MAE"
    formula = r"|\delta|"
    gradient_formula = r"\mathrm{sign}\,\delta"
    spoken = "the absolute error"
    spoken_gradient = "the sign of the error"
    use = "Predicts the median. Use it when a few targets may be far off."
    kinks = True

    def value(self, error: Array) -> Array:
        return np.abs(error)

    def slope(self, error: Array) -> Array:
        return np.sign(error)

    def numpy(self) -> tuple[str, str]:
        return "np.abs(error)", "np.sign(error)"


class MSE(RegressionLoss, frozen=True):
    name = "mse"
    title = "MSE"
    formula = r"\delta^2"
    gradient_formula = r"2\delta"
    spoken = "the squared error"
    spoken_gradient = "twice the error"
    use = "Predicts the mean. The usual choice when the noise is roughly Gaussian."

    def value(self, error: Array) -> Array:
        return error**2

    def slope(self, error: Array) -> Array:
        return 2 * error

    def numpy(self) -> tuple[str, str]:
        return "error**2", "2 * error"


class RMSE(MSE, frozen=True):
    name = "rmse"
    title = "RMSE"
    use = "Has the same best fit as MSE, and reports it in the units of y."

    def from_mean(self, mean: Array) -> Array:
        return np.sqrt(mean)

    def cost_gradient(self, prediction: Array, target: Array) -> Array:
        root = self.cost(prediction, target)
        # A perfect fit is a kink. As for MAE, 0 stands in for the missing derivative.
        return super().cost_gradient(prediction, target) / (2 * root or 1.0)


class Huber(RegressionLoss, frozen=True):
    delta: float = 1.0

    name = "huber"
    title = "Huber"
    formula = (
        r"\begin{cases} \frac{1}{2}\delta^2 & |\delta| \le k \\"
        r" k(|\delta| - \frac{1}{2}k) & |\delta| > k \end{cases}"
    )
    gradient_formula = r"\mathrm{clip}(\delta, -k, k)"
    spoken = "half the squared error up to the threshold k, and a straight line beyond it"
    spoken_gradient = "the error, clipped to between minus k and k"
    use = "Smooth like MSE for small errors, and as calm as MAE about large ones."
    dial = Dial("delta", "Threshold k", 0.05, 10.0, in_units_of_y=True)

    def value(self, error: Array) -> Array:
        inner = self.slope(error)
        return inner * (error - inner / 2)

    def slope(self, error: Array) -> Array:
        return np.clip(error, -self.delta, self.delta)

    def numpy(self) -> tuple[str, str]:
        k = self.delta
        return (
            f"np.where(np.abs(error) <= {k}, error**2 / 2, {k} * (np.abs(error) - {k} / 2))",
            f"np.clip(error, -{k}, {k})",
        )
