"""Everything that a tab shows for one State."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span, Viewport
from lossapp.framework.controls import Button, Editor, Knob, Playback
from lossapp.framework.marks import Curve, Mark
from lossapp.framework.pins import Ghost
from lossapp.framework.tilt import Angle
from lossapp.i18n import _

DATA_PLOT = "data"  # the id of the plot of a lesson's points

Box = tuple[float, float, float, float]  # left, top, width, height
Columns = Mapping[str, Array | Sequence[str]]


class Formula(Struct, frozen=True, forbid_unknown_fields=True):
    latex: str
    spoken: str
    role: str = "ink"


class Axis(Struct, frozen=True):
    label: str
    span: Span
    log: bool = False
    whole: bool = False  # ticks at whole numbers only
    ticks: Mapping[float, str] | None = None  # named ticks in place of numbers
    follows: bool = False  # an axis is held still during a drag, unless it follows
    hidden: bool = False
    picks: Literal["", "x", "y"] = ""  # its title offers the table's other columns for this


BLANK = Axis("", (0, 1), hidden=True)  # for a plot of words or shapes


@dataclass(frozen=True, eq=False)
class Surface:
    """What a plot needs to be tilted into 3D. With only a role, its costs are still to come."""

    role: str
    costs: Array | None = None  # rows run up the y axis, evenly from end to end of the viewport
    viewport: Viewport | None = None
    tints: Array | None = None  # how much of the role's colour each cost takes
    contours: Curve | None = None  # the same mark as the plot's own


class Plot(Struct, frozen=True):
    id: str
    name: str
    description: str  # what it shows right now, in words, for a screen reader
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    equal: bool = False  # one unit is as long on both axes
    editor: Editor | None = None
    square: bool = False  # the two axes are equally long
    home: Viewport | None = None  # a plot that has one can be zoomed
    picks_classes: bool = False  # its title offers the table's other classes
    surface: Surface | None = None  # a plot that has one, and a `height`, can be tilted
    height: Axis | None = None
    angle: Angle | None = None  # the frame sets it while the plot is tilted


class Row(Struct, frozen=True):
    parts: Sequence["Plot | Row"]
    weights: Sequence[float] | None = None


class Column(Row, frozen=True):
    """The same, from top to bottom."""


class Readout(Struct, frozen=True):
    id: str
    label: str
    text: str
    role: str = "ink"
    plain_label: str = ""  # for while it is covered, if the label itself would tell


class Arithmetic(Struct, frozen=True):
    """The arithmetic behind a number: a row for each example, then the steps to the total."""

    title: str
    columns: Columns
    totals: Sequence[tuple[str, str]]  # the last is the number on screen
    snippet: Callable[[], str]  # NumPy that prints it


class Screen(Struct, frozen=True, kw_only=True):
    readouts: Sequence[Readout]
    figure: Plot | Row
    note: str = ""  # a sentence or two on what is happening now
    formulas: Sequence[Formula] = ()  # after the guide's own
    knobs: Sequence[Knob] = ()
    more: Sequence[Knob | Button] = ()  # shown once the State is unfolded
    buttons: Sequence[Button] = ()
    playback: Playback | None = None
    arithmetic: Callable[[], Sequence[Arithmetic]] | None = None
    ghosts: Callable[[], Sequence[Ghost]] | None = None  # the models on show, for Pin
    beside_arithmetic: int = 0  # which of the plots stays while the arithmetic is open
    counts_left_out: int | None = None  # which one counts the rows left out, if not that one

    @property
    def plots(self) -> list[Plot]:
        return [plot for plot, __ in arrange(self.figure, (0, 0, 1, 1))]

    @property
    def editor(self) -> Editor | None:
        return next((plot.editor for plot in self.plots if plot.editor), None)


def blank_screen(note: str) -> Screen:
    """Only a sentence, which says why there is nothing else."""
    return Screen(readouts=(), note=note, figure=Plot("none", _("No plot"), note, BLANK, BLANK, ()))


def with_plots(screen: Screen, change: Callable[[Plot], Plot]) -> Screen:
    def changed(part: Plot | Row) -> Plot | Row:
        return (
            change(part)
            if isinstance(part, Plot)
            else replace(part, parts=[*map(changed, part.parts)])
        )

    return replace(screen, figure=changed(screen.figure))


def held(plot: Plot, before: Plot | None) -> Plot:
    """A moving axis hides the change being taught, so it waits for the end of the drag."""
    if before is None or before.id != plot.id:
        return plot

    def still(axis: Axis, old: Axis) -> Axis:
        return old if (axis.label, axis.log) == (old.label, old.log) and not axis.follows else axis

    measured = before.surface and before.surface.costs is not None
    if plot.height and before.height and measured:
        plot = replace(plot, height=still(plot.height, before.height))
    return replace(plot, x=still(plot.x, before.x), y=still(plot.y, before.y))


def arrange(figure: Plot | Row, box: Box) -> Iterator[tuple[Plot, Box]]:
    """Each plot with its share of the box."""
    if isinstance(figure, Plot):
        yield figure, box
        return
    left, top, width, height = box
    weights = figure.weights or [1] * len(figure.parts)
    done = 0.0
    for part, weight in zip(figure.parts, weights, strict=True):
        share = weight / sum(weights)
        if isinstance(figure, Column):
            yield from arrange(part, (left, top + done * height, width, share * height))
        else:
            yield from arrange(part, (left + done * width, top, share * width, height))
        done += share
