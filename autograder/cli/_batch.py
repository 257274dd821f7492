"""Setting the process up for one short run over a whole class."""

import gc
import sys


def prepare_batch() -> None:
    # nbgrader imports jsonschema, which takes this optional package if it can. Its import builds
    # a grammar, for seconds, for a string format that no schema of ours or nbformat's uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(200_000)  # nearly all that a run builds lives until it ends
