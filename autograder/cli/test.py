"""`aurora test`: every check of the project, from a checkout."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

from aurora.errors import AuroraError
from autograder.course import bundled

PYTHON = [sys.executable, "-m"]
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"
STATIC_CHECKS = {
    "ruff check": [*PYTHON, "ruff", "check", "."],
    "ruff format": [*PYTHON, "ruff", "format", "--check", "."],
    "mypy": [*PYTHON, "mypy"],
    "import-linter": [sys.executable, "-c", LINT_IMPORTS, "--no-cache"],
    "aurora build --check": [*PYTHON, "autograder", "build", "--check"],
}
WORKERS = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores: a browser test often waits
PYTEST = ["pytest", f"--numprocesses={WORKERS}", "--dist=loadscope", "-ra"]
SUITES = ["--no-loadscope-reorder", "--nbval", "tests", "source", "release", "notebooks"]


def command() -> None:
    """Roda todas as verificações do projeto (para quem desenvolve)."""
    root, start = bundled(), time.monotonic()
    if not (root / "tests").is_dir():
        raise AuroraError("Os testes só existem no repositório. Use lá “python3 start.py test”.")
    os.environ.pop("AURORA_COMMAND", None)  # the tests run `aurora` itself
    with ThreadPoolExecutor() as pool:
        javascript = pool.submit(_check_javascript, root)
        results = pool.map(lambda check: _run_aside(root, check), STATIC_CHECKS.values())
        tested = subprocess.call(PYTHON + PYTEST + SUITES, cwd=root) == 0
        passed = dict(zip(STATIC_CHECKS, results, strict=True))
        if javascript.result() is not None:
            passed["eslint and tsc"] = bool(javascript.result())
    passed["pytest, nbval and browser tests"] = tested
    for name, ok in passed.items():
        print(f"{'passed' if ok else 'FAILED'}  {name}")
    print(f"{time.monotonic() - start:.0f} s")
    raise typer.Exit(0 if all(passed.values()) else 1)


def _check_javascript(root: Path) -> bool | None:
    """Return None where there is no npm to check with, which in CI is a failure."""
    if not (npm := shutil.which("npm")):
        print("NO npm FOUND: THE JAVASCRIPT WAS NOT CHECKED", flush=True)
        return False if os.environ.get("CI") else None
    steps = (["ci", "--ignore-scripts", "--no-audit", "--no-fund"], ["run", "check"])
    return all(_run_aside(root, [npm, *step]) for step in steps)


def _run_aside(root: Path, command: list[str]) -> bool:
    """Give way to the browser tests, which have time limits. Only a failure is printed."""
    yielding = [] if os.name == "nt" else ["nice", "-n", "7"]
    done = subprocess.run(yielding + command, cwd=root, capture_output=True)
    if done.returncode:
        print((done.stdout + done.stderr).decode("utf-8", "replace"), flush=True)
    return done.returncode == 0
