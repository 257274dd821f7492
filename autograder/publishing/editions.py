"""The steps that make each edition. They go by name, so that grading needn't load nbconvert."""

from traitlets.config import Config

SAVE_CELLS = "nbgrader.preprocessors.SaveCells"

_OURS, _STOCK = "autograder.publishing.preprocessors", "nbgrader.preprocessors"


def steps(self_study: bool = False) -> list[str]:
    """List the steps of `nbgrader generate_assignment`, with ours in their places."""
    return [
        f"{_STOCK}.IncludeHeaderFooter",
        f"{_OURS}.ForSelfStudy" if self_study else f"{_OURS}.ForStudents",
        f"{_STOCK}.LockCells",
        f"{_OURS}.ClearAnswers",
        f"{_STOCK}.ClearOutput",
        *([f"{_OURS}.ShowRegisters"] if self_study else []),
        f"{_STOCK}.CheckCellMetadata",
        f"{_STOCK}.ComputeChecksums",
        SAVE_CELLS,
        f"{_STOCK}.ClearHiddenTests",
        f"{_STOCK}.ClearMarkScheme",
        f"{_STOCK}.ComputeChecksums",
        f"{_STOCK}.CheckCellMetadata",
        f"{_OURS}.KeepUsedFiles",
    ]


def configure(c: Config) -> None:
    """Have `nbgrader generate_assignment` make the same hand-out as `aurora build`."""
    c.GenerateAssignment.preprocessors = steps()
