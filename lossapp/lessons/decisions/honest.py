"""Honest probabilities: which statement a loss rewards, and whether a model's can be trusted."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute import calibration
from lossapp.compute.arrays import Span
from lossapp.compute.cache import cached
from lossapp.compute.calibration import AbsoluteError, Reliability, expected_loss
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CrossEntropy
from lossapp.compute.losses.probability import sigmoid
from lossapp.framework.captions import caption
from lossapp.framework.controls import Changes, best_button
from lossapp.framework.marks import Curve, Label, Mark, Points, Segments
from lossapp.framework.numbers import ceiling, number, plain
from lossapp.framework.pins import Ghost
from lossapp.framework.screen import DATA_PLOT, Axis, Plot, Readout, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.common.plots import costs
from lossapp.lessons.decisions import arithmetic, parts
from lossapp.lessons.decisions.parts import UNIT, say
from lossapp.lessons.decisions.scoring import (
    TEMPERATURES,
    Recipe,
    Scores,
    scores_of,
    temperature_of,
)
from lossapp.lessons.decisions.state import LOSSES, TITLES, State

CLOSE = 1.15  # a temperature within this factor of the best is about right
FEW = 10  # examples in a bin: too few to trust
TAIL = np.geomspace(1e-7, 5e-3, 8)  # where a loss may rise without end
STATEMENTS = np.concatenate([np.linspace(0, 1, 101), TAIL, 1 - TAIL])


class Judged(Struct, frozen=True):
    """Held-out probabilities at one temperature."""

    bins: Reliability
    cross_entropy: float
    brier: float
    bias: float  # the mean probability less the share of positives, in standard errors


class Result(Struct, frozen=True):
    expected: float
    best: Span  # the statements of least expected loss
    scores: Scores | None  # this and the next two are None while they are computed
    judged: Judged | None
    best_temperature: float | None
    is_calibrated: bool  # as far as a temperature can make it


def recipe_of(state: State) -> Recipe:
    plain_model = state.given or state.loss == CrossEntropy.name
    return state.recipe if plain_model else state.recipe._replace(loss=LOSSES[state.loss])


def evaluate(state: State) -> Result:
    loss, scores = LOSSES[state.loss], scores_of(state.data, recipe_of(state))
    best = temperature_of(state.data, scores) if scores else None
    return Result(
        float(expected_loss(loss, state.stated, state.truth)),
        _best_statement(loss, state.truth),
        scores,
        _judged(state.data, scores, state.temperature) if scores else None,
        best,
        best is not None and 1 / CLOSE < state.temperature / best < CLOSE,
    )


_best_statement = lru_cache(8)(calibration.best_statement)


@cached(2)
def _judged(data: Dataset, scores: Scores, temperature: float) -> Judged:
    positive, logits = scores.positive, scores.log_odds / temperature
    p = scores.p if temperature == 1 else sigmoid(logits)
    bins = calibration.reliability(p, positive)
    error = np.sqrt(max(float(p @ (1 - p)), 1.0))
    bias = float(bins.counts @ (bins.stated - bins.observed) / error)
    cross_entropy = CrossEntropy().cost(logits, positive.astype(float))
    return Judged(bins, cross_entropy, calibration.brier(p, positive), bias)


def draw(state: State, result: Result) -> Screen:
    scores, judged, best = result.scores, result.judged, result.best_temperature
    cross_entropy, brier = (judged.cross_entropy, judged.brier) if judged else (None, None)
    to_best = best_button(
        _("Best T"),
        _("Go to the temperature with the lowest cross-entropy on these held-out examples."),
        {"temperature": float(f"{best:.3g}")} if best else None,
    )
    return Screen(
        readouts=[
            Readout("expected", _("Expected loss"), number(result.expected), _role(state)),
            Readout(
                "cross-entropy",
                _("Validation cross-entropy"),
                number(cross_entropy),
            ),
            Readout("brier", _("Validation Brier"), number(brier)),
        ],
        note=f"{_reward(state, result.best)} {_verdict(state, result)}",
        figure=Row([_statement_plot(state, result), _reliability_plot(state, judged)]),
        knobs=state.knobs("loss", "truth", "temperature"),
        more=[state.knob("stated"), to_best, *parts.data_knobs(state)],
        ghosts=(lambda: [_ghost(judged)]) if judged else None,
        arithmetic=lambda: [
            arithmetic.of_statement(LOSSES[state.loss], state.stated, state.truth),
            *(arithmetic.of_probabilities(scores, state.temperature) if scores else ()),
        ],
        counts_left_out=1,  # the first plot is of theory, not of rows
    )


def _role(state: State) -> str:
    return "mae" if state.loss == AbsoluteError.name else state.loss


def _reward(state: State, best: Span) -> str:
    low, high = (plain(each, 3) for each in best)
    if low != high:
        return say("rewards_any", low=low, high=high)
    if state.truth not in best:
        return say("rewards_lie", best=low, truth=plain(state.truth, 3))
    always = state.loss in ("cross-entropy", "brier")
    return say("rewards_truth" if always else "rewards_truth_here", best=low)


def _verdict(state: State, result: Result) -> str:
    best, judged = result.best_temperature, result.judged
    if best is None or judged is None:
        return say("computing")
    if judged.cross_entropy == np.inf:
        return say("certain_and_wrong")
    if best in TEMPERATURES:
        return say("wants_colder" if best < 1 else "wants_hotter")
    if not result.is_calibrated:
        return say("too_sure" if best > state.temperature else "too_timid", best=plain(best, 2))
    if abs(judged.bias) > 3:
        return say("too_high" if judged.bias > 0 else "too_low")
    return say("about_right")


def _statement_plot(state: State, result: Result) -> Plot:
    loss, truth, role = LOSSES[state.loss], state.truth, _role(state)
    best = sum(result.best) / 2
    lowest = best, float(expected_loss(loss, best, truth))
    stated = np.sort(np.concatenate([STATEMENTS, [best], sigmoid([-1, 1])]))
    top = 1.0 if loss.bounded else ceiling(2.8 * float(expected_loss(loss, 0.5, truth)))

    def move(x: float, __: float) -> Changes:
        return {"stated": min(max(round(x, 2), 0.0), 1.0)}

    name = _("lowest") if plain(result.best[0], 3) == plain(best, 3) else _("one of the lowest")
    marks: list[Mark] = [
        Curve((truth, truth), (0, top), "muted", 1.5, "dashed"),
        Curve(stated, expected_loss(loss, stated, truth), role, dash="solid"),
        Label(
            truth,
            top,
            _("the truth q"),
            "muted",
            "below-left" if truth > 0.5 else "below-right",
            15,
        ),
        *costs.minimum_marks(lowest, role, name, lambda: {"stated": best}),
        *costs.marker((state.stated, min(result.expected, top)), _("the statement"), move),
    ]
    said = say(
        "statement",
        stated=plain(state.stated, 3),
        loss=number(result.expected),
        best=plain(best, 3),
    )
    across, up = Axis(_("stated probability p"), UNIT), Axis(_("expected loss"), (0, top))
    title = _("What “{loss}” rewards").format(loss=TITLES[state.loss])
    return Plot("statement", _("Expected loss"), said, across, up, marks, title)


def _reliability_plot(state: State, judged: Judged | None) -> Plot:
    name = _("Reliability diagram")
    if judged is None:
        return parts.pending(DATA_PLOT, name)
    (stated, observed, counts), (low, high) = judged.bins, judged.bins.interval()
    role, many = "ink" if state.given else _role(state), counts >= FEW
    marks = [
        Curve(UNIT, UNIT, "muted", 1.5, "dashed"),
        Segments(stated, low, stated, high, role, 2, opacity=0.45),
        Curve(stated[many], observed[many], role, dash="solid"),
        Points(stated[many], observed[many], role, size=14),
        Points(stated[~many], observed[~many], role, size=11, hollow=True),
        Label(0, 1, _("dashed: honest"), "muted", "below-right", 15, bold=False),
    ]
    if not many.all():
        few = _("hollow: under {count} examples").format(count=FEW)
        marks.append(Label(1, 0, few, "muted", "above-left", 15, bold=False))
    rows = zip(stated.tolist(), observed.tolist(), counts.tolist(), strict=True)
    said = " ".join(
        say("bin", stated=plain(p, 2), observed=plain(share, 2), count=count)
        for p, share, count in rows
    )
    truly = _("share truly {positive}").format(**parts.class_names(state))
    across, up = Axis(_("stated probability p"), UNIT), Axis(truly, UNIT)
    loss = "" if state.given else TITLES[state.loss]
    title = caption(_("Reliability"), loss, parts.source(state))
    return Plot(DATA_PLOT, name, said, across, up, marks, title, picks_classes=True)


def _ghost(judged: Judged) -> Ghost:
    stated, observed, counts = judged.bins
    joined = counts >= (FEW if np.count_nonzero(counts >= FEW) > 1 else 1)
    return Ghost.of(stated[joined], observed[joined], "ink", _("Brier"), judged.brier)
