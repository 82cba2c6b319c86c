"""What every check of a build does."""

from pathlib import Path

from tools import PROJECT, Word, expect, output

LECTURE = PROJECT / "resources/lectures/Loss functions.lossapp"


def self_test(*program: Word, where: str, cwd: Path | None = None) -> None:
    report = output(*program, "--self-test", timeout=600, cwd=cwd).splitlines()
    expect(report[-1].endswith(" 0 failed"), f"self-test {where}: {report[-1]} ({report[2]})")
