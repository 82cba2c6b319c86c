"""What a teacher types: `$LaTeX$` in a title or a question, and Markdown in a text scene.

Only headings, lists, emphasis and code are markup. HTML, links and images stay as they are typed.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

LONGEST = 3000  # characters that are shown; more would not fit a screen
# As in pandoc: no space just inside the dollars and no digit after them, so $5 and $9 are prices.
MATH = re.compile(r"\\\$|\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)")
BRACKETED = re.compile(r"\\\((?P<inline>[^$]+?)\\\)|\\\[(?P<display>[^$]+?)\\\]")
HELD = "\ufffc"  # holds a formula's place while the Markdown is parsed
RULES = ["heading", "list", "emphasis", "backticks", "fence", "escape", "newline"]


class Run(Struct, frozen=True):
    text: str
    kind: Literal["words", "code", "inline", "display"] = "words"  # the last two are LaTeX
    bold: bool = False
    italic: bool = False


class Block(Struct, frozen=True):
    runs: tuple[Run, ...]
    heading: int = 0  # 1 is the largest
    depth: int = 0  # in lists
    marker: str = ""  # its bullet or its number


def one_line(text: str) -> str:
    """A no-break space stays: it holds a unit to its number."""
    return re.sub(r"[^\S\xa0]+", " ", text).strip()


def line(text: str, bold: bool = False) -> tuple[Block, ...]:
    """Words and formulas. An asterisk is an asterisk, as in 3*e."""
    words, formulas = _without_math(one_line(text[:LONGEST]))
    return (Block(tuple(_runs(words, formulas, Run("", bold=bold)))),)


@lru_cache(maxsize=16)
def blocks(markdown: str) -> tuple[Block, ...]:
    from markdown_it import MarkdownIt

    words, formulas = _without_math(BRACKETED.sub(_in_dollars, markdown[:LONGEST]))
    found: list[Block] = []
    heading, depth, marker = 0, 0, ""
    for token in MarkdownIt("zero").enable(RULES).parse(words):
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
        elif token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type == "heading_open":
            heading = int(token.tag[1:])
        elif token.type == "fence":
            list(_runs(token.info, formulas, Run("")))  # not shown, but it may hold formulas
            code = token.content.rstrip("\n")
            found.append(Block(tuple(_runs(code, formulas, Run("", "code"))), 0, depth))
        elif token.type == "inline":
            runs: list[Run] = []
            style = Run("")
            for part in token.children or ():
                if part.tag in ("strong", "em"):
                    style = replace(
                        style, **{"bold" if part.tag == "strong" else "italic": part.nesting > 0}
                    )
                elif part.type == "code_inline":
                    runs += _runs(part.content, formulas, replace(style, kind="code"))
                else:
                    runs += _runs("\n" if part.tag == "br" else part.content, formulas, style)
            for paragraph in _paragraphs(runs):
                found.append(Block(paragraph, heading, depth, marker))
                marker = ""
            heading = 0
    return tuple(found)


def plain_text(parts: Sequence[Block]) -> str:
    """For a list or a screen reader, with each formula as it was typed."""
    return " ".join("".join(run.text for run in part.runs) for part in parts)


def plain_title(title: str) -> str:
    return plain_text(line(title))


def as_typed(text: str) -> str:
    """What to type so that these very characters are shown."""
    return text.replace("$", r"\$") if MATH.search(text) else text


def _paragraphs(runs: list[Run]) -> Iterator[tuple[Run, ...]]:
    """A displayed formula is a paragraph of its own."""
    for is_display, group in groupby(runs, lambda run: run.kind == "display"):
        together = tuple(group)
        if is_display:
            yield from ((run,) for run in together)
        elif inked := [at for at, run in enumerate(together) if run.text.strip()]:
            yield together[inked[0] : inked[-1] + 1]


def _in_dollars(found: re.Match[str]) -> str:
    """LaTeX's own brackets for a formula."""
    return f"$${found['display']}$$" if found["display"] else f"${found['inline'].strip()}$"


def _without_math(text: str) -> tuple[str, Iterator[re.Match[str]]]:
    text = text.replace(HELD, " ")
    return MATH.sub(HELD, text), MATH.finditer(text)


def _runs(text: str, formulas: Iterator[re.Match[str]], style: Run) -> Iterator[Run]:
    for part in filter(None, re.split(f"({HELD})", text)):
        if part != HELD:
            yield replace(style, text=part)
        elif (found := next(formulas)).lastgroup is None or style.kind == "code":
            yield replace(style, text=found[0] if style.kind == "code" else "$")
        else:
            yield Run(found[found.lastgroup].strip(), "display" if found["display"] else "inline")
