"""What a frozen build leaves out."""

import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from tools import output

Entry = tuple[str, str, str]  # where it goes, where it comes from, its kind

MODULES = [
    *("PySide6.QtNetwork", "ssl", "_ssl", "_hashlib"),  # hashlib has its own without OpenSSL
    *("tkinter", "readline", "curses", "sqlite3", "pydoc_data"),
    *("setuptools", "pkg_resources", "_distutils_hack", "numpy.f2py", "pyqtgraph.examples"),
]
PLUGINS = re.compile(
    r"/plugins/(platforms/(lib)?q(offscreen|xcb|wayland-generic|windows|cocoa)"
    r"|(imageformats|iconengines)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
    r"|wayland-graphics-integration-client/.*wayland-egl)"  # or there is no title bar on GNOME
)
UNUSED = re.compile(r"/translations/|opengl32sw|pyqtgraph/(colors/maps|icons/peegee)/")
# Part of every desktop, and tied to its settings or drivers. linux.py depends on them.
THE_SYSTEMS = re.compile(
    r"lib(stdc\+\+|gcc_s|z|zstd|fontconfig|freetype|glib-2\.0|gthread-2\.0|dbus-1|X11|X11-xcb)\.so"
    r"|ucrtbase|api-ms-win"
)


def trimmed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    binaries, datas = list(filter(_wanted, binaries)), list(filter(_wanted, datas))
    if sys.platform == "darwin":  # frameworks are folders of links, which must stay whole
        return binaries, datas
    binaries = _reachable(binaries)
    kept = {place for place, _, _ in binaries}
    return binaries, [each for each in datas if each[2] != "SYMLINK" or each[1] in kept]


def _wanted(entry: Entry) -> bool:
    place = Path(entry[0]).as_posix()
    if "/plugins/" in place:
        return bool(PLUGINS.search(place))
    return not (UNUSED.search(place) or THE_SYSTEMS.match(place))


def _reachable(binaries: list[Entry]) -> list[Entry]:
    """Without the libraries that only something left out was linked to."""
    kept: list[Entry] = []
    new = [
        (place, source, kind)
        for place, source, kind in binaries
        if kind == "EXTENSION" or re.search(r"plugins|^(lib)?python3", place)
    ]
    while new:
        kept += new
        names = {name.lower() for _, source, _ in new for name in _linked_to(source)}
        new = [e for e in binaries if Path(e[0]).name.lower() in names and e not in kept]
    return kept


def _linked_to(binary: str) -> list[str]:
    if sys.platform == "win32":
        return [name for name, _ in get_imports(binary)]
    # Not ldd, which adds what the system's libraries need. Our copies of those would hide theirs.
    return re.findall(r"NEEDED +(\S+)", output("objdump", "--private-headers", binary))
