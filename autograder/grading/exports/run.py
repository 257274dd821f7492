"""`aurora export` from end to end."""

from pathlib import Path

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.grading import gradebook
from autograder.grading.exports import canvas, moodle, plain
from autograder.grading.exports.common import Export, Request
from autograder.grading.reports.files import write
from autograder.grading.reports.terminal import pending_notice
from autograder.grading.reports.writing import publish
from autograder.invocation import COMMAND

FORMATS = {
    "moodle": moodle.export,
    "canvas": canvas.export,
    "xlsx": plain.xlsx,
    "csv": plain.csv,
    "feedback": plain.feedback,
}


def export_class(
    format: str,
    course: Course,
    assignment: str | None = None,
    worksheet: Path | None = None,
    column: str | None = None,
    out: Path | None = None,
    key: bool = False,
) -> None:
    """Bring the feedback and the report up to date with the teacher's marks, then export."""
    if (worksheet or column) and format not in ("moodle", "canvas"):
        raise AuroraError("--worksheet e --column só valem para moodle e canvas.")
    settings = gradebook.Settings.load(course)
    name = gradebook.graded_name(settings, assignment)
    with gradebook.open_gradebook(settings) as book:
        results = gradebook.class_results(book, name)
        publish(settings, results, key=key)
        export = FORMATS[format](Request(settings, results, worksheet, column))
        targets = _targets(export, out or settings.reports(name), named=out is not None)
        if worksheet and worksheet.resolve() in [path.resolve() for path in targets]:
            raise AuroraError(f"A exportação apagaria {worksheet}. Escolha outro lugar com --out.")
        for path, content in zip(targets, export.files.values(), strict=True):
            print(f"Gravei {write(path, content)}")
    for notice in export.notices:
        print(notice)
    if name in course.assignments() and course.assignment(name) != results.assignment:
        print(
            f"Atenção: source/ mudou depois da correção. Para recorrigir, rode “{COMMAND} grade”."
        )
    print(("Atenção: " if results.pending else "") + pending_notice(results, course.root))


def _targets(export: Export, out: Path, named: bool) -> list[Path]:
    """Put the files in a folder. If `out` is a file's name, the main file takes it."""
    if not (named and out.suffix) or out.is_dir():
        return [out / name for name in export.files]
    main, *others = export.files
    if out.suffix.lower() != Path(main).suffix:
        raise AuroraError(f"Esta exportação gera um arquivo {Path(main).suffix}, e não {out.name}.")
    return [out, *(out.with_name(name) for name in others)]
