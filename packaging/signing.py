"""Signs Windows programs with the releaser's own command. makensis runs this file as a script.

Public authorities keep a signing key in hardware or in their cloud, each with a tool of its own.
"""

import os
import subprocess
import sys
from pathlib import Path


def sign(*programs: Path) -> None:
    command = os.environ.get("WINDOWS_SIGN_COMMAND", "").strip()
    if command and "{file}" not in command:
        sys.exit("WINDOWS_SIGN_COMMAND needs {file}, where the program's path goes.")
    for program in programs if command else ():
        # Through a variable, so that the shell makes nothing of the path's own letters.
        file = '"%LOSSAPP_FILE%"' if os.name == "nt" else '"$LOSSAPP_FILE"'
        environment = os.environ | {"LOSSAPP_FILE": str(program)}
        if subprocess.call(command.replace("{file}", file), shell=True, env=environment):
            sys.exit(f"{program.name} was not signed.")  # not the command: it may hold a password


if __name__ == "__main__":
    sign(*map(Path, sys.argv[1:]))
