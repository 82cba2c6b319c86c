"""Each kind of mark and axis lands on the pixels where it belongs, on screen and in a file."""

import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtTest import QTest

from driving import LEFT, settle
from lossapp.framework.marks import Area, Boxes, Curve, Handle, Label, Points, Segments, Shading
from lossapp.framework.screen import Axis, Column, Plot, Row
from lossapp.framework.state import State
from lossapp.lessons import LESSONS
from lossapp.ui.data.columns import ColumnPicker
from lossapp.ui.document import Document
from lossapp.ui.export.formats import written
from lossapp.ui.gestures import Gestures
from lossapp.ui.plots.figure import Figure, paint_figure
from lossapp.ui.theme import Theme

SIZE = QSize(640, 420)
X, Y = Axis("x", (10, 30)), Axis("y", (-4, 6))
BLUE, GREEN = "blue", "green"


def plot(*marks, x=X, y=Y, **options):
    """On a pale ground that fills its frame, by which the picture is measured."""
    ground = Boxes([x.span[0]], [y.span[0]], [x.span[1]], [y.span[1]], "panel")
    return Plot("probe", "Probe", "", x, y, [ground, *marks], **options)


class Picture:
    """Knows nothing of the plotting code: it finds the frame, and does its own arithmetic."""

    def __init__(self, image, shown):
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        self.rgb, self.shown = rows[..., :3].astype(int), shown
        ground = self.mask("panel", within=0)
        down, across = (np.flatnonzero(ground.sum(axis=axis) > 25) for axis in (1, 0))
        if len(down) and len(across):
            self.left, self.right, self.top, self.bottom = *across[[0, -1]], *down[[0, -1]]

    def mask(self, role, within=60):
        return np.abs(self.rgb - Theme().colour(role).getRgb()[:3]).sum(axis=2) <= within

    def spot(self, x, y):
        def share(value, axis):
            low, high = axis.span
            if axis.log:
                return math.log(value / low) / math.log(high / low)
            return (value - low) / (high - low)

        return (
            self.left + share(x, self.shown.x) * (self.right - self.left),
            self.bottom - share(y, self.shown.y) * (self.bottom - self.top),
        )

    def colour(self, x, y):
        across, down = self.spot(x, y)
        return self.rgb[round(down), round(across)]

    def has(self, role, x, y, reach=2):
        across, down = map(round, self.spot(x, y))
        near = np.s_[down - reach : down + reach + 1, across - reach : across + reach + 1]
        return bool(self.mask(role)[near].any())

    def extent(self, role):
        """Left, top, right and bottom of all that is drawn in this role."""
        down, across = np.nonzero(self.mask(role))
        return across.min(), down.min(), across.max(), down.max()

    def centre(self, role):
        left, top, right, bottom = self.extent(role)
        return (left + right) / 2, (top + bottom) / 2


@pytest.fixture
def edits():
    return []


@pytest.fixture
def figure(qtbot, edits):
    columns = ColumnPicker(Document(LESSONS), LESSONS[0])
    made = Figure(Gestures(lambda changes, _: edits.append(changes), lambda: None, State, columns))
    qtbot.addWidget(made)
    made.setStyleSheet("background: white")
    made.resize(SIZE)
    made.show()
    return made


def on_screen(figure, shown):
    figure.show_figure(shown, Theme())
    settle()
    return figure.grab().toImage()


def in_a_file(shown):
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint_figure(painter, shown, image.rect(), Theme(live=False))
    return image


@pytest.fixture(params=["on screen", "in a file"])
def paint(request, figure):
    def paint(*marks, **options):
        shown = plot(*marks, **options)
        image = on_screen(figure, shown) if request.param == "on screen" else in_a_file(shown)
        return Picture(image, shown)

    return paint


def near(*values, by=2):
    return pytest.approx(values, abs=by)


def test_a_curve_joins_its_points_and_breaks_at_a_gap(paint):
    picture = paint(Curve([12, 16, 18, 20, 22, 28], [-3, 5, 5, np.nan, 5, 2], BLUE))
    assert all(picture.has(BLUE, *spot) for spot in [(14, 1), (17, 5), (25, 3.5)])
    assert not any(picture.has(BLUE, *spot) for spot in [(20, 5), (14, 3), (11, -3.5)])


