"""The time and the secret that nbgrader's exchange leaves beside a student's notebooks."""

from datetime import UTC

from autograder.course import Assignment
from autograder.facts.attempts import Origin, Receipt
from autograder.intake.owners import Parcel
from autograder.intake.tree import File, Folder


def find_receipt(parcel: Parcel, assignment: Assignment) -> tuple[Receipt, bool]:
    """Return the receipt, and whether its time is nonsense. One inside an upload is ignored."""
    if parcel.sender.origin is not Origin.FOLDER:
        return Receipt(), False
    beside = {
        child.name: child
        for node in parcel.nodes
        for child in (node.children if isinstance(node, Folder) else [node])
        if isinstance(child, File) and not (isinstance(node, Folder) and node.archive)
    }
    timestamp, secret = (
        beside[name].text if name in beside else ""
        for name in ("timestamp.txt", "submission_secret.txt")
    )
    notebook = next((stem for stem in assignment.notebooks if f"{stem}.ipynb" in beside), "")
    if timestamp and not time_of(timestamp):
        return Receipt("", secret, notebook), True
    return Receipt(timestamp, secret, notebook), False


def time_of(timestamp: str) -> float:
    """Read the exchange's time. Nonsense gives 0."""
    if not timestamp:
        return 0
    from nbgrader.utils import parse_utc  # slow to import, and only the exchange needs it

    try:
        time = parse_utc(timestamp).replace(tzinfo=UTC)
    except (ArithmeticError, TypeError, ValueError):
        return 0
    return float(time.timestamp()) if 1970 < time.year < 3000 else 0
