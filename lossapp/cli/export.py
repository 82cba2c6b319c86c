"""`lossapp export`: a lecture, a figure or a worksheet as a file, with no display."""

import argparse
from pathlib import Path

from lossapp.cli.parser import Parser
from lossapp.cli.system import why_qt_failed
from lossapp.cli.tabs import NAMES, tab
from lossapp.files import lecture
from lossapp.files.sharing import for_students, is_same_file
from lossapp.files.worksheet import LARGEST_SEED
from lossapp.lessons import LESSONS


def main(arguments: list[str]) -> int:
    parser = Parser(prog="lossapp export", description="Write a lecture, a figure or a worksheet.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, help="a .lossapp lecture")
    source.add_argument("--tab", type=tab, metavar="NAME", help=f"one of: {NAMES}")
    source.add_argument("--worksheet", type=int, metavar="SEED", help=f"0 to {LARGEST_SEED}")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        help=".pdf; for a tab, .png or .svg too; for a lecture, .lossapp is the students' copy",
    )
    parser.add_argument("--view", help="which of the tab's views")
    parser.add_argument("--key", action="store_true", help="the worksheet's answer key")
    parser.add_argument("--dark", action="store_true", help="in the dark theme")
    options = parser.parse_args(arguments)

    allowed: tuple[str, ...] = (".png", ".svg", ".pdf") if options.tab else (".pdf",)
    allowed += (lecture.SUFFIX,) if options.file else ()
    if options.output.suffix.lower() not in allowed:
        parser.error(f"the output's name must end in {' or '.join(allowed)}")
    if options.view and not (options.tab and options.view in options.tab.guide.views):
        views = (
            f"one of: {', '.join(options.tab.guide.views)}" if options.tab else "used with --tab"
        )
        parser.error(f"--view must be {views}")
    if options.file and is_same_file(options.file, options.output):
        parser.error("the students' copy would replace your own lecture; give it another name")
    if options.key and options.worksheet is None:
        parser.error("--key goes with --worksheet")
    if not 0 <= (options.worksheet or 0) <= LARGEST_SEED:
        parser.error(f"the worksheet's seed must be from 0 to {LARGEST_SEED}")

    try:
        from lossapp.ui.launch import start_qt
        from lossapp.ui.saving import write_file
    except ImportError as error:
        parser.error(why_qt_failed(f"A library is missing: {error}"))
    start_qt(display=False)
    try:
        write_file(options.output, _content(options))
    except lecture.LectureError as error:
        parser.error(f"{options.file}: {error}")
    except OSError as error:
        parser.error(f"cannot write {options.output}: {error}")
    return 0


def _content(options: argparse.Namespace) -> bytes:
    from lossapp.ui.export.formats import FORMATS, pdf_of
    from lossapp.ui.export.slide import slide_of
    from lossapp.ui.export.worksheet import worksheet_pdf

    if options.tab:
        start = options.tab.start
        slide = slide_of(options.tab, start.edited({"view": options.view or start.view}))
        return FORMATS[options.output.suffix.lower()](slide, options.dark)
    if options.file is None:
        return worksheet_pdf(options.worksheet, options.key)
    scenes = lecture.read(options.file, LESSONS)
    if not scenes:
        raise lecture.LectureError("It has no scenes.")
    if options.output.suffix.lower() == lecture.SUFFIX:
        return lecture.encode(for_students(scenes, LESSONS))
    slides = [slide_of(tab(scene.tab), scene.state, scene.title) for scene in scenes]
    return pdf_of(slides, options.file.stem, options.dark)
