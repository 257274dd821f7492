"""The Python that runs in the browser: Pyodide and the libraries, fetched once and cached."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module, metadata
from pathlib import Path

from platformdirs import user_cache_path

from aurora.errors import AuroraError
from autograder.editions.local.frontend import extension_folder

KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")

# At the versions that Pyodide's own lock file names, with their dependencies.
_FROM_PYODIDE = ("ipython", "micropip", "typing-extensions")
# At the installed versions, because the widgets' JavaScript is copied from this environment.
_FROM_HERE = ("anywidget", "comm", "ipython-pygments-lexers", "ipywidgets", "psygnal")
_FROM_KERNEL = ("ipykernel", "piplite", "pyodide_kernel")

_HERE = Path(__file__).parent


def runtime(announce: Callable[[str], None]) -> Path:
    """Return a folder with Pyodide, its lock file, `python_stdlib.zip` and `libraries.zip`."""
    version: str = import_module("jupyterlite_pyodide_kernel.constants").PYODIDE_VERSION
    pins = [f"{name}=={metadata.version(name)}" for name in _FROM_HERE]
    recipe = [version, metadata.version("jupyterlite-pyodide-kernel"), *pins]
    recipe += [*_FROM_PYODIDE, (_HERE / "precompile.py").read_text(encoding="utf-8")]
    cache = Path(os.environ.get("AURORA_CACHE") or user_cache_path("oficinas-aurora"))
    folder = cache / f"runtime-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    if folder.is_dir():
        return folder
    announce("Baixando e preparando o Python do navegador. Isto só acontece na primeira vez…")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
        made = _make(Path(scratch).resolve(), version, pins)
        try:
            made.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another build got there first
                raise
    return folder


def _make(work: Path, version: str, pins: list[str]) -> Path:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise AuroraError(
            "Para gerar o site, instale o Node.js (versão 20 ou mais nova), que traz o npm. "
            "Só quem gera o site precisa dele."
        )
    install = [npm, "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund"]
    _run("baixar o Pyodide com o npm", [*install, f"pyodide@{version}"], work)
    pyodide = work / "node_modules" / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())

    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", "wheels"]
    target = ["--only-binary=:all:", "--platform=any", f"--python-version={lock['info']['python']}"]
    wanted = [*_pyodide_pins(lock["packages"]), *pins]
    _run("baixar as bibliotecas com o pip", [*download, *target, *wanted], work)
    for name in _FROM_KERNEL:
        for wheel in (extension_folder(KERNEL_EXTENSION) / "static/pypi").glob(f"{name}-*.whl"):
            shutil.copy(wheel, work / "wheels")

    made = work / "runtime"
    made.mkdir()
    for name in ("precompile.mjs", "precompile.py"):
        shutil.copy(_HERE / name, work)
    _run("preparar o Python do navegador com o Node.js", [node, "precompile.mjs"], work)
    for name in (*PYODIDE_FILES, "pyodide-lock.json"):
        shutil.copy(pyodide / name, made)
    return made


def _pyodide_pins(packages: dict[str, dict[str, list[str]]]) -> list[str]:
    pins, pending = {}, list(_FROM_PYODIDE)
    while pending:
        name = pending.pop().replace("_", "-")
        if name not in pins:
            pins[name] = f"{name}=={packages[name]['version']}"
            pending += packages[name]["depends"]
    return sorted(pins.values())


def _run(purpose: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-6:])
        raise AuroraError(
            f"Não foi possível {purpose}. Confira a conexão e tente de novo. "
            f"O programa disse:\n{said}"
        )
