"""The time and the secret that nbgrader's exchange leaves beside a student's notebooks."""

from autograder.course import Assignment
from autograder.grading.intake.owners import Parcel
from autograder.grading.intake.submission import Origin, Receipt
from autograder.grading.intake.tree import File, Folder


def find_receipt(parcel: Parcel, assignment: Assignment) -> tuple[Receipt, str]:
    """Return the receipt and a complaint. One inside an upload is the student's own: ignored."""
    if parcel.student.origin is not Origin.FOLDER:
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
    if timestamp and not _is_time(timestamp):
        complaint = "O arquivo “timestamp.txt” não traz uma data; o atraso não foi calculado."
        return Receipt("", secret, notebook), complaint
    return Receipt(timestamp, secret, notebook), ""


def _is_time(text: str) -> bool:
    from nbgrader.utils import parse_utc  # slow to import, and only the exchange needs it

    try:
        parse_utc(text)
    except (ArithmeticError, TypeError, ValueError):
        return False
    return True
