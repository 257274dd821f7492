"""Canvas's gradebook CSV, with one assignment's column and no other."""

import re

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading.exports import common, placing
from autograder.grading.exports.common import Download, Export, Request, Scale
from autograder.grading.exports.placing import Row
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import given_name_first
from autograder.grading.reports.grades import as_csv, inert
from autograder.grading.reports.pages import counted, number, title

FILE = "canvas-notas.csv"

_POINTS = "Points Possible"
_NAMES = ("Student", "LastName", "FirstName")
_SIS_IDS = ("SIS User ID", "SIS Login ID")
_STUDENT_COLUMNS = (*_NAMES, "ID", *_SIS_IDS, "Integration ID", "Root Account", "Section")
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_FILLER = {"o", "a", "os", "as", "de", "atividade", "tarefa", "entrega"}
_DOWNLOAD = "No boletim do Canvas, use Exportar e indique o arquivo com --worksheet."


def export(request: Request) -> Export:
    if (path := request.worksheet) is None:
        return _from_file_names(request)
    if (sheet := common.read_download(path, ["ID"], ["Section"])) is None:
        raise AuroraError(f"Não achei as colunas “ID” e “Section” em {path}. {_DOWNLOAD}")
    points = next((row for row in sheet.rows if fold(_POINTS) in map(fold, row)), None)
    if points is None:
        raise AuroraError(f"Falta a linha “{_POINTS}” em {path}. {_DOWNLOAD}")
    notices, maximum = [], request.results.maximum
    mark = "," if sheet.delimiter == ";" else "."
    if (column := _column(sheet, request)) is None:
        column = len(sheet.header)
        name = request.column or request.results.assignment.name
        sheet.header.append(inert(name))
        for row in sheet.rows:
            row.append(Scale(maximum, mark).write(1, 1) if row is points else "")
        notices.append(
            f"A coluna “{name}” é nova: o Canvas vai perguntar a que tarefa ela pertence."
        )
    scale = _scale(points[column], sheet, mark)
    listed = list(zip(sheet.rows, _rows(sheet), strict=True))
    students = [(cells, row) for cells, row in listed if row.account or row.name]
    students = [student for student in students if student[0] is not points]
    placed = placing.place(request, Origin.CANVAS, [row for _, row in students])
    notices += placing.notices(request, placed, len(students))
    excused = [
        placed.pop(n).standing for n in sorted(placed) if fold(students[n][0][column]) == "ex"
    ]
    notices += common.left_out(excused, "têm dispensa (EX) no Canvas")
    for n, found in placed.items():
        students[n][0][column] = scale.write(found.standing.score, maximum)
    filled = counted(len(placed), "nota preenchida", "notas preenchidas")
    notices.insert(0, f"{filled} em “{sheet.header[column]}”, de 0 a {number(scale.maximum)}.")
    # Canvas wants these rows first, wherever sorting has left them.
    above = [cells for cells, row in listed if not (row.account or row.name)]
    rows = [sheet.header, *above, points, *(cells for cells, _ in students)]
    # The other assignments' columns would overwrite whatever changed since the download.
    kept = [at for name in _STUDENT_COLUMNS if (at := sheet.column([name])) is not None]
    table = [[row[n].strip() for n in (*kept, column)] for row in rows]
    return Export({FILE: as_csv(table, ";" if sheet.delimiter == ";" else ",")}, notices)


def _from_file_names(request: Request) -> Export:
    results, rows, others = request.results, [], []
    scale = Scale(results.maximum)
    for standing in results.graded:
        named = (a for a in standing.attempts if a.origin is Origin.CANVAS)
        if ids := [attempt.lms_id for attempt in named if not attempt.sender.anonymous]:
            grade = scale.write(standing.score, results.maximum)
            rows.append([inert(standing.student.name), ids[-1], "", "", grade])
        else:
            others.append(standing)
    if not rows:
        raise AuroraError(f"Nenhuma entrega veio com o número de quem a enviou. {_DOWNLOAD}")
    name = inert(request.column or results.assignment.name)
    header = ["Student", "ID", "SIS Login ID", "Section", name]
    table = as_csv([header, [_POINTS, "", "", "", scale.write(1, 1)], *rows])
    notices = common.left_out(others, "não sei o número que têm no Canvas")
    return Export({FILE: table}, notices + common.capped(results.graded, results.maximum))


def _column(sheet: Download, request: Request) -> int | None:
    """Find the assignment's column, headed "Title (id)". None means that there is none yet."""
    header, results = sheet.header, request.results
    titles = {
        n: found[1] for n, text in enumerate(header) if (found := _ASSIGNMENT.fullmatch(text))
    }
    if request.column:
        wanted = fold(request.column)
        own = titles or [n for n, heading in enumerate(header) if heading not in _STUDENT_COLUMNS]
        fitting = [n for n in own if wanted in (fold(header[n]), fold(titles.get(n, "")))]
        fitting = fitting or [n for n, name in titles.items() if wanted in fold(name)]
    else:
        ours = (_gist(results.assignment.name), _gist(title(results)))
        fitting = [n for n, heading in enumerate(header) if _gist(titles.get(n, heading)) in ours]
    if len(fitting) == 1 or not titles:
        return fitting[0] if fitting else None
    options = ", ".join(f"“{header[n]}”" for n in titles)
    raise AuroraError(
        f"Não sei qual coluna de {sheet.path} recebe as notas de {results.assignment.name}. "
        f"Use --column com uma destas: {options}. Se a tarefa não está aí, crie-a no Canvas e "
        "exporte o boletim de novo."
    )


def _gist(name: str) -> list[str]:
    """Read "Tarefa: os agentes" as "agentes"."""
    return [word for word in re.findall(r"\w+", fold(name)) if word not in _FILLER] or [name]


def _scale(text: str, sheet: Download, mark: str) -> Scale:
    """Canvas groups thousands, so "1.000", as a spreadsheet may leave it, is one or a thousand."""
    if not text.strip() or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text.strip()):
        raise AuroraError(
            f"Em {sheet.path}, não dá para saber quanto a tarefa vale: “{_POINTS}” traz "
            f"“{text}”. Dê pontos à tarefa, exporte o boletim de novo e use-o como veio."
        )
    return Scale.read(text, sheet.path, mark)


def _rows(sheet: Download) -> list[Row]:
    columns = (sheet.cells([name]) for name in ("ID", *_NAMES, *_SIS_IDS))
    return [
        Row(_account(id), given_name_first(whole) or f"{given} {family}".strip(), tuple(ids))
        for id, whole, family, given, *ids in zip(*columns, strict=True)
    ]


def _account(id: str) -> str:
    """A spreadsheet may have made 1234 into 1234.0 or 1,234."""
    return re.sub(r"[.,]0{1,2}$|[., ]", "", fold(id))
