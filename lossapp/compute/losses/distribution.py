"""The losses for any number of classes: a row of logits against a target distribution."""

from typing import ClassVar

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import KERAS, PYTORCH, SKLEARN, Loss, Namesake
from lossapp.compute.losses.probability import entropy, log_softmax, softmax, surprise

LOG_SOFTMAX = "(score - np.logaddexp.reduce(score, axis=-1, keepdims=True))"
GRADIENT = f"np.exp{LOG_SOFTMAX} - y"


class CategoricalCrossEntropy(Loss, frozen=True):
    name = "categorical-cross-entropy"
    title = "Categorical cross-entropy"
    formula = r"-\sum_k y_k \ln p_k"
    gradient_formula = "p_k - y_k"
    spoken = "minus the sum over the classes of the target times the log of the prediction"
    spoken_gradient = "the predicted probability minus the target, for each class"
    use = "The usual choice for three or more classes."
    symbols = "s is a row of logits, p = softmax(s), and y is the target distribution."
    namesakes: ClassVar[tuple[Namesake, ...]] = (
        Namesake(
            SKLEARN,
            "metrics.log_loss",
            "Takes probabilities, and clips them. Refuses soft targets.",
        ),
        Namesake(PYTORCH, "nn.CrossEntropyLoss"),
        Namesake(
            KERAS,
            "losses.CategoricalCrossentropy",
            "Takes probabilities, and clips them, unless from_logits=True.",
        ),
    )

    def __call__(self, prediction: Array, target: Array) -> Array:
        result: Array = surprise(target, log_softmax(prediction)).sum(axis=-1)
        return result

    def gradient(self, prediction: Array, target: Array) -> Array:
        return softmax(prediction) - target

    def numpy(self) -> tuple[str, str]:
        return f"-np.sum(y * {LOG_SOFTMAX}, axis=-1)", GRADIENT


class KL(CategoricalCrossEntropy, frozen=True):
    name = "kl"
    title = "KL divergence"
    formula = r"\sum_k y_k \ln(y_k / p_k)"
    spoken = "the cross-entropy minus the entropy of the target"
    use = "Cross-entropy less the target's entropy, so a perfect match costs 0. For soft targets."
    namesakes = (
        Namesake(
            PYTORCH,
            "nn.KLDivLoss",
            'Takes log-probabilities, and needs reduction="batchmean" to match.',
        ),
        Namesake(KERAS, "losses.KLDivergence", "Takes probabilities, and clips them."),
    )

    def __call__(self, prediction: Array, target: Array) -> Array:
        return super().__call__(prediction, target) - entropy(target)

    def numpy(self) -> tuple[str, str]:
        return f"np.sum(y * (np.log(np.where(y > 0, y, 1)) - {LOG_SOFTMAX}), axis=-1)", GRADIENT
