"""The Python that runs in the browser: Pyodide, fetched once and cached."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from aurora.errors import AuroraError

PYODIDE = "pyodide@314.0.8"
DENO = "deno==2.9.8"

_HERE = Path(__file__).parent


def runtime(announce: Callable[[str], None]) -> Path:
    """Return a folder with Pyodide, a lock file that names no package, and the standard library."""
    recipe = [PYODIDE, (_HERE / "precompile.py").read_text(encoding="utf-8")]
    cache = Path(os.environ.get("AURORA_CACHE") or user_cache_path("oficinas-aurora"))
    folder = cache / f"runtime-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    if folder.is_dir():
        return folder
    announce("Baixando e preparando o Python do navegador. Isto só acontece na primeira vez…")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
        made = _make(Path(scratch).resolve())
        try:
            made.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another build got there first
                raise
    return folder


def _make(work: Path) -> Path:
    """Pyodide comes as an npm package. Deno, which pip can bring, fetches it and runs it."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:"]
    emulated = ["--platform=win_amd64"] if os.name == "nt" else []  # Deno has no wheel for ARM
    _run("baixar o Deno com o pip", [*pip, *emulated, "--target=deno", DENO], work)
    [deno] = (str(file) for file in work.glob("deno/*/deno*") if file.stem == "deno")
    pyodide, made = work / "node_modules" / "pyodide", work / "runtime"
    made.mkdir()
    (work / "package.json").write_text("{}", encoding="utf-8")
    _run("baixar o Pyodide", [deno, "add", "--quiet", f"npm:{PYODIDE}"], work)
    for name in ("precompile.mjs", "precompile.py"):
        shutil.copy(_HERE / name, work)
    allowed = ["--allow-read", "--allow-write=.", "--allow-env", "--allow-sys"]
    _run("preparar o Python do navegador", [deno, "run", *allowed, "precompile.mjs"], work)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(pyodide / name, made / name)
    lock = {**json.loads((pyodide / "pyodide-lock.json").read_bytes()), "packages": {}}
    (made / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return made


def _run(purpose: str, command: list[str], folder: Path) -> None:
    defaults = {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    done = subprocess.run(
        command,
        cwd=folder,
        env={**defaults, **os.environ, "DENO_DIR": str(folder / "cache")},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-6:])
        raise AuroraError(
            f"Não foi possível {purpose}. Confira a conexão e tente de novo. "
            f"O programa disse:\n{said}"
        )
