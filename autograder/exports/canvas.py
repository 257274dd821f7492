"""Canvas's gradebook CSV, with one assignment's column and no other."""

import re
from collections.abc import Sequence

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.exports import common, placing
from autograder.exports.common import Export, Request, Scale
from autograder.facts.attempts import Origin
from autograder.facts.worksheets import Seat
from autograder.intake.downloads import Download, read_download
from autograder.intake.roster import given_name_first
from autograder.marking.standing import Standing, State
from autograder.reports.grades import as_csv, inert
from autograder.reports.wording import counted, number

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
    if (sheet := read_download(path, ["ID"], ["Section"])) is None:
        raise AuroraError(f"Não achei as colunas “ID” e “Section” em {path}. {_DOWNLOAD}")
    points = next((row for row in sheet.rows if fold(_POINTS) in map(fold, row)), None)
    if points is None:
        raise AuroraError(f"Falta a linha “{_POINTS}” em {path}. {_DOWNLOAD}")
    notices, maximum = [], request.results.task.maximum
    mark = "," if sheet.delimiter == ";" else "."
    if (column := _column(sheet, request)) is None:
        column = len(sheet.header)
        name = request.column or request.results.task.name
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
    seats = [row for _, row in students]
    placed = placing.place(request, Origin.CANVAS, seats)
    notices += placing.notices(request, placed, seats)
    worded = [n for n in placed if re.search(r"[^\W\d]", students[n][0][column])]
    why = "a nota no Canvas é uma marca sua, como EX ou N/A"
    notices += common.left_out([placed.pop(n).person for n in worded], why)
    cells = {n: cell for n, standing in placed.items() if (cell := _cell(request, standing, scale))}
    for n, cell in cells.items():
        students[n][0][column] = cell
    covered = list(placed.values())
    notices += [*common.about(covered), *_unasked(request, covered)]
    filled = counted(len(cells), "nota preenchida", "notas preenchidas")
    notices.insert(0, f"{filled} em “{sheet.header[column]}”, de 0 a {number(scale.maximum)}.")
    # Canvas wants these rows first, wherever sorting has left them.
    above = [cells for cells, row in listed if not (row.account or row.name)]
    rows = [sheet.header, *above, points, *(cells for cells, _ in students)]
    # The other assignments' columns would overwrite whatever changed since the download.
    kept = [at for name in _STUDENT_COLUMNS if (at := sheet.column([name])) is not None]
    table = [[row[n].strip() for n in (*kept, column)] for row in rows]
    written = as_csv(table, ";" if sheet.delimiter == ";" else ",")
    return Export(
        {FILE: written}, notices, covered, scope=tuple(row.account for _, row in students)
    )


def _from_file_names(request: Request) -> Export:
    task, rows, covered, others = request.results.task, [], [], []
    scale = Scale(task.maximum)
    for standing in request.results.graded:
        named = (a.sender for a in standing.attempts if a.sender.origin is Origin.CANVAS)
        if ids := [sender.account for sender in named if not sender.anonymous]:
            covered.append(standing)
            cell = _cell(request, standing, scale)
            rows += [[inert(standing.person.name), ids[-1], "", "", cell]] * bool(cell)
        else:
            others.append(standing.person)
    if not covered:
        raise AuroraError(f"Nenhuma entrega veio com o número de quem a enviou. {_DOWNLOAD}")
    header = ["Student", "ID", "SIS Login ID", "Section", inert(request.column or task.name)]
    table = as_csv([header, [_POINTS, "", "", "", scale.write(1, 1)], *rows])
    notices = common.left_out(others, "não sei o número que têm no Canvas")
    notices += [*common.about(covered), *_unasked(request, covered)]
    return Export({FILE: table}, notices, covered)


def _cell(request: Request, standing: Standing, scale: Scale) -> str:
    """Canvas applies its own late policy to a grade that it imports. Only one of us may deduct."""
    if standing.state is State.EXEMPT:
        return "EX"
    theirs = request.results.policy.late.canvas_deducts
    if (
        standing.grade is None
        or not standing.has_work
        or (theirs is None and _pays_twice(standing))
    ):
        return ""
    refund = standing.penalty if theirs and _pays_twice(standing) else 0
    task, top = standing.task, request.results.policy.scale
    return scale.write(
        min(standing.points + refund, (task.cap or top) / top * task.maximum), task.maximum
    )


def _pays_twice(standing: Standing) -> bool:
    return bool(standing.penalty) and any(attempt.late for attempt in standing.attempts)


def _unasked(request: Request, covered: Sequence[Standing]) -> list[str]:
    late = [s.person for s in covered if s.grade is not None and _pays_twice(s)]
    why = (
        "atrasaram, e o Canvas pode descontar de novo. Diga nas regras se a política de atraso "
        "dele está ligada (em avaliacao.toml, late.canvas_deducts = true ou false)"
    )
    return common.left_out(late, why) if request.results.policy.late.canvas_deducts is None else []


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
        ours = (_gist(results.task.name), _gist(results.task.title))
        fitting = [n for n, heading in enumerate(header) if _gist(titles.get(n, heading)) in ours]
    if len(fitting) == 1 or not titles:
        return fitting[0] if fitting else None
    options = ", ".join(f"“{header[n]}”" for n in titles)
    raise AuroraError(
        f"Não sei qual coluna de {sheet.path} recebe as notas de {results.task.name}. "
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


def _rows(sheet: Download) -> list[Seat]:
    columns = (sheet.cells([name]) for name in ("ID", *_NAMES, *_SIS_IDS))
    return [
        Seat(_account(id), given_name_first(whole) or f"{given} {family}".strip(), tuple(ids))
        for id, whole, family, given, *ids in zip(*columns, strict=True)
    ]


def _account(id: str) -> str:
    """A spreadsheet may have made 1234 into 1234.0 or 1,234."""
    return re.sub(r"[.,]0{1,2}$|[., ]", "", fold(id))
