"""Lints the GitHub workflow, and the shell scripts in it."""

from environment import conda
from tools import CACHE, PROJECT, cached, expect, run

PROGRAMS = ("actionlint", "shellcheck")

if __name__ == "__main__":
    folder = CACHE / "linters"
    with cached(folder, " ".join(PROGRAMS)) as stale:
        if stale:
            conda(folder, *PROGRAMS)
    workflows = list(PROJECT.glob(".github/workflows/*.yml"))
    run(folder / "bin/actionlint", f"-shellcheck={folder}/bin/shellcheck", *workflows)
    expect(workflows, "actionlint finds nothing")
