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


def point_to_checkout() -> None:
    """Spell this folder in ASCII: before 3.12.4, Python reads a .pth in Windows's code page."""
    for libraries in ("Lib/site-packages", "lib/python*/site-packages"):
        for path in VENV.glob(f"{libraries}/*oficinas_aurora.pth"):
            path.write_text(os.path.relpath(ROOT, path.parent) + "\n", encoding="utf-8")


def install(testing: bool) -> None:
    """Make `.venv` hold the pinned packages, unless it already does."""
    stamp = VENV / ("aurora-test.stamp" if testing else "aurora.stamp")
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint():
        return
    print("Instalando o curso, só desta vez. Pode levar alguns minutos…", file=sys.stderr)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Não foi possível criar {VENV}. No Debian e no Ubuntu, instale python3-venv.")
    # pip already knows the school's proxy, index and certificates, if anything here does.
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check")
    project = ".[labs,test]" if testing else ".[labs]"
    if not succeeds(*pip, "--constraint", "constraints.txt", "--editable", project):
        sys.exit("A instalação falhou. Confira a internet e o espaço em disco, e repita o comando.")
    point_to_checkout()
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
    script = f'"{sys.argv[0]}"' if " " in sys.argv[0] else sys.argv[0]
    os.environ["AURORA_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} {script}"
    command = [str(PYTHON), "-P", "-m", "autograder", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the course to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
