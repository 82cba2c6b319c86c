"""What `lossapp fit` prints. The readable form is made from the JSON one, so the two agree."""

from math import isfinite
from typing import Any

from lossapp.compute import Fit
from lossapp.compute.arrays import Array
from lossapp.files.tables import Selection
from lossapp.i18n import _

Report = dict[str, Any]


def as_json(selection: Selection, result: Fit, degree: int, intercept: bool) -> Report:
    names = [column.name for column in selection.columns]
    target = selection.label_name or names.pop()
    form = result.polynomial
    return {
        "x": names,
        "y": target,
        "loss": result.loss.name,
        "degree": degree,
        "intercept": intercept,
        "rows": len(selection),
        "skipped": selection.skipped,
        "classes": list(selection.classes),
        "coefficients": _strict(result.coefficients),
        "polynomial": form
        and {
            "coefficients": _strict(form.coefficients),
            "centre": form.centre,
            "half_width": form.half_width,
            "x_form_misses": bool(form.x_form_misses),
        },
        "cost": result.cost,
        "status": result.status,
        "note": result.note,
        "left_out": [{"reason": why, "lines": lines.tolist()} for why, lines in selection.left_out],
        "notices": [*selection.notices, *map(str, selection.left_out)],
    }


def _strict(values: Array | None) -> Any:
    """JSON has no infinity, and coefficients in powers of x can overflow."""
    if values is None:
        return None
    if values.ndim > 1:
        return [_strict(row) for row in values]
    return [value + 0.0 if isfinite(value) else None for value in values.tolist()]  # no −0


def as_text(report: Report) -> str:
    x, form = report["x"], report["polynomial"]
    lines = [_("{loss} fit of {y} on {inputs}").format(**report, inputs=_(" and ").join(x))]
    lines += [_("Rows: {rows:,} used, {skipped:,} left out").format(**report), ""]
    if report["coefficients"] is not None:
        lines += [*_equations(report, report["coefficients"], x), ""]
    if form:
        shift = f"{'+' if form['centre'] < 0 else '-'} {abs(form['centre']):.15g}"
        lines.append(
            _("Well-conditioned form, in u = ({x} {shift}) / {half_width:.15g}:").format(
                x=x[0], shift=shift, half_width=form["half_width"]
            )
        )
        lines += _equations(report, form["coefficients"], ["u"])
        if form["x_form_misses"]:
            lines.append(
                _("Use this form: rounding makes the one in {x} miss the cost.").format(x=x[0])
            )
        lines.append("")
    lines += [_("Cost: {cost:.10g}").format(**report), _("Status: {status}").format(**report)]
    return "\n".join([*lines, *filter(None, [report["note"]]), *report["notices"]])


def _equations(report: Report, coefficients: list[Any], inputs: list[str]) -> list[str]:
    terms = [""] if report["intercept"] else []
    for power in range(1, report["degree"] + 1):
        terms += [f" * {name}" + (f"^{power}" if power > 1 else "") for name in inputs]
    digits = 17 if report["polynomial"] and inputs is report["x"] else 10  # powers of x cancel

    def total(row: list[float | None]) -> str:
        shown = (_("(too large)") if value is None else f"{value:.{digits}g}" for value in row)
        parts = [value + term for value, term in zip(shown, terms, strict=True)]
        signed = (f"- {part[1:]}" if part[0] == "-" else f"+ {part}" for part in parts[1:])
        return " ".join([parts[0], *signed])

    classes = report["classes"]
    if len(classes) > 2:
        return [
            _("score({c}) = {total}").format(c=c, total=total(row))
            for c, row in zip(classes, coefficients, strict=True)
        ]
    left = (
        _("score({classes} against {other})").format(classes=classes[1], other=classes[0])
        if classes
        else report["y"]
    )
    return [f"{left} = {total(coefficients)}"]
