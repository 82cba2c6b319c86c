"""Writes losses.md from the catalogue: `python docs/make_losses.py`."""

from pathlib import Path

from lossapp.compute.losses import CLASSIFICATION, DISTRIBUTION, REGRESSION, Loss
from lossapp.framework.loss_text import about, symbols

PAGE = Path(__file__).with_name("losses.md")
GROUPS = {"Regression": REGRESSION, "Two classes": CLASSIFICATION, "Distributions": DISTRIBUTION}
INTRODUCTION = """\
# The catalogue of losses

Generated from `resources/losses.toml` by `python docs/make_losses.py`.

A loss is called as `loss(prediction, target)` and scores each example. Its cost is the mean over
the examples; RMSE then takes the root. Gradients are by the prediction. [A] is 1 where A holds
and 0 elsewhere. Logarithms are natural. Keras and scikit-learn take the target first; PyTorch
takes the prediction first. A library that is not listed under a loss has no ready-made form of it.
"""


def entry(loss: Loss) -> list[str]:
    shape = (
        "Convex." if loss.convex else "Not always convex." if loss.hyperparameter else "Not convex."
    )
    text = about(loss)
    lines = [
        f"### {text.title} (`{loss.name}`)",
        "",
        f"{text.use} {shape}",
        "",
        f"- Loss: $`{text.formula}`$",
        f"- Gradient: $`{text.derivative_formula}`$",
    ]
    if setting := loss.hyperparameter:
        default = getattr(loss, setting.field)
        lines.append(f"- {text.hyperparameter}: option `{setting.field}`, {default:g} by default")
    lines += [f"- {n.library}: `{n.name}`. {n.difference}".rstrip() for n in text.equivalents]
    return [*lines, ""]


def page() -> str:
    lines = [INTRODUCTION]
    for title, registry in GROUPS.items():
        losses = [kind() for kind in registry.values()]
        lines += [f"## {title}", "", symbols(losses[0]), ""]
        for loss in losses:
            lines += entry(loss)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
