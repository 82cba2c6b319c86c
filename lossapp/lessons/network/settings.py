"""The controls for training on two classes."""

from msgspec.structs import replace

from lossapp.compute.expression.class_loss import class_mistake_in
from lossapp.framework.controls import Button, Changes, Knob
from lossapp.i18n import _
from lossapp.lessons.common.models.losses import hyperparameter_knobs
from lossapp.lessons.network.parts import new_start, size_knob
from lossapp.lessons.network.samples import SHAPES
from lossapp.lessons.network.state import MOST_LAYERS, OWN, TYPED, State, menu


def main_knobs(state: State) -> list[Knob]:
    def choose_loss(name: str) -> Changes:
        return {"loss": name, "unfolded": state.unfolded or name == TYPED}  # its box is there

    name = _("Your table") if state.data.table.is_own else _("Real data")
    shape = state.knob("shape", more=SHAPES if state.data.simulated else SHAPES | {OWN: name})
    return [shape, replace(state.knob("loss"), edit=choose_loss), size_knob(state, "layers")]


def loss_knobs(state: State) -> list[Knob]:
    if state.loss != TYPED:
        return hyperparameter_knobs([state.recipe.chosen_loss], state.hyperparameters)
    mistake = class_mistake_in(state.typed)
    box = state.knob("typed", mistake=(mistake.start, mistake.end) if mistake else None)
    return [replace(box, edit=state.typing)]


def further_knobs(state: State) -> list[Knob | Button]:
    simulated = state.shape != OWN
    fresh = Button(
        "resample",
        _("New sample"),
        _("Draw fresh points."),
        lambda: {"sample": (state.sample + 1) % 10**9},
        enabled=simulated,
    )
    return [
        _depth_knob(state),
        state.knob("activation"),
        replace(state.knob("features"), edit=lambda chosen: {"features": chosen} if chosen else {}),
        *state.knobs("method", "rate", "batch", "penalty"),
        *state.knobs(*["strength"] * (state.penalty != "none")),
        *state.knobs("flipped", "held_out", *["noise"] * simulated),
        *loss_knobs(state),
        *state.knobs("show_held_out", "decay"),
        new_start(state),
        fresh,
    ]


def _depth_knob(state: State) -> Knob:
    def edit(count: int) -> Changes:
        added = (state.layers[-1:] or (4,)) * count
        return {"layers": (state.layers + added)[:count], "enlarged": None}

    help = _("How many hidden layers. The + and − on the diagram change each one's neurons.")
    control = menu(_("Layers"), help, {each: str(each) for each in range(MOST_LAYERS + 1)})
    return Knob("depth", control, len(state.layers), edit)
