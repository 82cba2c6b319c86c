"""Refreshes resources/locale/: the template of all that a person reads, and each .po from it."""

import tomllib
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from lossapp.files import lecture
from lossapp.files.builtin import load_builtin
from lossapp.files.lecture import ready
from lossapp.framework.prose import translated
from lossapp.lessons import LESSONS

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "resources" / "locale"


def catalogue() -> Catalog:
    """With no line numbers, so that it changes only when the words do."""
    found = Catalog(project="LossApp", fuzzy=False, header_comment="", msgid_bugs_address=" ")
    for name, __, message, *__ in extract_from_dir(ROOT / "lossapp"):
        found.add(message, locations=[(f"lossapp/{Path(name).as_posix()}", None)])
    for path in sorted((ROOT / "resources").rglob("*")):
        place = path.relative_to(ROOT).as_posix().replace(" ", "_")
        for message in filter(None, _prose(path)):
            found.add(message, locations=[(place, None)])
    return found


def _prose(path: Path) -> list[str]:
    messages: list[str] = []
    if path.parent.name == "help":
        return path.read_text(encoding="utf-8").strip().split("\n\n")
    if path.suffix == lecture.SUFFIX:
        ready.translated(lecture.decode(path.read_bytes(), LESSONS), messages.append)
    if path.suffix != ".toml":
        return messages
    tree = tomllib.loads(path.read_text(encoding="utf-8"))
    translated(tree, messages.append)
    if path.name == "index.toml":  # the built-in data's columns and classes
        for key in tree:
            load_builtin(key).table.reworded(lambda name: messages.append(name) or name)
    if path.name in ("worksheet.toml", "homework.toml"):
        messages += [heading for each in tree.values() for heading in each.get("table", ())]
    return messages


def write(path: Path, messages: Catalog) -> None:
    for message in messages:
        message.flags &= {"fuzzy"}  # Babel takes "50% of" for a C format, and LaTeX for Python's
    with path.open("wb") as file:
        # No `include_previous`: Babel wraps a long one in mid-string, which polib cannot read.
        write_po(file, messages, width=None, ignore_obsolete=True)


if __name__ == "__main__":
    template = catalogue()
    for path in LOCALE.glob("*.po"):
        with path.open("rb") as file:
            language = read_po(file)
        language.update(template, update_creation_date=False)
        write(path, language)
    write(LOCALE / "lossapp.pot", template)