def test_a_curve_from_far_away_keeps_its_course_and_stays_in_the_frame(paint):
    picture = paint(Curve([-1e9, 1e9], [-5e8 - 9, 5e8 - 9], BLUE))  # y = x / 2 − 9
    assert all(picture.has(BLUE, x, x / 2 - 9) for x in (12, 20, 28))
    assert picture.extent(BLUE) == near(
        picture.left, picture.top, picture.right, picture.bottom, by=4
    )


@pytest.mark.parametrize(("dash", "least", "most"), [("solid", 1, 1), ("dashed", 0.6, 0.8)])
def test_a_curves_width_and_dash(paint, dash, least, most):
    picture = paint(Curve([10, 30], [1, 1], BLUE, 8, dash))
    ink = picture.mask(BLUE)[:, picture.left + 3 : picture.right - 3]
    assert ink.sum(axis=0).max() == pytest.approx(8, abs=1)
    assert least <= ink.any(axis=0).mean() <= most


def test_segments_are_apart_and_an_arrow_is_at_the_end(paint):
    picture = paint(Segments([12, 20], [-2, 4], [12, 28], [3, 4], BLUE, 3, arrows=True))
    assert picture.has(BLUE, 12, 0) and picture.has(BLUE, 24, 4)
    assert not picture.has(BLUE, 16, 3.5)
    start, end = (round(picture.spot(x, 4)[0]) for x in (20, 28))
    thickness = picture.mask(BLUE).sum(axis=0)
    assert thickness[end - 7] >= 2 * thickness[start + 7] > 0


def test_an_area_is_filled_at_its_opacity(paint):
    picture = paint(Area([12, 28, 12], [-3, -3, 5], BLUE, 0.5))
    blue, ground = (np.array(Theme().colour(role).getRgb()[:3]) for role in (BLUE, "panel"))
    assert tuple(picture.colour(15, -1)) == near(*(blue + ground) / 2)
    assert tuple(picture.colour(25, 3)) == near(*ground)


def test_boxes_lie_between_their_corners(paint):
    picture = paint(Boxes([24], [3], [14], [-1], BLUE))
    assert picture.extent(BLUE) == near(*picture.spot(14, 3), *picture.spot(24, -1))


@pytest.mark.parametrize("x", [12, 29])
def test_an_errors_square_is_square_and_turns_away_from_the_edge(paint, x):
    picture = paint(Boxes([x], [-1], None, [3], BLUE))
    (across, top), bottom = picture.spot(x, 3), picture.spot(x, -1)[1]
    left = across if x == 12 else across - (bottom - top)
    assert picture.extent(BLUE) == near(left, top, left + bottom - top, bottom)


def test_shading_has_its_rows_upwards_and_its_columns_rightwards(paint):
    weights = np.zeros((11, 21, 2))
    weights[7:10, 2:5, 0] = weights[1:4, 13:16, 1] = 1
    picture = paint()  # the frame is measured first, since the shading hides the ground
    picture.rgb = paint(Shading(weights, (BLUE, GREEN), X.span, Y.span)).rgb
    assert picture.centre(BLUE) == near(*picture.spot(13, 4))
    assert picture.centre(GREEN) == near(*picture.spot(24, -2))


@pytest.mark.parametrize("shape", ["circle", "square", "diamond", "cross"])
def test_a_point_is_centred_and_one_off_the_plot_is_not_drawn(paint, shape):
    picture = paint(Points([14, 30.3, 20], [3, 0, -4.2], BLUE, shape))
    assert picture.centre(BLUE) == near(*picture.spot(14, 3))


def test_a_points_size_and_hollow(paint):
    picture = paint(Points([20], [1], BLUE, size=40, hollow=True))
    left, top, right, bottom = picture.extent(BLUE)
    assert (right - left, bottom - top) == near(41, 41)
    assert not picture.has(BLUE, 20, 1)


def test_each_class_has_a_shape_of_its_own(paint):
    shapes = ("circle", "square", "triangle", "diamond", "star", "cross")
    inks = [paint(Points([20], [1], BLUE, shape, 30)).mask(BLUE) for shape in shapes]
    assert all((a ^ b).sum() > 60 for at, a in enumerate(inks) for b in inks[:at])


