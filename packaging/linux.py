"""The portable folder and the .deb."""

import platform
import shutil
from functools import cache
from pathlib import Path

from freeze import freeze
from identity import AUTHORS, LECTURE, MEDIA_TYPE, SUMMARY
from tools import BUILD, DIST, VERSION, fresh, need_packages, output, run

ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine())
FOLDER = BUILD / "linux/LossApp"
DEB = DIST / f"lossapp_{VERSION}_{ARCHITECTURE}.deb"
TAR = DIST / f"LossApp-{VERSION}-linux-{platform.machine()}.tar.xz"

# What a build takes from the system that it runs on. Every desktop has these.
DEPENDS = (
    *("libstdc++6", "zlib1g", "libglib2.0-0", "libdbus-1-3", "libfontconfig1", "libfreetype6"),
    *("libgl1", "libegl1", "libx11-6", "libx11-xcb1", "libxcb1", "libzstd1", "xkb-data"),
    *("libwayland-client0", "libwayland-cursor0", "libwayland-egl1"),
)
# Not every desktop has these. PyInstaller bundles them only if they are installed here.
BUNDLED = (
    *("libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1"),
    *("libxcb-randr0", "libxcb-shape0", "libxcb-sync1", "libxcb-xfixes0"),
)

MENU_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name=LossApp
Comment={SUMMARY}
Exec=lossapp %f
Icon=lossapp
Categories=Education;Math;
Keywords=machine learning;regression;statistics;
MimeType={MEDIA_TYPE};
StartupWMClass=LossApp
"""
FILE_TYPE = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MEDIA_TYPE}">
    <comment>{LECTURE}</comment>
    <sub-class-of type="application/json"/>
    <icon name="lossapp"/>
    <glob pattern="*.lossapp"/>
  </mime-type>
</mime-info>
"""


@cache
def folder() -> Path:
    need_packages("binutils", "xz-utils", *BUNDLED, "libgl1", "libegl1", "libfontconfig1")
    freeze("linux")
    # Python's own files only: stripping breaks the libraries that come in wheels.
    python = [*FOLDER.glob("_internal/libpython*"), *FOLDER.rglob("lib-dynload/*.so")]
    run("strip", "--strip-unneeded", *python)
    return FOLDER


def tar() -> Path:
    options = ("--use-compress-program=xz --threads=0", "--owner=0", "--group=0")
    run("tar", "--create", *options, "--file", TAR, "--directory", folder().parent, FOLDER.name)
    return TAR


def deb() -> Path:
    """It needs no install scripts: dpkg's triggers refresh the menus, icons and file types."""
    work = folder().parent
    root = fresh(work / "deb")

    def new(name: str) -> Path:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        return root / name

    shutil.copytree(FOLDER, new("usr/lib/lossapp"), symlinks=True)
    new("usr/bin/lossapp").symlink_to("../lib/lossapp/lossapp")
    new("usr/share/applications/lossapp.desktop").write_text(MENU_ENTRY)
    new("usr/share/mime/packages/lossapp.xml").write_text(FILE_TYPE)
    shutil.copy(FOLDER / "NOTICES.txt", new("usr/share/doc/lossapp/copyright"))
    for size in (16, 32, 48, 64, 128, 256, 512):
        icon = new(f"usr/share/icons/hicolor/{size}x{size}/apps/lossapp.png")
        shutil.copy(work / f"icons/{size}.png", icon)
    new("DEBIAN/control").write_text(_control(output("du", "-sk", root).split()[0]))
    run("chmod", "-R", "u=rwX,go=rX", root)
    output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, DEB)
    return DEB


def _control(kilobytes: str) -> str:
    return f"""\
Package: lossapp
Version: {VERSION}
Architecture: {ARCHITECTURE}
Maintainer: {AUTHORS}
Installed-Size: {kilobytes}
Depends: libc6 (>= {platform.libc_ver()[1]}), {", ".join(DEPENDS)}
Section: education
Priority: optional
Description: {SUMMARY}
 Drag a line, move an outlier and watch each loss respond. LossApp works
 offline, and brings its own Python and Qt.
"""
