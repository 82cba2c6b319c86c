"""A boundary as the sliders set it, and the best one in the same terms."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Span
from lossapp.compute.boundary import Boundary, Scores, score_boundary
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import ClassificationLoss
from lossapp.lessons.classifier.state import State, confidence_span
from lossapp.lessons.common.models.boundaries import BestWeights, best_boundary


class Judged(Struct, frozen=True):
    scores: Scores
    best: BestWeights | None  # None while it is computed, and for 0–1
    confidences: Span  # the slider's, which reaches a limit that training tends to


def judged(state: State) -> Judged:
    loss = state.chosen_loss
    best = None if loss.unfittable else best_boundary(state.data, loss)
    low, high = confidence_span(state)
    if best and best.is_limit and (limit := on_sliders(best)):
        high = max(high, limit.confidence)
    return Judged(scores_of(state.data, loss, state.boundary), best, (low, high))


@cached(4)
def scores_of(data: Dataset, loss: ClassificationLoss, boundary: Boundary) -> Scores:
    return score_boundary(data, loss, boundary.weights)


def on_sliders(best: BestWeights | None) -> Boundary | None:
    """None too where the best fit gives every point the same score."""
    if best is None or best.model is None or np.hypot(*best.model[1:]) < 1e-6:
        return None
    boundary = Boundary.of(best.model)
    return (
        replace(boundary, confidence=float(f"{boundary.confidence:.9g}"))
        if best.is_limit
        else boundary
    )
