"""The time and the secret that nbgrader's exchange leaves beside a student's notebooks."""

from datetime import UTC

from autograder.course import Assignment
from autograder.grading.intake.owners import Parcel
from autograder.grading.intake.submission import Origin, Receipt
from autograder.grading.intake.tree import File, Folder


def find_receipt(parcel: Parcel, assignment: Assignment) -> tuple[Receipt, str]:
    """Return the receipt and a complaint. One inside an upload is the student's own: ignored."""
    if parcel.sender.origin is not Origin.FOLDER:
        return Receipt(), ""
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
        complaint = "O arquivo “timestamp.txt” não traz uma data; o atraso não foi calculado."
        return Receipt("", secret, notebook), complaint
    return Receipt(timestamp, secret, notebook), ""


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
