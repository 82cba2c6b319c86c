"""Where things go, and how programs are run."""

import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
BUILD = PROJECT / "build"
DIST = PROJECT / "dist"
CACHE = Path(os.environ.get("LOSSAPP_BUILD_CACHE") or Path.home() / ".cache/lossapp-build")
VERSION: str = runpy.run_path(str(PROJECT / "lossapp/__init__.py"))["__version__"]

Word = str | Path


def run(*command: Word, status: int = 0, timeout: int = 1800, **options: Any) -> str:
    """Ends the script unless the command exits with `status`. Returns any captured output."""
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        timeout=timeout,
        encoding="utf-8",
        errors="replace",
        **options,
    )
    if done.returncode != status:
        print(done.stdout or "", end="")
        # Not the whole command: its arguments may hold a password.
        sys.exit(f"{Path(command[0]).name} exited with {done.returncode}, not {status}.")
    return done.stdout or ""


def output(*command: Word, **options: Any) -> str:
    return run(*command, stdout=subprocess.PIPE, **options).strip()


def fresh(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def cached(folder: Path, recipe: str) -> Iterator[bool]:
    """Yields True, with `folder` emptied, unless it was last filled in full from this recipe."""
    stamp = folder.with_name(f"{folder.name}.recipe")
    stale = not (folder.exists() and stamp.exists() and stamp.read_text("utf-8") == recipe)
    if stale:
        print(f"Setting up {folder}", flush=True)
        stamp.unlink(missing_ok=True)
        fresh(folder)
    yield stale
    stamp.write_text(recipe, "utf-8")


def need_packages(*packages: str) -> None:
    """Debian packages: installed for root, named to anyone else."""
    if not shutil.which("dpkg-query"):
        return
    known = output("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n")
    missing = [name for name in packages if f"installed {name}" not in known.splitlines()]
    if missing and os.geteuid():
        sys.exit(f"First run: sudo apt-get install {' '.join(missing)}")
    if missing:
        run("apt-get", "update", "-qq")
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        output("apt-get", "install", "-qq", "--no-install-recommends", *missing, env=quiet)


def expect(fact: object, claim: str) -> None:
    print(f"{'ok  ' if fact else 'FAIL'}  {claim}", flush=True)
    if not fact:
        sys.exit(1)
