"""LossApp.app in a disk image, for the architecture of the Mac that builds it."""

import os
import platform
from pathlib import Path

from freeze import freeze
from tools import DIST, VERSION, fresh, run

CHIP = "apple-silicon" if platform.machine() == "arm64" else "intel"
DMG = DIST / f"LossApp-{VERSION}-macos-{CHIP}.dmg"


def dmg() -> Path:
    work = freeze("macos")
    disk = fresh(work / "disk")
    run("ditto", work / "LossApp.app", disk / "LossApp.app")  # keeps links and signatures
    (disk / "Applications").symlink_to("/Applications")
    options = ("-volname", "LossApp", "-fs", "HFS+", "-format", "ULMO", "-ov")
    run("hdiutil", "create", *options, "-srcfolder", disk, DMG)
    if signer := os.environ.get("MACOS_SIGNING_IDENTITY"):
        run("codesign", "--sign", signer, "--timestamp", DMG)
        if os.environ.get("APPLE_ID"):
            _notarise()
    return DMG


def _notarise() -> None:
    run(
        *("xcrun", "notarytool", "submit", DMG, "--wait"),
        *("--apple-id", os.environ["APPLE_ID"], "--team-id", os.environ["APPLE_TEAM_ID"]),
        *("--password", os.environ["APPLE_APP_PASSWORD"]),
    )
    run("xcrun", "stapler", "staple", DMG)
