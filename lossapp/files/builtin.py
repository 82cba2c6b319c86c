"""The real data sets that come with the app."""

from functools import cache
from importlib.resources import files

import msgspec

from lossapp.compute.dataset import Dataset
from lossapp.framework.prose import read_prose
from lossapp.i18n import _

FOLDER = files("lossapp.resources") / "data"


class Builtin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    about: str
    file: str
    x: tuple[str, str]  # a column of the file, and its name on screen
    y: tuple[str, str]
    source: str
    licence: str
    label: tuple[str, str] | None = None

    @property
    def credit(self) -> str:
        return f"{self.source}. {self.licence}."


@cache
def builtins() -> dict[str, Builtin]:
    """By key, in the order of a menu. Reads the index alone."""
    return read_prose("data/index.toml", dict[str, Builtin])


@cache
def load_builtin(key: str) -> Dataset:
    from lossapp.files.tables import paste_table, select, to_dataset  # not needed for a menu

    entry = builtins()[key]
    table = paste_table((FOLDER / entry.file).read_text(encoding="utf-8"), title=entry.title)
    label, label_name = entry.label or (None, "")
    return to_dataset(select(table, [entry.x[0], entry.y[0]], label)).copy(
        x_name=_(entry.x[1]),
        y_name=_(entry.y[1]),
        label_name=label_name and _(label_name),
        credit=entry.credit,
    )
