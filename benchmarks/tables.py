"""Reading a table against pandas, and `lossapp fit` against pandas with statsmodels."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import numpy as np
import pandas as pd

from lossapp.files.tables import read_table, select, to_dataset

PEER = """import sys, pandas, statsmodels.api as sm
table = pandas.read_csv(sys.argv[1])
print(sm.OLS(table.y, sm.add_constant(table.x)).fit().params)"""


def load(path: Path) -> object:
    return to_dataset(select(read_table(path), ["x", "y"]))


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def milliseconds(work: Callable[[], object], runs: int = 3) -> float:
    return 1000 * min(repeat(work, number=1, repeat=runs))


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    with TemporaryDirectory() as folder:
        path, book = Path(folder) / "points.csv", Path(folder) / "points.xlsx"
        for rows in (100, 10_000, 100_000):
            points = np.random.default_rng(0).normal(50, 10, (rows, 2))
            np.savetxt(path, points, "%.6f", ",", header="x,y", comments="")
            pd.read_csv(path).to_excel(book, index=False)
            reading = partial(load, path), partial(pd.read_csv, path)
            sheets = partial(load, book), partial(pd.read_excel, book, engine="calamine")
            fitting = (
                partial(python, "-m", "lossapp", "fit", path),
                partial(python, "-c", PEER, path),
            )
            for what, (ours, peer) in {
                "import, ms": map(milliseconds, reading),
                "import, peak MB": map(megabytes, reading),
                "import xlsx, ms": map(milliseconds, sheets),
                "lossapp fit, ms": (milliseconds(command, runs=1) for command in fitting),
            }.items():
                print(f"{rows:>7,} rows  {what:<16} {ours:8.1f}  {ours / peer:5.2f} x the peer")


if __name__ == "__main__":
    main()
