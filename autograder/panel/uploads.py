"""Where the files that a teacher drops are kept: `recebidos/<batch>/<number>/<name>`."""

import re
from pathlib import Path

from autograder.desk.deciding import RefusedError
from autograder.files import DEVICES

FOLDER = "recebidos"
LARGEST = 2**30
TOO_LARGE = (
    f"O arquivo passa do limite de {LARGEST // 2**30} GB. Divida as entregas em zips menores."
)

_LONGEST_NAME = 200  # bytes


def batch_folder(root: Path, batch: str) -> Path:
    if not re.fullmatch(r"[0-9][0-9a-f-]{7,39}", batch):
        raise RefusedError("Escolha o arquivo de novo.")
    return root / FOLDER / batch


def target(root: Path, batch: str, number: int, name: str) -> Path:
    """Keep the file's own name, which may say whose it is, less all that makes it a path."""
    name = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", name)[-1]).strip(" .")
    name = name.encode(errors="replace")[-_LONGEST_NAME:].decode(errors="ignore") or "arquivo"
    return batch_folder(root, batch) / str(number) / ("_" * bool(DEVICES.fullmatch(name)) + name)


def files_in(root: Path, batch: str) -> list[Path]:
    """List a batch's files in the order in which they came."""
    found = batch_folder(root, batch).glob("[0-9]*/[!.]*")
    return sorted(found, key=lambda path: path.parent.name.zfill(9))
