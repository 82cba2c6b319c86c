"""The losses for any number of classes: a row of logits against a target distribution."""

from lossapp.compute.arrays import Array
from lossapp.compute.losses.base import Loss
from lossapp.compute.losses.probability import entropy, log_softmax, softmax, surprise


class CategoricalCrossEntropy(Loss, frozen=True):
    name = "categorical-cross-entropy"

    def __call__(self, prediction: Array, target: Array) -> Array:
        result: Array = surprise(target, log_softmax(prediction)).sum(axis=-1)
        return result

    def gradient(self, prediction: Array, target: Array) -> Array:
        return softmax(prediction) - target


class KL(CategoricalCrossEntropy, frozen=True):
    name = "kl"

    def __call__(self, prediction: Array, target: Array) -> Array:
        return super().__call__(prediction, target) - entropy(target)
