"""Open the course: `python3 start.py`. Any arguments go to the `aurora` command.

Needs only Python. The first run installs the pinned packages into `.venv`, beside this file.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST = (3, 11)


def fingerprint() -> str:
    """Sum up all that an installation depends on, the folder's own place included."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    hidden = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call(command, cwd=ROOT, stdout=hidden or sys.stderr, stderr=hidden) == 0
    except OSError:
        return False


def install(testing: bool) -> None:
    """Make `.venv` hold the pinned packages, unless it already does."""
    stamp = VENV / ("aurora-test.stamp" if testing else "aurora.stamp")
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint():
        return
    print("Instalando o curso. Isso leva alguns minutos, só desta vez…", file=sys.stderr)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Não foi possível criar {VENV}. No Debian e no Ubuntu, instale python3-venv.")
    project = ".[labs,site,test]" if testing else ".[labs,site]"
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--constraint", "constraints.txt", "--editable", project):
        sys.exit("A instalação falhou. Confira a internet e o espaço em disco, e repita o comando.")
    for done in {stamp, VENV / "aurora.stamp"}:
        done.write_text(fingerprint(), encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        sys.exit("O curso precisa do Python 3.11 ou mais novo. Baixe-o em python.org.")
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["study", *arguments]
    try:
        install(testing=arguments[0] == "test")
    except KeyboardInterrupt:
        sys.exit("Instalação interrompida. Repita o comando para continuar.")
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    os.environ["AURORA_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
    command = [str(PYTHON), "-P", "-m", "autograder", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the course to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
