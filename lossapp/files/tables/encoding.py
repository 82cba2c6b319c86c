"""From a file's bytes to its text."""

import re
from itertools import islice

import chardetng_py
import webencodings

from lossapp.files.tables.errors import TableError, quoted

ENCODINGS = {  # those that the preview offers, by Python's names
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western, Windows",
    "mac-roman": "Western, Mac",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
BEYOND_ASCII = re.compile(rb"[\x80-\xff][\x40-\xff]*")


def decode(data: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """The text, and a notice if its encoding is a guess."""
    if encoding is not None:
        try:
            return data.decode(encoding), ()
        except LookupError:
            raise TableError(f"There is no text encoding {quoted(encoding)}.") from None
        except ValueError:
            raise TableError(f"The file is not written in {quoted(encoding)}.") from None

    # Each word counts once, or a label that repeats down a column would outvote the header.
    words = dict.fromkeys(word[0] + b" " for word in islice(BEYOND_ASCII.finditer(data), 10_000))
    # With no country to go by, a lone £ is taken for Polish.
    guess = chardetng_py.detect(b"".join(words), allow_utf8=True, tld=b"uk")
    text, used = webencodings.decode(data, guess.replace("cp874", "windows-874"))
    notice = f"The encoding is guessed to be {used.name}. If names look wrong, choose another."
    return text, () if used.name.startswith("utf") else (notice,)