def test_a_handle_waits_at_the_edge_and_has_a_halo_if_it_moves(paint):
    picture = paint(Handle(15, 99, "far", role=BLUE))
    assert picture.centre(BLUE) == near(*picture.spot(15, 6))
    still, moving = (paint(Handle(20, 1, "", move, role=BLUE)) for move in (None, dict))
    assert still.mask("panel", 0).sum() - moving.mask("panel", 0).sum() > 400


@pytest.mark.parametrize(
    ("side", "way"),
    [("centre", (0, 0)), ("left", (-1, 0)), ("above", (0, -1)), ("below-right", (1, 1))],
)
def test_a_label_is_on_its_side(paint, side, way):
    picture = paint(Label(20, 1, "HHHH", BLUE, side, 24))
    away = np.subtract(picture.centre(BLUE), picture.spot(20, 1))
    assert tuple(np.sign(away) * (np.abs(away) > 6)) == way


def test_labels_stay_inside_and_clear_of_each_other(paint):
    picture = paint(*(Label(30, 6, "HHHH", role, "above-right", 24) for role in (BLUE, GREEN)))
    first, second = picture.extent(BLUE), picture.extent(GREEN)
    assert picture.top <= first[1] < first[3] < second[1] and second[2] <= picture.right


def test_an_anchored_label_leaves_a_curve_for_a_free_side(paint):
    x = np.linspace(10, 30, 121)
    valley = Curve(x, 4 * np.abs(x - 20), GREEN)
    picture = paint(valley, Label(20, 0, "minimum", BLUE, "above", gap=16, anchored=True))
    assert 0 < picture.extent(BLUE)[1] - picture.spot(20, 0)[1] < 30


def test_log_axes(paint):
    x, y = Axis("", (1e-3, 10), log=True), Axis("", (1, 1e6), log=True)
    marks = Points([0.02], [3e4], BLUE), Handle(2, 40, "", role=GREEN)
    picture = paint(*marks, x=x, y=y)
    assert picture.centre(BLUE) == near(*picture.spot(0.02, 3e4))
    assert picture.centre(GREEN) == near(*picture.spot(2, 40))


@pytest.mark.parametrize(("option", "ratio"), [("equal", 2), ("square", 1)])
def test_the_shape_of_a_frame(paint, option, ratio):
    picture = paint(**{option: True})
    assert picture.right - picture.left == pytest.approx(
        ratio * (picture.bottom - picture.top), abs=4
    )


def texts(shown):
    """Each piece of text in the plot as SVG, with the middle of its place."""

    def write(buffer):
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setResolution(96)
        with QPainter(generator) as painter:
            paint_figure(painter, shown, QRect(QPoint(), SIZE), Theme(live=False))

    for group in ElementTree.fromstring(written(write)).iterfind(".//{*}g"):
        for text in group.iterfind("{*}text"):
            *_, across, down = map(float, re.findall(r"[-\d.e]+", group.get("transform")))
            yield (
                text.text,
                across + float(text.get("x")) + 4.5 * len(text.text),
                down + float(text.get("y")) - 5,
            )


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis("", (-0.3, 0.45)), {"−0.2": -0.2, "0": 0, "0.4": 0.4}),
        (Axis("", (2018.5, 2021.5), whole=True), {"2019": 2019, "2021": 2021}),
        (Axis("", (0.01, 1e4), log=True), {"0.01": 0.01, "1": 1, "100": 100, "10⁴": 1e4}),
        (Axis("", (0, 3), ticks={0.5: "cat", 2: "dog"}), {"cat": 0.5, "dog": 2}),
    ],
    ids=["linear", "whole", "log", "named"],
)
@pytest.mark.parametrize("upright", [False, True])
def test_a_tick_stands_where_its_label_says(qapp, axis, labels, upright):
    other = Axis("", (0, 1), ticks={})
    shown = plot(x=other if upright else axis, y=axis if upright else other)
    picture = Picture(in_a_file(shown), shown)
    places = {text: place for text, *place in texts(shown)}
    assert not axis.whole or not any("." in text for text in places)
    for text, value in labels.items():
        at = picture.spot(*((0, value) if upright else (value, 0)))[upright]
        assert places[text][upright] == pytest.approx(at, abs=6)
        strip = picture.rgb[:, picture.left - 3] if upright else picture.rgb[picture.bottom + 4]
        assert strip[round(at) - 2 : round(at) + 3].min() < 150, "its tick"


