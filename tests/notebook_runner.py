"""Runs a notebook's cells. It imports nothing of the app's, so any Python can use it."""

import contextlib
import io
import json
import math
import re
import sys
from pathlib import Path

REPORT = re.compile(r"^(.+): (\S+)   \(LossApp: (\S+)\)$", re.MULTILINE)
# The screen has three digits. Scoring is exact. Training does not minimise the validation MSE,
# which can still move where the cost no longer does.
TOLERANCES = {"Cost on screen": 2e-5, "Separation on screen": 2e-5, "Validation MSE": 5e-3}


def run(path, *libraries):
    """What each library's cells print, as (library, label, its number, the app's number)."""
    names, printed = {}, []
    with contextlib.chdir(path.parent):
        for cell in json.loads(path.read_bytes())["cells"]:
            tag = cell["metadata"].get("tags", [""])[0]
            if tag in ("data", *libraries):
                with contextlib.redirect_stdout(io.StringIO()) as output:
                    exec("".join(cell["source"]), names)
                found = REPORT.findall(output.getvalue())
                printed += [(tag, label, float(own), float(app)) for label, own, app in found]
    return printed, names


def disagreements(printed):
    return [
        (library, label, own, app)
        for library, label, own, app in printed
        if not math.isclose(own, app, rel_tol=TOLERANCES.get(label, 5e-4), abs_tol=1e-4 * (not app))
    ]


if __name__ == "__main__":
    failed = 0
    for notebook in sorted(Path(sys.argv[1]).glob("*.ipynb")):
        printed = run(notebook, "numpy", "pytorch")[0]
        in_torch = [each for each in printed if each[0] == "pytorch"]
        wrong = disagreements(in_torch) if in_torch or not printed else ["nothing was printed"]
        failed += bool(wrong)
        print("FAIL" if wrong else "ok  ", notebook.stem, len(in_torch), *wrong, flush=True)
    sys.exit(f"{failed} notebooks disagree with the app" if failed else 0)
