"""What is set in `content/` and repeated in a source cell: points and model answers.

Unconfigured nbgrader reads points from the cell, and a teacher in Jupyter sees the answer there.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aurora.catalog.datafiles import read_text
from aurora.notebook import cells
from autograder.course import Assignment, Course, Question, text_digest
from autograder.publishing import sources
from autograder.publishing.preprocessors import set_points


def mirrored(
    course: Course, assignments: Sequence[Assignment]
) -> tuple[dict[Path, str], list[str]]:
    """Return the files that lag behind, as they should read, and what to tell the teacher."""
    files: dict[Path, str] = {}
    notes = []
    for assignment in assignments:
        questions = {question.exercise: question for question in assignment.questions}
        points = {name: question.points for name, question in questions.items()}
        files |= dict(_model_answers(course, assignment.questions))
        for stem in assignment.notebooks:
            path = Path("source", assignment.name, f"{stem}.ipynb")
            notebook = sources.read_notebook(course.root / path)
            before = sources.as_json(notebook)
            notes += [
                f"{name} vale {points[name]:g}, como diz content/exercises/{name}/exercise.toml. "
                f"A célula em source/ dizia {was:g}."
                for name, was in set_points(notebook["cells"], points).items()
            ]
            for name, cell in sources.answer_cells(notebook).items():
                if course.model_answer(name).is_file():
                    _copy_into(cell, questions[name])
            if (after := sources.as_json(notebook)) != before:
                files[path] = after
    return files, notes


def _model_answers(course: Course, questions: Sequence[Question]) -> Iterator[tuple[Path, str]]:
    for question in questions:
        path, text = course.model_answer(question.exercise), cells.as_text(question.reference)
        if path.is_file() and read_text(path).strip() != text.strip():
            yield path.relative_to(course.root), f"{text.strip()}\n"


def _copy_into(cell: sources.Json, question: Question) -> None:
    if cells.parse("".join(cell["source"])).value != question.reference:
        source = cells.render(question.exercise, question.reference)
        cell["source"] = source.splitlines(keepends=True)
    ours = cell["metadata"].setdefault("aurora", {})
    ours["copied"] = text_digest(cells.as_text(question.reference))
