"""The terms of resources/glossary.toml, and finding them in a lesson's prose."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from lossapp.framework.prose import read_prose

TWO_LETTERS = re.compile(r"([^\W\u3040-\u9fff]|-){2}")  # of a script with spaces between words


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    spellings: str = ""  # one message, with commas, so that a translator can list any number
    tabs: tuple[str, ...] = ()  # link it only in these: elsewhere it is familiar, or another word


@cache
def glossary() -> dict[str, Term]:
    return read_prose("glossary.toml", dict[str, Term])


@cache
def spellings(tab: str) -> dict[str, str]:
    """Each spelling in lower case, with its term's id.

    One that starts with ! has none: it is a longer word that merely contains the term.
    """
    return {
        spelling.strip(" !").lower(): "" if "!" in spelling else key
        for key, term in glossary().items()
        if tab in term.tabs or not term.tabs
        for spelling in re.split("[,，、]", term.spellings)
        if spelling.strip(" !")
    }


class Linker:
    """Finds the first use of each term in the texts that it is given, one after another."""

    def __init__(self, tab: str, *skipped: str) -> None:
        self._spellings, self._seen = spellings(tab), set(skipped)

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """The text in pieces, each with the id of its term or with ""."""
        lower, done = text.lower(), 0
        found = (
            match
            for spelling in self._spellings
            if spelling in lower
            for match in re.finditer(re.escape(spelling), text, re.IGNORECASE)
            if not any(TWO_LETTERS.match(text, at - 1) for at in match.span() if at)
        )
        # Longest first, or "mean squared error" would be taken for "mean".
        for match in sorted(found, key=lambda each: (each.start(), -each.end())):
            if match.start() >= done:
                key = self._spellings.get(match[0].lower(), "")
                yield text[done : match.start()], ""
                yield match[0], "" if key in self._seen else key
                self._seen.add(key)
                done = match.end()
        yield text[done:], ""
