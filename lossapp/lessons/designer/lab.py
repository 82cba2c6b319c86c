"""The Designer's notebooks: the best fit under each loss that is ticked or typed."""

from lossapp.framework.lab import Lab, Labs, Task
from lossapp.lessons.common.models.labs import class_examples, frame_model, line_lab, line_task
from lossapp.lessons.designer import classification, regression, typed
from lossapp.lessons.designer.state import State


def _lines(state: State, result: regression.Result) -> Lab:
    tasks = [line_task(loss, "line", best) for loss, best in result.lines.items()]
    return line_lab(state.points, "line", tasks)


def _boundaries(state: State, result: classification.Result) -> Lab:
    bests = {result.losses[entry]: each.best for entry, each in result.found.items() if each}
    tasks = [Task(loss, best) for loss, best in bests.items()]
    return Lab(class_examples(state.classes), frame_model(state.classes), tasks)


def _typed(state: State, result: typed.Result) -> Lab:
    assert result.design
    own = line_task(state.typed_loss, "line", result.design.best)
    rivals = [line_task(loss, "line", best) for loss, best in result.lines.items()]
    return line_lab(state.points, "line", [own, *rivals])


LABS: Labs = {"regression": _lines, "classification": _boundaries, "typed": _typed}
