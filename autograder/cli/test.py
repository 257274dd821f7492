"""`aurora test`: every check of the project, from a checkout."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

from aurora.errors import AuroraError
from autograder.course import bundled

STATIC_CHECKS = {
    "ruff check": ["ruff", "check", "."],
    "ruff format": ["ruff", "format", "--check", "."],
    "mypy": ["mypy"],
    "aurora build --check": ["autograder", "build", "--check"],
}
PYTEST = ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadscope", "-ra"]
SUITES = ["--no-loadscope-reorder", "--nbval", "tests", "source", "release", "notebooks"]


def command() -> None:
    """Roda todas as verificações do projeto (para quem desenvolve)."""
    root, start = bundled(), time.monotonic()
    if not (root / "tests").is_dir():
        raise AuroraError("Os testes só existem no repositório. Use lá “python3 start.py test”.")
    os.environ.pop("AURORA_COMMAND", None)  # the tests run `aurora` itself
    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda check: _run(root, check, capture=True), STATIC_CHECKS.values())
        passed = dict(zip(STATIC_CHECKS, results, strict=True))
    passed["pytest, nbval and browser tests"] = _run(root, PYTEST + SUITES, capture=False)
    for name, ok in passed.items():
        print(f"{'passed' if ok else 'FAILED'}  {name}")
    print(f"{time.monotonic() - start:.0f} s")
    raise typer.Exit(0 if all(passed.values()) else 1)


def _run(root: Path, module: list[str], capture: bool) -> bool:
    done = subprocess.run([sys.executable, "-m", *module], cwd=root, capture_output=capture)
    if capture and done.returncode:
        print((done.stdout + done.stderr).decode("utf-8", "replace"), flush=True)
    return done.returncode == 0
