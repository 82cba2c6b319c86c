"""Text that a person reads goes through `_`, as a whole sentence with named placeholders."""

from gettext import NullTranslations, translation
from importlib.resources import files

_catalogue = translation("lossapp", str(files("lossapp.resources") / "locale"), fallback=True)


def use(catalogue: NullTranslations) -> None:
    """Call this before importing the rest: labels are looked up as their modules load."""
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def listed(items: list[str]) -> str:
    """A, B and C."""
    *others, last = items
    if not others:
        return last
    return _("{others} and {last}").format(others=", ".join(others), last=last)
