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
    r"|nom(bre)?|prénom|apellidos?|initials|login|e-?mail|mail|address|comments?|notes?"
    rf"|remarks?|feedback|reasons?|circumstances)($|{_NOT_A_LETTER})|姓名|氏名|名前|邮箱|备注",
    re.IGNORECASE,
)
OF_A_CLASS = re.compile(
    r"(class|group|species|target|label|category|team)[ _.-]?name", re.IGNORECASE
)
PERSON = re.compile(r"user|tutor|teacher|marker|learner|employee|person|author", re.IGNORECASE)
REGISTER = re.compile(
    rf"(^|{_NOT_A_LETTER})(n[or]|num(ber|mer)?|code|sid|uin|mrn|user(name)?|login)\W*$",
    re.IGNORECASE,
)
BIRTH = re.compile(r"born|birth|d\W?o\W?b\b|geburt|naissance|nacimiento|出生", re.IGNORECASE)
TIME = re.compile(r"time|stamp|epoch", re.IGNORECASE)
ANSWERS = {"yes", "no", "y", "n", "true", "false"}
LONGEST_LABEL = 40


def is_personal(column: ParsedColumn) -> bool:
    """By its name as well as its cells: in a long table, people repeat just as classes do."""
    if column.role in ("identifier", "index"):
        return True
    if column.values is None:
        return _is_personal_text(column)
    if column.is_time:
        return bool(BIRTH.search(column.name))
    name = column.name
    named = CONTACT.search(name) or REGISTER.search(name) or NUMBERING.fullmatch(name)
    return bool(named and len(_long_whole_numbers(column)))


def may_be_serial(column: ParsedColumn) -> bool:
    """Unrounded numbers of one length that never repeat: long ones, or a close run of them.

    That is too weak a sign to pass over a column that would be on screen for all to see.
    """
    whole = _long_whole_numbers(column)
    if not len(whole) or column.is_time or TIME.search(column.name):
        return False
    low, high = whole.min(), whole.max()
    is_long = low >= 1e7 or (low >= 1e5 and high < 1.2 * low and len(whole) >= 10)
    same_length = np.floor(np.log10(low)) == np.floor(np.log10(high))
    return bool(
        is_long and same_length and (whole % 10).any() and len(np.unique(whole)) == len(whole)
    )


def _long_whole_numbers(column: ParsedColumn) -> Array:
    """Its values if all are such, and else none."""
    known = np.zeros(0) if column.values is None else column.values[~np.isnan(column.values)]
    return known if (known >= 1000).all() and (known == np.round(known)).all() else known[:0]


def _is_personal_text(column: ParsedColumn) -> bool:
    if column.classes is None:
        return True
    name, labels = column.name, column.classes.names
    if {each.casefold() for each in labels} <= ANSWERS:
        return False
    return bool(
        any(pattern.fullmatch(name) for pattern in (IDENTIFIER, NUMBERING, PERSON))
        or CONTACT.search(name)
        or (WORDS.search(name) and not OF_A_CLASS.fullmatch(name))
        or any(len(each) > LONGEST_LABEL or "@" in each for each in labels)
        or (column.classes.labels < 0).mean() > 0.5  # remarks on a few rows
    )
