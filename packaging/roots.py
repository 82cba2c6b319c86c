"""Minimal Debian systems in folders, to check in and to run Wine in."""

import os
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from tools import CACHE, Word, cached, need_packages, output, run

X_SOCKETS = Path("/tmp/.X11-unix")
APT = ("apt-get", "-qq", "--no-install-recommends", "-o", "Dpkg::Use-Pty=0")
ENVIRONMENT = ("PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8", "DEBIAN_FRONTEND=noninteractive")


def debian(name: str, suite: str, *packages: str) -> Path:
    if os.geteuid():
        sys.exit("This needs root, to enter a Debian system in a folder.")
    root = CACHE / name
    with cached(root, " ".join([suite, *packages])) as stale:
        if stale:
            need_packages("debootstrap", "debian-archive-keyring")
            output("debootstrap", "--variant=minbase", "--force-check-gpg", suite, root, *_mirror())
            run(*inside(root), *APT, "update")
            output(*inside(root), *APT, "install", *packages)
    return root


def inside(root: Path, shared: Mapping[str, Path] = {}, network: bool = True) -> list[Word]:
    """What to put before a command. Its mounts and its processes end with it."""
    steps = [["mount", "-t", "proc", "proc", f"{root}/proc"]]
    for place, folder in {"/dev": Path("/dev"), **shared}.items():
        steps += [["mkdir", "-p", str(folder), f"{root}{place}"]]
        steps += [["mount", "--rbind", str(folder), f"{root}{place}"]]
    script = " && ".join([*map(shlex.join, steps), 'chroot "$@"'])
    apart = ["--mount", "--pid", "--kill-child", *([] if network else ["--net"])]
    return ["unshare", *apart, "sh", "-c", script, "sh", root, "env", "-i", *ENVIRONMENT]


def _mirror() -> list[str]:
    """The machine's own, if it runs Debian. Otherwise debootstrap has a default."""
    run("apt-get", "update", "-qq")
    return output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[:1]
