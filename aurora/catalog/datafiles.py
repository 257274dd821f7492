"""Reading the versioned TOML files that hold a course's content."""

import tomllib
from pathlib import Path
from typing import Any

from aurora.errors import AuroraError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise AuroraError(f"Não foi possível ler o arquivo {path}: {error}") from None


def parse_toml(text: str, where: str, newest: int = 1) -> dict[str, Any]:
    """Return a file's tables. `format` stays among them only where there is more than one."""
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise AuroraError(f"Não foi possível ler o arquivo {where}: {error}") from None
    if data.get("format") not in range(1, newest + 1):
        raise AuroraError(f"O arquivo {where} precisa começar com a linha format = {newest}.")
    if newest == 1:
        del data["format"]
    return data


def read_toml(path: Path, newest: int = 1) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path), newest)
