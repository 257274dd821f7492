"""`aurora export` from end to end."""

from dataclasses import replace
from pathlib import Path

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.grading import gradebook
from autograder.grading.exports import canvas, groups, moodle, office, plain
from autograder.grading.exports.common import Export, Request
from autograder.grading.gradebook import ClassResults, worksheets
from autograder.grading.intake.roster import class_key
from autograder.grading.reports.files import write
from autograder.grading.reports.terminal import pending_notice
from autograder.grading.reports.writing import publish
from autograder.invocation import command_for

FORMATS = {
    "moodle": moodle.export,
    "canvas": canvas.export,
    "xlsx": office.export,
    "csv": plain.csv,
    "feedback": plain.feedback,
    "report": plain.report,
}


def export_class(
    format: str,
    course: Course,
    assignment: str | None = None,
    worksheet: Path | None = None,
    column: str | None = None,
    out: Path | None = None,
    key: bool = False,
    classroom: str | None = None,
) -> None:
    """Bring the feedback and the report up to date with the teacher's marks, then export."""
    if (worksheet or column) and format not in ("moodle", "canvas"):
        raise AuroraError("--worksheet e --column só valem para moodle e canvas.")
    settings = gradebook.Settings.load(course)
    name = gradebook.graded_name(settings, assignment)
    with gradebook.open_gradebook(settings) as book:
        results = gradebook.class_results(book, name)
        news = {}
        if format == "moodle" and worksheet:
            request = Request(settings, _of_class(results, classroom), worksheet, column)
            news = moodle.reported(request, worksheet)
        with book.engine.begin() as connection:
            reported = worksheets.remember(connection, name, news)
        if news:
            results = gradebook.class_results(book, name)
        listed = groups.by_person(results, reported) if format == "xlsx" else results
        request = Request(settings, _of_class(listed, classroom), worksheet, column, reported)
        publish(settings, results, key=key)
        export = FORMATS[format](request)
        if classroom:
            export = _named_for(export, classroom)
        targets = _targets(export, out or settings.reports(name), named=out is not None)
        if worksheet and worksheet.resolve() in [path.resolve() for path in targets]:
            raise AuroraError(f"A exportação apagaria {worksheet}. Escolha outro lugar com --out.")
        for path, content in zip(targets, export.files.values(), strict=True):
            print(f"Gravei {write(path, content)}")
    for notice in export.notices:
        print(notice)
    if results.outdated:
        again = command_for("grade", course.root, "--assignment", name)
        print(f"Atenção: o curso mudou depois da correção. Para recorrigir: {again}")
    print(("Atenção: " if results.pending else "") + pending_notice(results, course.root))


def _of_class(results: ClassResults, classroom: str | None) -> ClassResults:
    if classroom is None:
        return results
    wanted = class_key(classroom)
    if chosen := [s for s in results.standings if s.classroom and class_key(s.classroom) == wanted]:
        return replace(results, standings=tuple(chosen))
    if known := sorted({standing.classroom for standing in results.standings} - {""}):
        raise AuroraError(f"Não há a turma “{classroom}”. As turmas são: {', '.join(known)}.")
    raise AuroraError(
        "Ninguém tem turma ainda. Ponha uma coluna “Turma” na lista e passe-a com grade --roster."
    )


def _named_for(export: Export, classroom: str) -> Export:
    """Keep one class's files from replacing another's."""
    label = f"-turma-{class_key(classroom)}."
    files = {name.replace(".", label): content for name, content in export.files.items()}
    return replace(export, files=files)


def _targets(export: Export, out: Path, named: bool) -> list[Path]:
    """Put the files in a folder. If `out` is a file's name, the main file takes it."""
    if not (named and out.suffix) or out.is_dir():
        return [out / name for name in export.files]
    main, *others = export.files
    if out.suffix.lower() != Path(main).suffix:
        raise AuroraError(f"Esta exportação gera um arquivo {Path(main).suffix}, e não {out.name}.")
    return [out, *(out.with_name(name) for name in others)]
