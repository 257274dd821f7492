"""Open the course: `python3 start.py`. Any arguments go to the `aurora` command.

Needs only Python. The first run installs the pinned packages into `.venv`, beside this file.
"""

from __future__ import annotations

import ast
import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST = (3, 11)
UV = "uv==0.13.15"
UV_NAMES = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}


def fingerprint() -> str:
    """Sum up all that an installation depends on, the folder's own place included."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()


def succeeds(*command: str | Path, quiet: bool = False, env: dict[str, str] | None = None) -> bool:
    hidden = subprocess.DEVNULL if quiet else None
    try:
        status = subprocess.call(
            command, cwd=ROOT, env=env, stdout=hidden or sys.stderr, stderr=hidden
        )
    except OSError:
        return False
    return status == 0


def pip_settings() -> dict[str, str]:
    """Ask pip how it is set up to install, from its files and its variables alike."""
    try:
        listing = subprocess.run(
            [PYTHON, "-m", "pip", "config", "list"],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        ).stdout
    except OSError:
        return {}
    return {
        key: ast.literal_eval(value)
        for section in ("global", "install", ":env:")  # the later ones win
        for key, value in re.findall(rf"^{section}\.([\w-]+)=(.+)$", listing, re.MULTILINE)
    }


def uv_environment(pip: dict[str, str]) -> dict[str, str]:
    """Give uv, which reads none of them, pip's indexes and certificates. Its own settings win."""
    translated = {UV_NAMES[key]: value for key, value in pip.items() if key in UV_NAMES}
    for name, separator in (("UV_EXTRA_INDEX_URL", " "), ("UV_FIND_LINKS", ",")):
        if name in translated:
            translated[name] = separator.join(translated[name].split())
    as_pip_does = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "true"}
    return as_pip_does | translated | dict(os.environ)


def install_packages(project: str) -> bool:
    """Install with uv, which takes seconds, or else with pip, which takes minutes."""
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    uv = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON)
    wanted = ("--constraint", "constraints.txt", "--editable", project)
    settings = pip_settings()
    if (
        "no-index" not in settings
        and succeeds(*pip, "--only-binary=:all:", UV, quiet=True)
        and succeeds(*uv, *wanted, quiet=True, env=uv_environment(settings))
    ):
        return True
    print("Vou instalar pelo pip, que leva alguns minutos…", file=sys.stderr)
    return succeeds(*pip, *wanted)


def point_to_checkout() -> None:
    """Spell this folder in ASCII: before 3.12.4, Python reads a .pth in Windows's code page."""
    for libraries in ("Lib/site-packages", "lib/python*/site-packages"):
        for path in VENV.glob(f"{libraries}/*oficinas_aurora.pth"):
            path.unlink()  # it may be a link into uv's cache
            path.write_text(os.path.relpath(ROOT, path.parent) + "\n", encoding="utf-8")


def install(testing: bool) -> None:
    """Make `.venv` hold the pinned packages, unless it already does."""
    stamp = VENV / ("aurora-test.stamp" if testing else "aurora.stamp")
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint():
        return
    print("Instalando o curso, só desta vez…", file=sys.stderr)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Não foi possível criar {VENV}. No Debian e no Ubuntu, instale python3-venv.")
    if not install_packages(".[labs,site,test]" if testing else ".[labs,site]"):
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
