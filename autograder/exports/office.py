"""The workbook for the school office: grades on the course's scale, and no private remark."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from autograder.exports import common
from autograder.exports.common import Export, Request
from autograder.facts.attempts import Origin
from autograder.facts.rosters import is_number
from autograder.marking.final import Final
from autograder.marking.standing import Standing, State
from autograder.marking.term import Results, Term
from autograder.people.person import Person
from autograder.reports import statistics
from autograder.reports.wording import number
from autograder.rules.policy import scaled

Row = dict[str, str | float | None]

_WAITING = "Aguarda conferência"
_FIXED = ("Matrícula", "Nome", "Nota", "Nota máxima", "Turma", "Situação")
_SITUATIONS = {
    State.HANDED_IN: "Entregou",
    State.GIVEN: "Nota lançada à mão",
    State.ABSENT: "Não entregou",
    State.NOT_DUE: "Ainda no prazo",
    State.EXEMPT: "Dispensa",
}


def export(request: Request) -> Export:
    results, term = request.results, request.term
    sheets = {"Notas": _grades(term, results), "Exercícios": _exercises(results)}
    notices = [
        f"As notas vão de 0 a {number(results.policy.scale)}.",
        *common.about(results.by_person),
    ]
    return Export(
        {"notas.xlsx": _book(term, results.task.title, sheets)}, notices, results.by_person
    )


def final_workbook(term: Term, finals: Sequence[Final]) -> bytes:
    headings = _distinct({task.name: task.title for task in term.counted})
    classes = any(final.person.classroom for final in finals)
    rows = [
        _opening(term, final.person, final.grade, classes)
        | {"Situação": _WAITING if final.held else "Parcial" if final.partial else "Final"}
        | dict.fromkeys(headings.values())
        | {headings[standing.task.name]: _in_final(standing) for standing in final.standings}
        for final in finals
    ]
    rules: list[Row] = [
        {
            "Tarefa": headings[task.name],
            "Peso": float(task.weight),
            "Prazo": f"{task.due.astimezone():%d/%m/%Y, %H:%M}" if task.due else "",
            "Recupera": headings.get(task.replaces, ""),
            "Vai até": float(task.cap or term.setting.policy.scale),
        }
        for task in term.counted
    ]
    return _book(term, "Notas finais", {"Notas": rows, "Tarefas": rules})


def _book(term: Term, title: str, sheets: Mapping[str, Sequence[Row]]) -> bytes:
    book, caption = Workbook(), f"{term.setting.catalog.about.name} · {title}"
    del book[book.sheetnames[0]]
    for name, rows in sheets.items():
        _fill(book.create_sheet(name), rows, caption, term.setting.policy.decimals)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _opening(term: Term, person: Person, grade: float | None, classes: bool) -> Row:
    return {
        "Matrícula": _matricula(term, person),
        "Nome": person.name,
        "Nota": grade,
        "Nota máxima": term.setting.policy.scale,
        **({"Turma": person.classroom} if classes else {}),
    }


def _grades(term: Term, results: Results) -> list[Row]:
    """An exercise's column is its part of the grade, so that a row adds up."""
    exercises, standings = term.setting.exercises[results.task.name], results.by_person
    counting = (question.exercise for question in results.task.questions if question.points)
    headings = _distinct({name: exercises[name].title for name in counting})
    classes = any(standing.person.classroom for standing in standings)
    penalties = any(standing.penalty for standing in standings)
    rows = []
    for standing in standings:
        adds_up = standing.state is State.HANDED_IN and not standing.holds
        earned = {e.question.exercise: _part(results, e.score) for e in standing.entries if adds_up}
        row = _opening(term, standing.person, standing.grade, classes)
        row["Situação"] = _situation(standing)
        row |= {heading: earned.get(exercise) for exercise, heading in headings.items()}
        if penalties:
            row["Desconto por atraso"] = _part(results, standing.penalty) if adds_up else None
        rows.append(row)
    return rows


def _exercises(results: Results) -> list[Row]:
    settled = replace(results, standings=tuple(s for s in results.standings if not s.holds))
    return [
        {
            "Exercício": row["name"],
            "Vale": _part(results, row["points"]),
            "Média": _part(results, row["average"]),
            "Notas cheias": row["full"],
            "Sem resposta": row["blank"],
        }
        for row in statistics.exercises(settled)
    ]


def _distinct(titles: Mapping[str, str]) -> dict[str, str]:
    """Make each title a heading, numbered if it is taken."""
    taken, headings = [*_FIXED], {}
    for name, title in titles.items():
        taken.append(title)
        headings[name] = f"{title} ({n})" if (n := taken.count(title)) > 1 else title
    return headings


def _part(results: Results, points: float) -> float:
    return scaled(points, results.task.maximum, results.policy.scale, 4)


def _matricula(term: Term, person: Person) -> str:
    """Don't pass off a name or an LMS's own number as a matrícula."""
    known = (id for id in term.survey.contacts.get(person.id, ()) if is_number(id))
    senders = [attempt.sender for attempt in term.survey.attempts(person)]
    filed = any(s.origin is Origin.FOLDER and s.account == person.id for s in senders)
    if matricula := ("" if filed and is_number(person.id) else person.matricula) or next(known, ""):
        return matricula
    if lms := next((s.lms for s in senders if s.lms and s.account == person.id), ""):
        return f"{lms} {person.id}"
    return "" if person.id == person.name and " " in person.id else person.id


def _situation(standing: Standing) -> str:
    if standing.holds:
        return _WAITING
    late = standing.lateness.seconds or standing.penalty
    return "Entregou com atraso" if late else _SITUATIONS[standing.state]


def _in_final(standing: Standing) -> str | float | None:
    return _SITUATIONS[State.EXEMPT] if standing.state is State.EXEMPT else standing.grade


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
