"""The Descent tab's notebooks: each run, step for step."""

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array
from lossapp.compute.best import Best
from lossapp.compute.descent import Pair, batch_size
from lossapp.framework.lab import Lab, Labs, Model, Run, Scored, Task
from lossapp.lessons.common.models.labs import point_examples
from lossapp.lessons.descent.runs import Runner, Runs
from lossapp.lessons.descent.state import METHODS, State


def _runs(state: State, result: Runs) -> Lab:
    tasks = [_task(state, result, runner) for runner in result.runners]
    examples = point_examples(state.points)
    if any(task.run and task.run.optimiser.method == "mini-batch" for task in tasks):
        examples = replace(examples, order=state.inputs.shuffle)
    return Lab(examples, Model([state.scaling.centre], [state.scaling.unit]), tasks)


def _task(state: State, result: Runs, runner: Runner) -> Task:
    loss, optimiser = runner.entry.loss, runner.entry.optimiser
    ground = next(each for each in result.grounds if each.loss == loss)
    assert ground.best and ground.lowest and runner.cost is not None
    optimiser = replace(optimiser, batch_size=batch_size(state.inputs, optimiser))
    return Task(
        loss,
        Best(_weights(ground.lowest), ground.best.cost, ground.best.status, ground.best.note),
        Scored(_weights(runner.weights), runner.cost),
        Run(optimiser, _weights(result.start), runner.step),
        title=METHODS[optimiser.method] if state.view == "methods" else "",
    )


def _weights(pair: Pair) -> Array:
    slope, intercept = pair
    return np.array([intercept, slope])


LABS: Labs = dict.fromkeys(("run", "valley", "costs", "methods"), _runs)
