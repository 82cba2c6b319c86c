"""A small table, drawn like a plot so that it exports with the figure."""

from collections.abc import Sequence

from lossapp.framework.marks import Boxes, Curve, Label, Mark
from lossapp.framework.screen import Axis, Plot

Text = tuple[str, str]  # the words and their role


def table(
    plot_id: str,
    name: str,
    header: Sequence[Text],
    rows: Sequence[Sequence[Text]],
    stressed: Sequence[int] = (),
) -> Plot:
    """The first column names the rows. The `stressed` columns are shaded."""
    width, height = len(header), len(rows) + 1
    marks: list[Mark] = [
        Boxes([column], [0], [column + 1], [height], "panel") for column in stressed
    ]
    marks.append(Curve((0, width), (height - 1, height - 1), "faint", 1.5))
    for down, row in enumerate([header, *rows]):
        y = height - down - 0.5
        (first, role), *rest = row
        marks.append(Label(0, y, first, role, "right", gap=4, dodges=False))
        marks += [
            Label(column + 2, y, text, role, "left", bold=down == 0, dodges=False)
            for column, (text, role) in enumerate(rest)
        ]
    said = []
    for (row_name, _), *cells in rows:
        pairs = zip(header[1:], cells, strict=True)
        values = ", ".join(f"{title} {text}" for (title, _), (text, _) in pairs)
        said.append(f"{row_name}: {values}")
    across, up = Axis("", (0, width), hidden=True), Axis("", (0, height), hidden=True)
    return Plot(plot_id, name, ". ".join(said), across, up, marks)
