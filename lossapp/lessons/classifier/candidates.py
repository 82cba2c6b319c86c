"""Three boundaries, ranked by their cost."""

from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.boundary import Boundary, Scores
from lossapp.framework.controls import Changes
from lossapp.framework.marks import Label, Mark
from lossapp.framework.numbers import ceiling, number, percent
from lossapp.framework.screen import Axis, Plot, Row, Screen
from lossapp.i18n import _, listed
from lossapp.lessons.classifier import parts
from lossapp.lessons.classifier.boundaries import scores_of
from lossapp.lessons.classifier.parts import count_of, say
from lossapp.lessons.classifier.state import LETTERS, TITLES, State
from lossapp.lessons.common.plots.boundaries import boundary_marks
from lossapp.lessons.common.plots.shapes import bar


class Result(Struct, frozen=True):
    all_scores: list[Scores]  # one for each candidate
    cheapest: list[int]


def evaluate(state: State) -> Result:
    all_scores = [
        scores_of(state.data, state.chosen_loss, Boundary(angle, position, state.confidence))
        for angle, position in state.candidates
    ]
    least = min(each.cost for each in all_scores)
    return Result(all_scores, [at for at, each in enumerate(all_scores) if each.cost == least])


def draw(state: State, result: Result) -> Screen:
    chosen = result.all_scores[state.candidate]
    return Screen(
        readouts=parts.score_readouts(chosen),
        note=f"{say('showing', name=LETTERS[state.candidate])} {_ranking_note(result)}",
        formulas=[parts.formula(chosen.loss)],
        figure=Row([_boundaries(state, result), _bars(state, result)], [3, 2]),
        knobs=state.knobs("candidate", "loss", "confidence"),
        ghosts=lambda: parts.ghost_of(state.data, chosen),
        arithmetic=lambda: [
            replace(parts.arithmetic_of(state.data, scores), title=letter)
            for letter, scores in zip(LETTERS, result.all_scores, strict=True)
        ],
    )


def _ranking_note(result: Result) -> str:
    """A winner is named only if the costs on screen bear it out."""
    best = result.all_scores[result.cheapest[0]]
    *others, last = (
        letter
        for letter, scores in zip(LETTERS, result.all_scores, strict=True)
        if number(scores.cost) == number(best.cost)
    )
    if not others:
        return say("winner", name=last, mistakes=count_of(best.mistakes))
    exact = len(result.cheapest) > len(others)
    return say("tie" if exact else "near_tie", names=listed([*others, last]))


def _boundaries(state: State, result: Result) -> Plot:
    marks: list[Mark] = []
    for index, (letter, scores) in enumerate(zip(LETTERS, result.all_scores, strict=True)):
        if index == state.candidate:
            marks += boundary_marks(state.data, parts.viewport_of(state), scores.weights, letter)
        else:
            marks += boundary_marks(
                state.data, parts.viewport_of(state), scores.weights, letter, "muted", dash="dashed"
            )

    def edit(angle: float, position: float) -> Changes:
        candidates = list(state.candidates)
        candidates[state.candidate] = angle, position
        return {"candidates": tuple(candidates)}

    chosen = Boundary(*state.candidates[state.candidate], state.confidence)
    marks += parts.handles(state, chosen, edit)
    return parts.classes_plot(state, result.all_scores[state.candidate], marks, rings=False)


def _bars(state: State, result: Result) -> Plot:
    top = ceiling(1.3 * max(each.cost for each in result.all_scores))
    marks: list[Mark] = []
    said = []
    for index, scores in enumerate(result.all_scores):
        cost, few = scores.cost, len(state.data) < 1000
        wrong = _("{mistakes} wrong").format(
            mistakes=scores.mistakes if few else percent(1 - scores.accuracy)
        )
        opacity = 0.9 if index == state.candidate else 0.3
        marks += [
            bar(index, 0.33, (0, cost), state.loss, opacity, outline=True),
            Label(index, cost, number(cost), state.loss, size=19, gap=4),
            Label(index, cost, wrong, "ink", bold=False, gap=28),
        ]
        said.append(
            _("{name} costs {cost}, with {mistakes}.").format(
                name=LETTERS[index], cost=number(cost), mistakes=count_of(scores.mistakes)
            )
        )
    return Plot(
        "ranking",
        _("Ranking"),
        " ".join(said),
        Axis(_("boundary"), (-0.5, 2.5), ticks=dict(enumerate(LETTERS))),
        Axis(_("{loss} cost").format(loss=TITLES[state.loss]), (0, top)),
        marks,
        title=_("Lower is better"),
    )
