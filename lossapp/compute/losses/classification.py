"""The losses for telling two classes apart, as functions of the margin m = t·s."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import KERAS, PYTORCH, SKLEARN, ClassificationLoss, Dial, Namesake
from lossapp.compute.losses.probability import sigmoid, softplus

SIGN = "(2 * y - 1)"
MARGIN = f"{SIGN} * score"
PROBABILITY = "np.exp(-np.logaddexp(0, -score))"


class ZeroOne(ClassificationLoss, frozen=True):
    name = "zero-one"
    title = "0–1"
    formula = r"[ts \le 0]"
    gradient_formula = "0"
    spoken = "one for a mistake or a point on the boundary, and zero otherwise"
    spoken_gradient = "zero"
    use = "Counts mistakes. Good for reporting, but flat, so it cannot guide training."
    convex = False
    kinks = True
    straight_parts = True
    unfittable = "it is flat, so it gives no direction to improve in"
    namesakes = (Namesake(SKLEARN, "metrics.zero_one_loss", "Takes predicted labels."),)

    def value(self, margin: Array) -> Array:
        return np.heaviside(-margin, 1.0)

    def slope(self, margin: Array) -> Array:
        return np.zeros_like(margin)

    def numpy(self) -> tuple[str, str]:
        return f"np.where({MARGIN} <= 0, 1.0, 0.0)", "np.zeros_like(score)"


class CrossEntropy(ClassificationLoss, frozen=True):
    name = "cross-entropy"
    title = "Cross-entropy"
    formula = r"-y \ln p - (1 - y) \ln(1 - p)"
    gradient_formula = "p - y"
    spoken = "minus the logarithm of the probability given to the true class"
    spoken_gradient = "the predicted probability minus the label"
    use = "The usual choice for classes: its best fit gives honest probabilities."
    namesakes = (
        Namesake(SKLEARN, "metrics.log_loss", "Takes probabilities, and clips them."),
        Namesake(
            PYTORCH,
            "nn.BCEWithLogitsLoss",
            "BCELoss takes probabilities, and caps the loss at 100.",
        ),
        Namesake(
            KERAS,
            "losses.BinaryCrossentropy",
            "Takes probabilities, and clips them, unless from_logits=True.",
        ),
    )

    def value(self, margin: Array) -> Array:
        return softplus(-margin)

    def slope(self, margin: Array) -> Array:
        return -sigmoid(-margin)

    def bend(self, margin: Array) -> Array:
        return self.slope_and_bend(margin)[1]

    def slope_and_bend(self, margin: Array) -> tuple[Array, Array]:
        wrong = sigmoid(-margin)
        return -wrong, wrong * (1 - wrong)

    def numpy(self) -> tuple[str, str]:
        return f"np.logaddexp(0, -{MARGIN})", f"{PROBABILITY} - y"


class Hinge(ClassificationLoss, frozen=True):
    name = "hinge"
    title = "Hinge"
    formula = r"\max(0,\ 1 - ts)"
    gradient_formula = r"-t\,[ts < 1]"
    spoken = "how far the margin falls short of one"
    spoken_gradient = "minus the signed label while the margin is below one, and zero after"
    use = "The loss of the SVM: only points inside the margin, or wrong, count."
    kinks = True
    straight_parts = True
    namesakes = (
        Namesake(
            SKLEARN,
            "metrics.hinge_loss",
            "SVC minimises ½‖w‖² + C·Σξ, so its C is half of the C here.",
        ),
        Namesake(
            PYTORCH,
            "nn.MultiMarginLoss",
            "Takes a score for each class, and divides by the number of classes.",
        ),
        Namesake(KERAS, "losses.Hinge", "Labels are ±1; 0 and 1 are converted."),
    )

    def value(self, margin: Array) -> Array:
        return np.maximum(1 - margin, 0.0)

    def slope(self, margin: Array) -> Array:
        return np.where(margin < 1, -1.0, 0.0)

    def numpy(self) -> tuple[str, str]:
        return f"np.maximum(0, 1 - {MARGIN})", f"np.where({MARGIN} < 1, 1.0 - 2 * y, 0.0)"


class SquaredHinge(ClassificationLoss, frozen=True):
    name = "squared-hinge"
    title = "Squared hinge"
    formula = r"\max(0,\ 1 - ts)^2"
    gradient_formula = r"-2t \max(0,\ 1 - ts)"
    spoken = "the square of how far the margin falls short of one"
    spoken_gradient = "minus twice the signed label, times the margin's shortfall"
    use = "A hinge without the kink. Harder on bad mistakes."
    straight_parts = True
    namesakes = (
        Namesake(
            SKLEARN,
            'LinearSVC(loss="squared_hinge")',
            "Minimises C times the sum of the losses, plus ½‖w‖², and penalises the intercept.",
        ),
        Namesake(
            PYTORCH,
            "nn.MultiMarginLoss(p=2)",
            "Takes a score for each class, and divides by the number of classes.",
        ),
        Namesake(KERAS, "losses.SquaredHinge", "Labels are ±1; 0 and 1 are converted."),
    )

    def value(self, margin: Array) -> Array:
        return np.maximum(1 - margin, 0.0) ** 2

    def slope(self, margin: Array) -> Array:
        return 2 * np.minimum(margin - 1, 0.0)

    def bend(self, margin: Array) -> Array:
        return np.where(margin < 1, 2.0, 0.0)

    def numpy(self) -> tuple[str, str]:
        shortfall = f"np.maximum(0, 1 - {MARGIN})"
        return f"{shortfall}**2", f"-2 * {SIGN} * {shortfall}"


class Exponential(ClassificationLoss, frozen=True):
    name = "exponential"
    title = "Exponential"
    formula = "e^{-ts}"
    gradient_formula = r"-t\,e^{-ts}"
    spoken = "e to the power of minus the margin"
    spoken_gradient = "minus the signed label, times the loss"
    use = "The loss of AdaBoost. One wrong label can outweigh all the rest."
    namesakes = (Namesake(SKLEARN, 'GradientBoostingClassifier(loss="exponential")'),)

    def value(self, margin: Array) -> Array:
        with np.errstate(over="ignore"):  # past the largest float, ∞ is the nearest answer
            return np.exp(-margin)

    def slope(self, margin: Array) -> Array:
        return -self.value(margin)

    def bend(self, margin: Array) -> Array:
        return self.value(margin)

    def numpy(self) -> tuple[str, str]:
        return f"np.exp(-{MARGIN})", f"-{SIGN} * np.exp(-{MARGIN})"


class Focal(ClassificationLoss, frozen=True):
    gamma: float = 2.0

    name = "focal"
    title = "Focal"
    formula = r"-(1 - q)^\gamma \ln q"
    gradient_formula = r"t\,(1 - q)^\gamma (\gamma q \ln q + q - 1)"
    spoken = "the cross-entropy, times the probability of the wrong class to the power gamma"
    spoken_gradient = "the gradient of cross-entropy, faded out for easy examples"
    use = "Cross-entropy that fades out easy examples. For a rare class among many easy ones."
    dial = Dial("gamma", "Focus γ", 0.0, 5.0)
    convex = False
    namesakes = (
        Namesake(
            PYTORCH,
            "torchvision.ops.sigmoid_focal_loss",
            'Needs alpha=-1 and reduction="mean" to match.',
        ),
        Namesake(
            KERAS, "losses.BinaryFocalCrossentropy", "Takes probabilities unless from_logits=True."
        ),
    )

    def is_convex(self) -> bool:
        return self.gamma == 0

    def value(self, margin: Array) -> Array:
        return sigmoid(-margin) ** self.gamma * softplus(-margin)

    def slope(self, margin: Array) -> Array:
        right, wrong = sigmoid(margin), sigmoid(-margin)
        return -(wrong**self.gamma) * (self.gamma * right * softplus(-margin) + wrong)

    def bend(self, margin: Array) -> Array:
        right, wrong, gamma = sigmoid(margin), sigmoid(-margin), self.gamma
        focus = gamma * softplus(-margin) * (gamma * right - wrong)
        return wrong**gamma * right * (focus + (2 * gamma + 1) * wrong)

    def numpy(self) -> tuple[str, str]:
        surprise = f"np.logaddexp(0, -{MARGIN})"
        right, wrong = f"np.exp(-{surprise})", f"np.exp(-np.logaddexp(0, {MARGIN}))"
        fade = f"{wrong}**{self.gamma}"
        return (
            f"{fade} * {surprise}",
            f"-{SIGN} * {fade} * ({self.gamma} * {right} * {surprise} + {wrong})",
        )


class Brier(ClassificationLoss, frozen=True):
    name = "brier"
    title = "Brier"
    formula = "(p - y)^2"
    gradient_formula = r"2(p - y)\,p\,(1 - p)"
    spoken = "the squared difference between the predicted probability and the label"
    spoken_gradient = "twice that difference, times the slope of the sigmoid"
    use = "Squared error on a probability. Good for scoring forecasts; not convex in the score."
    convex = False
    namesakes = (
        Namesake(SKLEARN, "metrics.brier_score_loss", "Takes probabilities."),
        Namesake(PYTORCH, "nn.MSELoss", "Apply the sigmoid first."),
        Namesake(KERAS, "losses.MeanSquaredError", "Apply the sigmoid first."),
    )

    def value(self, margin: Array) -> Array:
        return sigmoid(-margin) ** 2

    def slope(self, margin: Array) -> Array:
        return -2 * sigmoid(-margin) ** 2 * sigmoid(margin)

    def bend(self, margin: Array) -> Array:
        right, wrong = sigmoid(margin), sigmoid(-margin)
        return 2 * wrong**2 * right * (2 * right - wrong)

    def numpy(self) -> tuple[str, str]:
        p = PROBABILITY
        return f"({p} - y)**2", f"2 * ({p} - y) * {p} * (1 - {p})"
