"""Writing a file whole, and the names that no file may have."""

import re
from pathlib import Path

DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


def write_whole(path: Path, content: bytes) -> None:
    """Write all or nothing: a file cut short by a full disk mustn't pass for someone's work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(content)
    draft.replace(path)
