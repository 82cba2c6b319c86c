"""The losses for predicting a number, as functions of the error δ = ŷ − y."""

from typing import ClassVar

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import (
    KERAS,
    PYTORCH,
    SKLEARN,
    Corner,
    Dial,
    Namesake,
    RegressionLoss,
)


class MeanError(RegressionLoss, frozen=True):
    name = "mean-error"
    title = "Mean error"
    formula = r"\delta"
    gradient_formula = "1"
    spoken = "the error"
    spoken_gradient = "one"
    use = "Measures bias. It has no minimum, so nothing can be fitted with it."
    straight_parts = True
    unfittable = "it has no minimum, since lower predictions always lower it"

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
    straight_parts = True
    namesakes = (
        Namesake(SKLEARN, "metrics.mean_absolute_error"),
        Namesake(PYTORCH, "nn.L1Loss"),
        Namesake(KERAS, "losses.MeanAbsoluteError"),
    )

    def value(self, error: Array) -> Array:
        return np.abs(error)

    def slope(self, error: Array) -> Array:
        return np.sign(error)

    def corners(self) -> tuple[Corner, ...]:
        return (Corner(0.0, -1.0, 1.0),)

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
    namesakes: ClassVar[tuple[Namesake, ...]] = (
        Namesake(SKLEARN, "metrics.mean_squared_error", "SGDRegressor minimises half of it."),
        Namesake(PYTORCH, "nn.MSELoss"),
        Namesake(KERAS, "losses.MeanSquaredError"),
    )

    def value(self, error: Array) -> Array:
        return error**2

    def slope(self, error: Array) -> Array:
        return 2 * error

    def bend(self, error: Array) -> Array:
        return np.full_like(error, 2.0)

    def numpy(self) -> tuple[str, str]:
        return "error**2", "2 * error"


class RMSE(MSE, frozen=True):
    name = "rmse"
    title = "RMSE"
    use = "Has the same best fit as MSE, and reports it in the units of y."
    namesakes = (
        Namesake(SKLEARN, "metrics.root_mean_squared_error"),
        Namesake(KERAS, "metrics.RootMeanSquaredError", "A metric, not a loss."),
    )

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
    straight_parts = True
    namesakes = (
        Namesake(
            SKLEARN,
            'SGDRegressor(loss="huber")',
            "k is epsilon. HuberRegressor differs: it also fits a scale for the errors.",
        ),
        Namesake(PYTORCH, "nn.HuberLoss", "k is delta. SmoothL1Loss is this divided by k."),
        Namesake(KERAS, "losses.Huber", "k is delta."),
    )

    def value(self, error: Array) -> Array:
        inner = self.slope(error)
        return inner * (error - inner / 2)

    def slope(self, error: Array) -> Array:
        return np.minimum(np.maximum(error, -self.delta), self.delta)

    def bend(self, error: Array) -> Array:
        return (np.abs(error) <= self.delta).astype(float)

    def numpy(self) -> tuple[str, str]:
        k = self.delta
        return (
            f"np.where(np.abs(error) <= {k}, error**2 / 2, {k} * (np.abs(error) - {k} / 2))",
            f"np.clip(error, -{k}, {k})",
        )


class LogCosh(RegressionLoss, frozen=True):
    name = "log-cosh"
    title = "Log-cosh"
    formula = r"\ln \cosh \delta"
    gradient_formula = r"\tanh \delta"
    spoken = "the logarithm of the hyperbolic cosine of the error"
    spoken_gradient = "the hyperbolic tangent of the error"
    use = "Like Huber with a threshold near 1, and smooth everywhere."
    namesakes = (Namesake(KERAS, "losses.LogCosh"),)

    def value(self, error: Array) -> Array:
        # cosh overflows, but past 20 the curve is a straight line to the last digit.
        size = np.abs(error)
        curved = np.minimum(size, 20.0)
        result: Array = np.log1p(2 * np.sinh(curved / 2) ** 2) + (size - curved)
        return result

    def slope(self, error: Array) -> Array:
        return np.tanh(error)

    def bend(self, error: Array) -> Array:
        return 1 - self.slope(error) ** 2

    def numpy(self) -> tuple[str, str]:
        return "np.logaddexp(error, -error) - np.log(2)", "np.tanh(error)"


class Quantile(RegressionLoss, frozen=True):
    tau: float = 0.5

    name = "quantile"
    title = "Quantile"
    formula = r"\max(-\tau\delta,\ (1 - \tau)\delta)"
    gradient_formula = r"[\delta > 0] - \tau"
    spoken = "tau times the error's size if the prediction is too low, else one minus tau times it"
    spoken_gradient = "minus tau if the prediction is too low, else one minus tau"
    use = "Predicts the τ-quantile. Use it when too low and too high cost different amounts."
    dial = Dial("tau", "Quantile τ", 0.01, 0.99)
    kinks = True
    straight_parts = True
    namesakes = (Namesake(SKLEARN, "metrics.mean_pinball_loss", "τ is alpha."),)

    def value(self, error: Array) -> Array:
        return np.maximum(-self.tau * error, (1 - self.tau) * error) + 0.0  # never −0.0

    def slope(self, error: Array) -> Array:
        return np.where(error > 0, 1 - self.tau, np.where(error < 0, -self.tau, 0.0))

    def corners(self) -> tuple[Corner, ...]:
        return (Corner(0.0, -self.tau, 1 - self.tau),)

    def numpy(self) -> tuple[str, str]:
        tau = self.tau
        return (
            f"np.maximum(-{tau} * error, (1 - {tau}) * error)",
            f"(1 - {tau}) * (error > 0) - {tau} * (error < 0)",
        )


class EpsilonInsensitive(RegressionLoss, frozen=True):
    delta: float = 1.0

    name = "epsilon-insensitive"
    title = "ε-insensitive"
    formula = r"\max(0,\ |\delta| - \varepsilon)"
    gradient_formula = r"[|\delta| > \varepsilon]\ \mathrm{sign}\,\delta"
    spoken = "how far the absolute error exceeds epsilon"
    spoken_gradient = "zero within epsilon, and the sign of the error beyond it"
    use = "Errors up to ε are free. The loss of support vector regression."
    dial = Dial("delta", "Tolerance ε", 0.05, 10.0, in_units_of_y=True)
    kinks = True
    straight_parts = True
    namesakes = (
        Namesake(
            SKLEARN,
            'SVR(kernel="linear")',
            "Minimises C times the sum of the losses, plus ½‖w‖². "
            "LinearSVR also penalises the intercept.",
        ),
    )

    def value(self, error: Array) -> Array:
        return np.maximum(np.abs(error) - self.delta, 0.0)

    def slope(self, error: Array) -> Array:
        return np.where(np.abs(error) > self.delta, np.sign(error), 0.0)

    def corners(self) -> tuple[Corner, ...]:
        return Corner(-self.delta, -1.0, 0.0), Corner(self.delta, 0.0, 1.0)

    def numpy(self) -> tuple[str, str]:
        return (
            f"np.maximum(0, np.abs(error) - {self.delta})",
            f"np.sign(error) * (np.abs(error) > {self.delta})",
        )
