"""The workbook for the school office: grades on the course's scale, and no private remark."""

import io
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from autograder.grading.exports import common
from autograder.grading.exports.common import Export, Request
from autograder.grading.gradebook import ClassResults, Standing
from autograder.grading.gradebook.worksheets import account_of
from autograder.grading.intake import Origin
from autograder.grading.policy import scaled
from autograder.grading.reports import statistics
from autograder.grading.reports.pages import number, title

Row = dict[str, str | float | None]


def export(request: Request) -> Export:
    results, book = request.results, Workbook()
    del book[book.sheetnames[0]]
    caption = f"{results.catalog.about.name} · {title(results)}"
    _fill(book.create_sheet("Notas"), _grades(results), caption, results.policy.decimals)
    _fill(book.create_sheet("Exercícios"), _exercises(results), caption)
    book.save(buffer := io.BytesIO())
    notices = [f"As notas vão de 0 a {number(results.policy.scale)}."]
    notices += common.capped(results.graded, results.maximum)
    notices += common.flagged(results.graded)
    notices += _unknown(request)
    return Export({"notas.xlsx": buffer.getvalue()}, notices)


def _unknown(request: Request) -> list[str]:
    """Warn of what only Moodle's worksheet can tell, if it hasn't been read."""
    results = request.results
    attempts = (a for s in results.graded for a in s.attempts if a.origin is Origin.MOODLE)
    unread = [attempt for attempt in attempts if account_of(attempt) not in request.reported]
    groups, late = any(attempt.group for attempt in unread), unread and results.policy.late.charges
    if not (groups or late):
        return []
    what = "quem está em cada grupo" if groups else "quem atrasou"
    return [
        f"Atenção: só a planilha do Moodle diz {what}. Exporte para o Moodle, com --worksheet, "
        "e repita este comando antes de enviar as notas."
    ]


def _grades(results: ClassResults) -> list[Row]:
    """An exercise's column is its part of the grade, so that a row adds up."""
    headings = _headings(results)
    classes = any(standing.classroom for standing in results.standings)
    penalties = any(standing.penalty for standing in results.standings)
    rows = []
    for standing in results.standings:
        earned = {e.question.exercise: _part(results, e.score) for e in standing.entries}
        row: Row = {
            "Matrícula": _matricula(standing),
            "Nome": standing.student.name,
            "Nota": results.policy.grade(standing.score, results.maximum),
            "Nota máxima": results.policy.scale,
            **({"Turma": standing.classroom} if classes else {}),
            "Situação": _situation(standing),
            **{heading: earned.get(exercise) for exercise, heading in headings.items()},
            **({"Desconto por atraso": _part(results, standing.penalty)} if penalties else {}),
        }
        rows.append(row)
    return rows


def _exercises(results: ClassResults) -> list[Row]:
    return [
        {
            "Exercício": row["name"],
            "Vale": _part(results, row["points"]),
            "Média": _part(results, row["average"]),
            "Notas cheias": row["full"],
            "Sem resposta": row["blank"],
        }
        for row in statistics.difficulty(results).sort_index().to_dict("records")
    ]


def _headings(results: ClassResults) -> dict[str, str]:
    """Give each exercise that is worth points its title, numbered if it is taken."""
    titles = {e.question.exercise: e.exercise.title for s in results.graded for e in s.entries}
    taken = ["Matrícula", "Nome", "Nota", "Nota máxima", "Turma", "Situação"]
    headings = {}
    for question in results.assignment.questions:
        if question.points and (name := titles.get(question.exercise)):
            taken.append(name)
            headings[question.exercise] = f"{name} ({n})" if (n := taken.count(name)) > 1 else name
    return headings


def _part(results: ClassResults, points: float) -> float:
    return scaled(points, results.maximum, results.policy.scale, 4)


def _matricula(standing: Standing) -> str:
    """Don't pass off a name or an LMS's own number as a matrícula."""
    student = standing.student
    if student.id == student.lms_id != student.declared_id:
        return f"{student.origin.capitalize()} {student.id}"
    return "" if student.id == student.name and " " in student.id else student.id


def _situation(standing: Standing) -> str:
    if not standing.key:
        return "Não entregou"
    if standing.pending:
        return "Nota provisória"
    return "Entregou com atraso" if standing.seconds_late or standing.penalty else "Entregou"


def _fill(sheet: Worksheet, rows: Sequence[Row], caption: str, decimals: int = 2) -> None:
    """Lay out a table that prints on one page's width, with its header on every page."""
    for column, heading in enumerate(rows[0] if rows else (), 1):
        values = [row[heading] for row in rows]
        places = decimals if heading in ("Nota", "Nota máxima") else 2
        for line, value in enumerate([heading, *values], 1):
            cell = sheet.cell(line, column, value)
            if cell.data_type in ("f", "e"):  # openpyxl takes "=1+1" for a formula
                cell.data_type, cell.quotePrefix = "s", True
            if isinstance(value, float):
                cell.number_format = f"0.{'0' * places}".rstrip(".")
        top = sheet.cell(1, column)
        top.font, top.fill = Font(bold=True), PatternFill("solid", fgColor="EFEBFF")
        top.alignment = Alignment(wrap_text=True, vertical="center")
        longest = max((len(value) for value in values if isinstance(value, str)), default=0)
        width = max(longest, min(len(heading), 14), 8) + 2
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 50)
    sheet.row_dimensions[1].height = 62
    sheet.freeze_panes, sheet.print_title_rows = "C2", "1:1"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    if sheet.oddHeader:
        sheet.oddHeader.center.text = caption.replace("&", "&&")
