"""Canvas's gradebook CSV, with one assignment's column and no other."""

import re
from pathlib import Path

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading.exports import common
from autograder.grading.exports.common import Export, Request, Scale, find_column
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import Person
from autograder.grading.intake.sheets import Sheet, read_sheets
from autograder.grading.reports.grades import as_csv

FILE = "canvas-notas.csv"

_POINTS = "Points Possible"
_NAMES = ("Student", "LastName", "FirstName")
_SIS_IDS = ("SIS User ID", "SIS Login ID")
_STUDENT_COLUMNS = (*_NAMES, "ID", *_SIS_IDS, "Integration ID", "Root Account", "Section")
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_DOWNLOAD = "No boletim do Canvas, use Exportar e indique o arquivo com --worksheet."


def export(request: Request) -> Export:
    if request.worksheet is None:
        return _from_file_names(request)
    sheet, maximum = _read(request.worksheet), request.results.maximum
    header, *rows = sheet.rows
    at = {name: n for name in _STUDENT_COLUMNS if (n := find_column(header, [name])) is not None}
    mark = "," if sheet.delimiter == ";" else "."
    points = next((row for row in rows if _POINTS in row[0]), None)
    if points is None:
        raise AuroraError(f"Falta a linha “{_POINTS}” em {request.worksheet}. {_DOWNLOAD}")
    students, notices = rows[rows.index(points) + 1 :], []
    if (column := _column(header, request)) is None:
        column, name = len(header), request.column or request.results.assignment.name
        for row in sheet.rows:
            row.append(name if row is header else "")
        notices.append(
            f"A coluna “{name}” é nova: o Canvas vai perguntar a que tarefa ela pertence."
        )
    points[column] = points[column] or Scale(maximum, mark).write(maximum, maximum)
    scale = Scale.read(points[column], request.worksheet, mark)
    listed = [(re.sub(r"[.,]0+$", "", row[at["ID"]]), _person(row, at)) for row in students]
    found, unmatched = common.find_students(request, Origin.CANVAS, listed)
    for n, standing in found.items():
        students[n][column] = scale.write(standing.score, maximum)
    notices += [f"As notas foram para a coluna “{header[column]}”.", *unmatched]
    # The other assignments' columns would overwrite whatever changed since the download.
    kept = [[row[n] for n in (*sorted(at.values()), column)] for row in sheet.rows]
    return Export({FILE: as_csv(kept, ";" if sheet.delimiter == ";" else ",")}, notices)


def _from_file_names(request: Request) -> Export:
    results = request.results
    ours = [standing for standing in results.graded if standing.student.origin is Origin.CANVAS]
    if not ours:
        raise AuroraError(f"Nenhuma entrega veio de um zip do Canvas. {_DOWNLOAD}")
    rows = [
        ["Student", "ID", "SIS Login ID", "Section", request.column or results.assignment.name],
        [_POINTS, "", "", "", f"{results.maximum:.2f}"],
        *([s.student.name, s.student.lms_id, "", "", f"{s.score:.2f}"] for s in ours),
    ]
    others = [
        standing for standing in results.graded if standing.student.origin is not Origin.CANVAS
    ]
    return Export({FILE: as_csv(rows)}, common.left_out(others, "não entregaram pelo Canvas"))


def _read(path: Path) -> Sheet:
    for sheet in read_sheets(path):
        for n, header in enumerate(sheet.rows[:30]):
            if None not in (find_column(header, ["ID"]), find_column(header, ["Section"])):
                return Sheet(common.padded(sheet.rows[n:], len(header)), sheet.delimiter)
    raise AuroraError(f"Não achei as colunas “ID” e “Section” em {path}. {_DOWNLOAD}")


def _column(header: list[str], request: Request) -> int | None:
    """Find the assignment's column, headed "Title (id)". None means that there is none yet."""
    titles = {
        n: found[1] for n, heading in enumerate(header) if (found := _ASSIGNMENT.fullmatch(heading))
    }
    wanted = fold(request.column or request.results.assignment.name)
    exact = [
        n for n, heading in enumerate(header) if wanted in (fold(heading), fold(titles.get(n, "")))
    ]
    fitting = exact or [n for n, title in titles.items() if wanted in fold(title)]
    if len(fitting) == 1 or not titles:
        return fitting[0] if fitting else None
    if len(titles) == 1 and request.column is None:
        return next(iter(titles))
    options = ", ".join(f"“{header[n]}”" for n in titles)
    raise AuroraError(
        f"Qual coluna de {request.worksheet} recebe as notas? "
        f"Use --column com uma destas: {options}."
    )


def _person(row: list[str], at: dict[str, int]) -> Person:
    name = ", ".join(row[at[part]] for part in _NAMES if part in at)
    return Person(name, tuple(row[at[id]] for id in _SIS_IDS if id in at))
