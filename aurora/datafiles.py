"""Reading the versioned TOML files that hold scenarios, exercises and feedback."""

import tomllib
from pathlib import Path
from typing import Any

from aurora.errors import AuroraError

FORMAT = 1


def read_toml(path: Path) -> dict[str, Any]:
    """Return a data file's tables, once its format version is known to be ours."""
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise AuroraError(f"Não foi possível ler o arquivo {path}: {error}") from None
    if data.pop("format", None) != FORMAT:
        raise AuroraError(f"O arquivo {path} precisa começar com a linha format = {FORMAT}.")
    return data
