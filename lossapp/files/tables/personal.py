"""Columns that could name a person. An import keeps one only if the user chooses it."""

import re

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.files.tables.column import ParsedColumn
from lossapp.files.tables.table import IDENTIFIER, NUMBERING

_NOT_A_LETTER = r"[\W_\d]"
CONTACT = re.compile(
    rf"(^|{_NOT_A_LETTER})(tel|(tele)?phone|mobile|ssn|passport|post(al)? ?code|zip|dob"
    rf"|birth ?da(te|y)|date.of.birth)($|{_NOT_A_LETTER})",
    re.IGNORECASE,
)
WORDS = re.compile(
    rf"(^|{_NOT_A_LETTER})((first|last|given|family|full|sur|fore|nick|user|student|vor|nach)?names?"
    r"|nom(bre)?|prénom|apellidos?|initials|login|user|e-?mail|mail|address|comments?|notes?"
    rf"|remarks?|feedback)($|{_NOT_A_LETTER})|姓名|氏名|名前|邮箱|备注",
    re.IGNORECASE,
)
OF_A_CLASS = re.compile(
    r"(class|group|species|target|label|category|team)[ _.-]?name", re.IGNORECASE
)
LONGEST_LABEL = 40


def is_personal(column: ParsedColumn) -> bool:
    """By its name as well as its cells: in a long table, people repeat just as classes do."""
    name = column.name
    if column.role in ("identifier", "index"):
        return True
    if column.values is None:
        named = CONTACT.search(name) or IDENTIFIER.fullmatch(name) or NUMBERING.fullmatch(name)
        labels = column.classes.names if column.classes else ()
        return bool(
            named
            or (WORDS.search(name) and not OF_A_CLASS.fullmatch(name))
            or any(len(each) > LONGEST_LABEL or "@" in each for each in labels)
        )
    known = column.values[~np.isnan(column.values)]
    if not len(known) or column.is_time:
        return bool(CONTACT.search(name))
    if (known != np.round(known)).any():
        return False
    return _is_serial(known) or bool(CONTACT.search(name) and known.max() >= 1000)


def _is_serial(whole: Array) -> bool:
    """Long numbers of one length, which neither repeat nor have been rounded."""
    low, high = whole.min(), whole.max()
    same_length = low >= 1e6 and np.floor(np.log10(low)) == np.floor(np.log10(high))
    return bool(same_length and (whole % 10).any() and len(np.unique(whole)) == len(whole))