def test_titles_are_beside_their_axes_unless_hidden(qapp):
    places = {text: place for text, *place in texts(plot(title="Title"))}
    assert places["Title"][1] < 30 and places["x"][1] > SIZE.height() - 30 and "y" in places
    hidden = Axis("x", (0, 1), hidden=True)
    assert not list(texts(plot(x=hidden, y=hidden)))


@pytest.mark.parametrize("log", [False, True])
def test_a_drag_gives_the_values_under_the_pointer(figure, edits, log):
    axis = Axis("", (1, 1000), log=log)
    shown = plot(Handle(300, 300, "", lambda x, y: {"at": (x, y)}), x=axis, y=axis)
    picture, view = Picture(on_screen(figure, shown), shown), figure.canvases[0].viewport()
    start, end = (QPoint(*map(round, picture.spot(*each))) for each in ((300, 300), (700, 200)))
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, pos=end)
    assert edits[-1]["at"] == pytest.approx((700, 200), rel=0.03)


def test_a_mark_that_moves_leaves_nothing_behind(figure):
    """Marks that stay still are cached, and so are the axes."""
    for blue, green, y in ((12, 14, Y), (12, 18, Y), (16, 18, Y), (16, 18, Axis("y", (0, 2)))):
        shown = plot(Points([blue], [1.5], BLUE), Points([green], [0.5], GREEN), y=y)
        picture = Picture(on_screen(figure, shown), shown)
        assert picture.centre(BLUE) == near(*picture.spot(blue, 1.5))
        assert picture.centre(GREEN) == near(*picture.spot(green, 0.5))


def test_plots_share_the_figure_by_their_weights(figure):
    def filled(role):
        hidden = Axis("", (0, 1), hidden=True)
        return plot(Boxes([0.4], [0.4], [0.6], [0.6], role), x=hidden, y=hidden)

    shown = Row([filled(BLUE), Column([filled(GREEN), filled("red")], [1, 2])], [3, 1])
    for image in (on_screen(figure, shown), in_a_file(shown)):
        picture = Picture(image, shown)
        for role, centre in ((BLUE, (240, 210)), (GREEN, (560, 70)), ("red", (560, 280))):
            assert picture.centre(role) == near(*centre, by=8)


def test_a_title_that_keeps_changing_leaves_no_trace(figure):
    for title in ("ŷ = 1.25x + 100", "ŷ = 2x + 7", "ŷ = 3x"):
        last = on_screen(figure, plot(title=title))
    on_screen(figure, plot(x=Y))  # other axes, so that all is laid out afresh
    assert on_screen(figure, plot(title=title)) == last


def test_a_thin_curve_keeps_its_gaps_on_a_projector(figure):
    shown = plot(Curve([12, 16, 18, np.nan, 22, 28], [1] * 6, BLUE, width=1))
    figure.show_figure(shown, Theme(scale=2))
    picture = Picture(figure.grab().toImage(), shown)
    assert [picture.has(BLUE, x, 1) for x in (13, 17, 20, 27)] == [True, True, False, True]


@pytest.mark.parametrize("count", [3, 41, 42, 43, 82, 83, 400])
@pytest.mark.parametrize("height", [4, 40])  # the taller wave leaves the plot
def test_a_long_curve_on_screen_has_no_seam_and_no_gap(figure, count, height):
    x = np.linspace(11, 29, count)
    shown = plot(Curve(x, 1 + height * np.sin(x), BLUE))
    screen, file = Picture(on_screen(figure, shown), shown), Picture(in_a_file(shown), shown)
    inside = np.s_[screen.top : screen.bottom, screen.left : screen.right]
    lighter = (screen.rgb - file.rgb)[inside]
    assert screen.mask(BLUE).sum() > 300 and lighter.max() <= 12 and lighter.min() >= -70


def test_a_button_on_a_plot_is_on_screen_but_not_in_a_file(figure):
    shown = plot(Handle(20, 1, "add", click=dict, role=BLUE, button=True))
    assert Picture(on_screen(figure, shown), shown).has(BLUE, 20, 1)
    assert not Picture(in_a_file(shown), shown).mask(BLUE).any()
