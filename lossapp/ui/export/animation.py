"""A playback, or a slider's sweep, as a GIF."""

import io
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np
from msgspec.structs import replace
from PIL import Image

from lossapp.compute.cancel import checkpoint
from lossapp.files.lecture.scene import Scene
from lossapp.framework import Lesson
from lossapp.framework.controls import Knob, Slider
from lossapp.framework.covers import veiled
from lossapp.framework.questions import Attempt
from lossapp.framework.screen import Screen, held, with_plots
from lossapp.ui.controls.track import Track
from lossapp.ui.controls.transport import playback_knob
from lossapp.ui.export.formats import image
from lossapp.ui.export.slide import SCALE, SIZE, Slide, slide_of
from lossapp.ui.header import readout_widths
from lossapp.ui.theme import Theme

FRAMES = 100  # at most
FRAME_MS = 50  # at least; browsers slow down anything much faster
SECONDS = 5  # a slider with few stops lingers on each
UNCHANGED = 255  # the transparent colour, through which the frame before shows
PAUSE_MS = 1000  # on the last frame, before it starts again


def sweeps(screen: Screen) -> dict[str, Knob]:
    """Whatever can be animated, by id. A playback comes first."""
    knobs = [
        *([playback_knob(screen.playback)] if screen.playback else ()),
        *screen.knobs,
        *screen.more,
    ]
    return {
        each.id: each
        for each in knobs
        if isinstance(each, Knob) and isinstance(each.control, Slider)
    }


def frames(lesson: Lesson, scene: Scene, sweep: str) -> list[Slide]:
    """From one end to the other. The axes and the read-outs stay still, as in a drag.

    What the scene's question covers stays covered.
    """
    start = lesson.screen(scene.state)
    knob = sweeps(start)[sweep]
    assert isinstance(knob.control, Slider)
    track = Track(knob.control)
    first, last = map(track.tick, track.span)
    ticks = [round(each) for each in np.linspace(first, last, FRAMES)]
    still = {plot.id: plot for plot in start.plots}
    slides, asked = [], Attempt(scene.question) if scene.question else None
    for value in dict.fromkeys(map(track.value, ticks)):
        checkpoint()
        state = scene.state.edited(knob.edit(value))
        screen = with_plots(lesson.screen(state), lambda plot: held(plot, still.get(plot.id)))
        screen = veiled(screen, asked.covered) if asked else screen
        slides.append(slide_of(lesson, replace(scene, state=state), asked, screen))
    return slides


class Gif:
    """Plots are widgets, so `paint` is for the window's thread. `content` may run on any."""

    def __init__(self, slides: Sequence[Slide], dark: bool) -> None:
        theme = Theme(dark, scale=SCALE, live=False)
        every = [readout_widths(slide.screen.readouts, theme) for slide in slides if slide.screen]
        widths = list(map(max, zip_longest(*every, fillvalue=0)))
        self._slides = [
            replace(slide, widths=widths[: len(own)])
            for slide, own in zip(slides, every, strict=True)
        ]
        self._dark = dark
        self._frames: list[Image.Image] = []

    def paint(self) -> Iterator[int]:
        """Counts the frames as they are done. All share one palette, so nothing flickers."""
        samples = self._slides[:: max(len(self._slides) // 2 - 1, 1)][:3]
        sheet = Image.new("RGB", (SIZE.width(), 3 * SIZE.height()))
        for at, slide in enumerate(samples):
            sheet.paste(self._picture(slide), (0, at * SIZE.height()))
        palette = _palette(sheet)
        colours, before = np.resize(palette.getpalette() or (), (256, 3)), None
        corner = sheet.crop((0, 0, 1, 1))  # the paper must be exact, to blend into a page
        colours[np.asarray(corner.quantize(palette=palette))] = np.asarray(corner)
        for slide in self._slides:
            indices = np.asarray(
                self._picture(slide).quantize(palette=palette, dither=Image.Dither.NONE)
            )
            frame = Image.fromarray(
                indices
                if before is None
                else np.where(indices == before, np.uint8(UNCHANGED), indices)
            )
            frame.putpalette(colours.ravel().tolist())
            self._frames.append(frame)
            before = indices
            yield len(self._frames)

    def content(self) -> bytes:
        each = max(FRAME_MS, min(10 * round(100 * SECONDS / len(self._frames)), 500))
        times = [each] * (len(self._frames) - 1) + [PAUSE_MS]
        file, (first, *rest) = io.BytesIO(), self._frames
        first.save(
            file,
            "GIF",
            save_all=True,
            append_images=rest,
            duration=times,
            loop=0,
            optimize=False,
            transparency=UNCHANGED,
            disposal=1,
        )
        return file.getvalue()

    def _picture(self, slide: Slide) -> Image.Image:
        picture = image(slide, self._dark, scale=1)
        return Image.frombytes("RGB", SIZE.toTuple(), bytes(picture.constBits()), "raw", "BGRX")


def _palette(sheet: Image.Image) -> Image.Image:
    """The commonest colours. Pillow matches in cells of 4×4×4, so each cell gets one at most."""
    pixels = np.asarray(sheet).reshape(-1, 3)[::3].astype(np.int32)
    colours, counts = np.unique(pixels @ (1 << 16, 1 << 8, 1), return_counts=True)
    colours = colours[np.argsort(-counts)]
    firsts = np.sort(np.unique(colours & 0xFCFCFC, return_index=True)[1])
    common = colours[firsts[:96], None] >> (16, 8, 0) & 255
    others = sheet.quantize(UNCHANGED - len(common), Image.Quantize.FASTOCTREE).getpalette() or []
    rare = [
        each for each in np.reshape(others, (-1, 3)) if np.abs(common - each).max(axis=1).min() > 6
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.ravel([*common, *rare]).tolist())
    return palette
