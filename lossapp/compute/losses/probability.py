"""Probabilities, and how two of them are compared. Distributions run along the last axis.

Nothing is clipped: 0·log 0 is 0, and a certain, wrong answer costs ∞. Logarithms are natural.
"""

import numpy as np
from numpy.typing import ArrayLike

from lossapp.compute.arrays import Array


def sigmoid(score: ArrayLike) -> Array:
    with np.errstate(over="ignore"):  # 1 / (1 + ∞) is the right answer
        result: Array = 1 / (1 + np.exp(np.negative(score, dtype=float)))
    return result


def softplus(score: Array) -> Array:
    """ln(1 + eˢ), which is −ln σ(−s)."""
    result: Array = np.log1p(np.exp(-np.abs(score)))
    result += np.maximum(score, 0.0)
    return result


def log_softmax(logits: ArrayLike) -> Array:
    """A logit of −∞ rules its class out. Equal logits share equally, even infinite ones."""
    scores = np.asarray(logits, dtype=float)
    top = scores.max(axis=-1, keepdims=True)
    is_top = scores == top
    with np.errstate(invalid="ignore", over="ignore"):
        shifted = np.where(is_top, 0.0, scores - top)
    # Summing all but one top class keeps the digits of a tiny loss.
    others = (np.exp(shifted) - is_top).sum(axis=-1, keepdims=True)
    result: Array = shifted - np.log1p(others + (is_top.sum(axis=-1, keepdims=True) - 1))
    return result


def softmax(logits: ArrayLike) -> Array:
    result: Array = np.exp(log_softmax(logits))
    return result


def log(probability: ArrayLike) -> Array:
    """The logarithm, with ln 0 = −∞."""
    with np.errstate(divide="ignore"):
        result: Array = np.log(np.asarray(probability, dtype=float))
    return result


def surprise(weight: ArrayLike, log_probability: Array) -> Array:
    """−weight · ln p, which is 0 where the weight is 0, whatever p."""
    weights = np.asarray(weight, dtype=float)
    result: Array = weights * np.where(weights == 0, 0.0, log_probability)
    return 0.0 - result  # never −0.0


def binary_cross_entropy(p: ArrayLike, y: ArrayLike) -> Array:
    """Each example's loss, where p is the probability given to class 1."""
    with np.errstate(divide="ignore"):
        log_rest = np.log1p(-np.asarray(p, dtype=float))
    return surprise(y, log(p)) + surprise(1 - np.asarray(y, dtype=float), log_rest)


def cross_entropy(predicted: ArrayLike, target: ArrayLike) -> Array:
    result: Array = surprise(target, log(predicted)).sum(axis=-1)
    return result


def entropy(distribution: ArrayLike) -> Array:
    return cross_entropy(distribution, distribution)


def kl(predicted: ArrayLike, target: ArrayLike) -> Array:
    """KL(target ‖ predicted): the part of the cross-entropy that a better prediction can remove."""
    return cross_entropy(predicted, target) - entropy(target)
