"""The one description of the frozen program, for every system. freeze.py runs it."""

import os
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, CONF["specpath"])

import identity
import trim
from icons import write_icons
from notices import write_notices
from tools import HERE

work = Path(CONF["distpath"])
wheel = work / "wheel"
write_icons(wheel / "lossapp/resources/icon.svg", work / "icons")

found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(wheel)],
    # Lessons and commands are imported by name, where PyInstaller cannot see it.
    hiddenimports=[
        ".".join(path.relative_to(wheel).with_suffix("").parts).removesuffix(".__init__")
        for path in wheel.rglob("*.py")
    ],
    datas=[
        (str(wheel / "lossapp/resources"), "lossapp/resources"),
        *collect_data_files("ziamath"),
        *collect_data_files("ziafont"),
        *collect_data_files("latex2mathml"),
    ],
    excludes=trim.MODULES,
)
binaries, datas = trim.trimmed(found.binaries, found.datas)
everything = [*binaries, *found.pure, *found.scripts]
write_notices(work / "NOTICES.txt", {Path(source) for _, source, _ in everything})
modules = PYZ(found.pure)


def program(name: str, **options: object) -> EXE:
    utf8 = [("X utf8", None, "OPTION")]  # or Greek letters cannot be printed to a pipe
    return EXE(modules, found.scripts, utf8, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    look = {"icon": str(work / "icons/lossapp.ico"), "version": identity.windows_version()}
    programs = [program("LossApp", console=False, **look), program("terminal", **look)]
elif sys.platform == "darwin":
    signer = os.environ.get("MACOS_SIGNING_IDENTITY") or None
    programs = [program("lossapp", console=False, codesign_identity=signer)]
else:
    programs = [program("lossapp")]

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    # Inside the bundle from the start: a file added later would break its signature.
    datas.append(("NOTICES.txt", str(work / "NOTICES.txt"), "DATA"))
    BUNDLE(
        COLLECT(*programs, binaries, datas, name="LossApp"),
        name="LossApp.app",
        icon=str(work / "icons/lossapp.icns"),
        bundle_identifier=identity.BUNDLE,
        info_plist=identity.INFO_PLIST,
    )
else:
    COLLECT(*programs, binaries, datas, name="LossApp")
    (work / "NOTICES.txt").rename(work / "LossApp/NOTICES.txt")
