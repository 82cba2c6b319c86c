"""Builds LossApp's installers into dist/, and sets up what that needs."""

import argparse
import sys

import linux
import macos
import windows
from tools import DIST

TARGETS = {  # what each makes, and on which systems
    "deb": ([linux.deb], ["linux"]),
    "tar": ([linux.tar], ["linux"]),
    "windows": ([windows.setup, windows.portable], ["win32", "linux"]),
    "macos": ([macos.dmg], ["darwin"]),
}
MOST_MEGABYTES = {linux.DEB: 55, windows.SETUP: 40}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    targets = parser.parse_args().targets
    for target in targets:
        if sys.platform not in TARGETS[target][1]:
            parser.error(f"{target} cannot be built on this system")

    DIST.mkdir(exist_ok=True)
    for make in (make for target in targets for make in TARGETS[target][0]):
        made = make()
        megabytes = made.stat().st_size / 1e6
        print(f"{made}  {megabytes:.1f} MB", flush=True)
        if megabytes > MOST_MEGABYTES.get(made, megabytes):
            sys.exit(f"That is over its limit of {MOST_MEGABYTES[made]} MB.")


if __name__ == "__main__":
    main()
