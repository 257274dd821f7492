"""Writing results, so that a run that is killed leaves no half of a file."""

import stat
from pathlib import Path

from aurora.errors import AuroraError
from autograder.files import write_whole


def write(path: Path, content: str | bytes) -> Path:
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if path.exists():
            if path.read_bytes() == data:
                return path
            _allow_writing(path)
        write_whole(path, data)
    except PermissionError:
        raise AuroraError(
            f"Não consegui gravar {path}. Se ele está aberto em outro programa, feche-o e repita "
            "o comando. As notas estão guardadas."
        ) from None
    return path


def remove_others(folder: Path, pattern: str, kept: set[str]) -> None:
    for path in folder.glob(pattern):
        if path.name not in kept:
            _allow_writing(path)
            path.unlink()


def _allow_writing(path: Path) -> None:
    """nbgrader leaves its files read-only, and Windows won't replace such a file."""
    if not (mode := path.stat().st_mode) & stat.S_IWUSR:
        path.chmod(mode | stat.S_IWUSR)
