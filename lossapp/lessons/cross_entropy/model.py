"""Predicted probabilities, their targets, and the cross-entropy between them."""

import math
from typing import Annotated

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Mask
from lossapp.compute.losses.probability import cross_entropy, entropy, kl, softmax
from lossapp.lesson import state
from lossapp.lesson.controls import Changes, Choice, Slider, Switch

FRUIT = ("orange", "apple", "tomato")
PETS = ("cat", "dog")
MOST_EXAMPLES = 8

Distribution = tuple[float, ...]
Example = tuple[int, Distribution]  # the true class, and the predicted probabilities

TRUE_FRUIT = Choice("True class", "What it really is.", dict(enumerate(map(str.title, FRUIT))))
TRUE_PET = Choice("True class", "What it really is.", dict(enumerate(map(str.title, PETS))))
KIND = Choice("Classes", "Two classes, or three.", {"pets": "Cat, dog", "fruit": "Three fruit"})
SIDE = Choice("Sliders set", "Which distribution.", {"predicted": "Prediction", "target": "Target"})


def with_share(shares: Distribution, index: int, share: float) -> Distribution:
    """Set one probability. The others keep their proportions, or split the rest equally."""
    share = min(max(share, 0.0), 1.0)
    others = np.delete(shares, index)
    weights = others / others.sum() if others.any() else np.full(len(others), 1 / len(others))
    return tuple(np.insert(weights * (1 - share), index, share).tolist())


def logits_of(shares: Distribution) -> Distribution:
    """Softmax ignores a shift, so these are centred on 0."""
    logs = [math.log(share) if share else -math.inf for share in shares]
    centre = np.mean([each for each in logs if each > -math.inf])
    return tuple(float(each - centre) for each in logs)


def batch_of(probabilities: tuple[float, ...], classes: int) -> tuple[Example, ...]:
    """Examples whose true classes have these probabilities. One rival has nearly all the rest."""
    rivals = (0.0, 1.0) if classes == 2 else (0.0, 0.9, 0.1)
    examples = []
    for place, probability in enumerate(probabilities, start=1):
        truth = place % classes
        shares = tuple(np.roll(rivals, truth).tolist())
        examples.append((truth, with_share(shares, truth, probability)))
    return tuple(examples)


CAUTIOUS, BOLD = (0.55, 0.55, 0.55, 0.55), (0.99, 0.99, 0.99, 0.45)


class State(state.State, frozen=True, kw_only=True):
    view: str = "fruit"
    bits: Annotated[bool, Switch("In bits", "Take logarithms to base 2.")] = False

    truth: Annotated[int, TRUE_FRUIT] = 2
    predicted: Distribution = (0.1, 0.3, 0.6)
    logits: Distribution | None = None  # when set, the prediction is their softmax

    pet: Annotated[int, TRUE_PET] = 1
    p_dog: Annotated[float, Slider("p, that it is a dog", "The model's prediction.", (0, 1))] = 0.7
    squared: Annotated[bool, Switch("Squared error", "Compare with (p − y)².")] = True

    kind: Annotated[str, KIND] = "pets"
    pets: tuple[Example, ...] = batch_of(CAUTIOUS, 2)
    fruit: tuple[Example, ...] = batch_of(CAUTIOUS, 3)
    chosen: int = 0

    target: Distribution = (0.05, 0.15, 0.8)
    guess: Distribution = (0.3, 0.3, 0.4)
    side: Annotated[str, SIDE] = "predicted"

    @property
    def unit(self) -> float:
        return math.log(2) if self.bits else 1.0

    @property
    def batch(self) -> tuple[Example, ...]:
        return self.pets if self.kind == "pets" else self.fruit

    @property
    def classes(self) -> tuple[str, ...]:
        if self.view == "batch":
            return PETS if self.kind == "pets" else FRUIT
        return PETS if self.view == "binary" else FRUIT

    @property
    def probabilities(self) -> Distribution:
        return tuple(softmax(np.array(self.logits)).tolist()) if self.logits else self.predicted

    def predicting(self, probabilities: Distribution) -> Changes:
        return {"logits": logits_of(probabilities)} if self.logits else {"predicted": probabilities}

    def check(self) -> None:
        super().check()
        examples = [(2, *each) for each in self.pets] + [(3, *each) for each in self.fruit]
        examples += [(3, 0, each) for each in (self.predicted, self.target, self.guess)]
        for classes, truth, shares in examples:
            valid = len(shares) == classes and min(shares) >= 0 and abs(sum(shares) - 1) < 1e-9
            if not (valid and 0 <= truth < classes):
                raise ValueError("probabilities must sum to 1, with one for each class")
        if self.logits is not None and not (
            len(self.logits) == 3 and all(z < 1e3 for z in self.logits) and max(self.logits) > -1e3
        ):
            raise ValueError("there must be three logits, and one of them finite")
        if self.chosen < 0 or not all(
            1 <= len(each) <= MOST_EXAMPLES for each in (self.pets, self.fruit)
        ):
            raise ValueError(f"a batch holds 1 to {MOST_EXAMPLES} examples")


class Result(Struct, frozen=True):
    """Every view is a batch: a row for each example, a column for each class."""

    targets: Array
    predicted: Array
    losses: Array
    winners: Mask  # the most probable classes; more than one in a row is a tie
    entropies: tuple[float, float]  # of the first target and of the first prediction
    divergences: tuple[float, float]  # KL(target ‖ prediction), and the other way round

    @property
    def cost(self) -> float:
        return float(self.losses.mean())

    @property
    def right(self) -> Mask:
        return np.asarray((self.winners == (self.targets == 1)).all(axis=1))

    @property
    def squared_error(self) -> float:
        """(p − y)², for one example of two classes."""
        return float((self.predicted[0, 1] - self.targets[0, 1]) ** 2)

    @property
    def no_divergence(self) -> bool:
        return self.divergences[0] < 0.005


def evaluate(state: State) -> Result:
    one_hot = np.eye(len(state.classes))
    if state.view == "soft":
        targets, predicted = np.array([state.target]), np.array([state.guess])
    else:
        examples = {
            "fruit": ((state.truth, state.probabilities),),
            "binary": ((state.pet, (1 - state.p_dog, state.p_dog)),),
            "batch": state.batch,
        }[state.view]
        targets = one_hot[[truth for truth, _ in examples]]
        predicted = np.array([shares for _, shares in examples])

    def in_units(nats: Array) -> Array:
        return np.where(np.abs(nats) < 1e-15, 0.0, nats / state.unit)

    pair, swapped = np.array([targets[0], predicted[0]]), np.array([predicted[0], targets[0]])
    first, second = in_units(entropy(pair)).tolist()
    forward, backward = in_units(kl(swapped, pair)).tolist()
    return Result(
        targets,
        predicted,
        in_units(cross_entropy(predicted, targets)),
        predicted >= predicted.max(axis=1, keepdims=True) - 1e-12,
        (first, second),
        (forward, backward),
    )
