"""Runs the PyTorch cells of every checked notebook, and compares their costs with the app's.

python tests/check_pytorch.py PYTHON_WITH_TORCH [PART_OF_A_NAME]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import notebook_runner
from notebook_cases import CASES, export, state_of


def main(python, wanted=""):
    with tempfile.TemporaryDirectory() as folder:
        for name, case in CASES.items():
            if wanted in name:
                export(case[0], state_of(*case), Path(folder) / f"{name}.ipynb")
        return subprocess.run([python, notebook_runner.__file__, folder]).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
