"""Moodle's offline grading worksheet, filled in, and its zip of feedback files."""

import html
import re
from pathlib import Path

from aurora.errors import AuroraError
from autograder.grading.exports import common
from autograder.grading.exports.common import Export, Request, Scale, find_column
from autograder.grading.gradebook import Standing
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import Person
from autograder.grading.intake.sheets import read_sheets
from autograder.grading.reports.feedback import PAGE
from autograder.grading.reports.grades import as_csv

_IDENTIFIER = ("Identificador", "Identifier")
_GRADE = ("Nota", "Grade", "Calificación", "Avaliação")
_MAXIMUM = ("Nota máxima", "Maximum grade", "Calificación máxima")
_COMMENTS = ("Comentários de feedback", "Feedback comments", "Comentarios de retroalimentación")
_NAME = ("Nome completo", "Full name", "Nombre completo")
_OTHER_IDS = (
    "Número de identificação",
    "ID number",
    "Endereço de email",
    "Endereço de e-mail",
    "Email address",
)
_DOWNLOAD = (
    "Na tarefa do Moodle, baixe a planilha de avaliação off-line e indique-a com --worksheet."
)


def export(request: Request) -> Export:
    if request.worksheet is None:
        graded = request.results.graded
        accounts = {s.student.lms_id: s for s in graded if s.student.origin is Origin.MOODLE}
        if not accounts:
            raise AuroraError(f"Nenhuma entrega veio de um zip do Moodle. {_DOWNLOAD}")
        others = [standing for standing in graded if standing.student.origin is not Origin.MOODLE]
        notices = common.left_out(others, "não entregaram pelo Moodle")
        notices.append(f"Só as devolutivas foram exportadas; faltam as notas. {_DOWNLOAD}")
        return Export(_feedback(request, accounts), notices)
    header, rows, identifier, grade = _read(request.worksheet, request.column)
    ids = [re.sub(r"\A\D*", "", row[identifier]).strip() for row in rows]
    people = [_person(header, row) for row in rows]
    found, notices = common.find_students(request, Origin.MOODLE, [*zip(ids, people, strict=True)])
    maximum, comments = find_column(header, _MAXIMUM), find_column(header, _COMMENTS)
    ours = request.results.maximum
    if maximum is None:
        notices.append(f"A planilha não diz a nota máxima; usei a do curso, {ours:g}.")
    for n, standing in found.items():
        scale = Scale(ours) if maximum is None else Scale.read(rows[n][maximum], request.worksheet)
        if standing.score > ours:
            notices.append(
                f"A nota de {standing.student.name} passa da máxima e foi limitada a ela."
            )
        rows[n][grade] = scale.write(min(standing.score, ours), ours)
        if comments is not None:
            rows[n][comments] = _comments(standing) or rows[n][comments]
    pages = _feedback(request, {ids[n]: standing for n, standing in found.items()})
    return Export({"moodle-notas.csv": as_csv([header, *rows]), **pages}, notices)


def _read(path: Path, column: str | None) -> tuple[list[str], list[list[str]], int, int]:
    for sheet in read_sheets(path):
        for n, header in enumerate(sheet.rows[:30]):
            if (identifier := find_column(header, _IDENTIFIER)) is None:
                continue
            if (grade := find_column(header, [column] if column else _GRADE)) is None:
                raise AuroraError(
                    f"Não achei a coluna “{column or _GRADE[0]}” em {path}. Indique a coluna das "
                    f"notas com --column. As colunas são: {', '.join(header)}."
                )
            header, *rows = common.padded(sheet.rows[n:], len(header))
            return header, rows, identifier, grade
    raise AuroraError(f"Não achei a coluna “Identificador” em {path}. {_DOWNLOAD}")


def _person(header: list[str], row: list[str]) -> Person:
    name, *others = (find_column(header, names) for names in (_NAME, *([id] for id in _OTHER_IDS)))
    ids = tuple(row[column] for column in others if column is not None and row[column])
    return Person("" if name is None else row[name], ids)


def _comments(standing: Standing) -> str:
    """Moodle shows this cell as HTML."""
    return "".join(
        f"<p>{html.escape(f'{entry.exercise.title}: {entry.comment}')}</p>".replace("\n", "<br>")
        for entry in standing.entries
        if entry.comment
    )


def _feedback(request: Request, accounts: dict[str, Standing]) -> dict[str, str | bytes]:
    """Name each page as Moodle names a submitted file. It splits that name at underscores."""
    pages = {}
    for id, standing in accounts.items():
        name = re.sub(r'[_/\\<>:"|?*]', " ", standing.student.name).strip(" .~") or "Estudante"
        pages[f"{name}_{id}_assignsubmission_file_{PAGE}"] = standing
    return {"moodle-devolutivas.zip": common.feedback_zip(request, pages)}
