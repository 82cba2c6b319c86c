"""Signs Windows programs, if there is a certificate. makensis runs this file as a script."""

import base64
import os
import sys
import tempfile
from pathlib import Path

from tools import need_packages, run


def sign(*programs: Path) -> None:
    if not (encoded := os.environ.get("WINDOWS_CERTIFICATE")):
        return
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder, "certificate.pfx")
        certificate.write_bytes(base64.b64decode(encoded))
        for program in programs:
            _sign(program, certificate)


def _sign(program: Path, certificate: Path) -> None:
    password = os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", "")
    clock = os.environ.get("WINDOWS_TIMESTAMP_URL")
    if os.name == "nt":
        kits = Path(os.environ["PROGRAMFILES(X86)"], "Windows Kits/10/bin")
        signtool = max(kits.glob("*/x64/signtool.exe"))
        stamp = ["/tr", clock, "/td", "sha256"] if clock else []
        run(signtool, "sign", "/f", certificate, "/p", password, "/fd", "sha256", *stamp, program)
    else:
        need_packages("osslsigncode")
        signed = program.with_name(f"{program.name}.signed")
        key = ["-pkcs12", str(certificate), "-pass", password, *(["-ts", clock] if clock else [])]
        run("osslsigncode", "sign", *key, "-h", "sha256", "-in", program, "-out", signed)
        signed.replace(program)


if __name__ == "__main__":
    sign(*map(Path, sys.argv[1:]))
