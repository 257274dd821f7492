"""Reading what people save, writing a file whole, and the names that no file may have."""

import re
from pathlib import Path

from aurora.decoding import decoded

__all__ = ["DEVICES", "course_files", "decoded", "write_whole"]

DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


def write_whole(path: Path, content: bytes | str) -> None:
    """Write all or nothing: a file cut short by a full disk mustn't pass for someone's work."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def course_files(path: Path) -> list[Path]:
    """List a file, or those under a folder, without checkpoints and other hidden ones."""
    if path.is_file():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "__")) for part in file.relative_to(path).parts)
    )
