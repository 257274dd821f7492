"""Moodle's offline grading worksheet, filled in, and its zip of feedback files."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.exports import comments, common, placing
from autograder.exports.common import Export, Request, Scale
from autograder.facts.attempts import Origin
from autograder.facts.names import id_key
from autograder.facts.worksheets import Seat
from autograder.intake import downloads
from autograder.intake.downloads import HOW_TO_GET, Download
from autograder.intake.lms import DEFAULT_GROUP
from autograder.marking.standing import Standing
from autograder.reports.feedback import PAGE, feedback_page
from autograder.reports.grades import as_csv
from autograder.reports.wording import counted, number

_GRADE = ("Nota", "Grade", "Calificación", "Avaliação")
_MAXIMUM = ("Nota máxima", "Maximum grade", "Calificación máxima")
_SCALE = ("Escala", "Scale")
_COMMENTS = ("Comentários de feedback", "Feedback comments", "Comentarios de retroalimentación")
_CHANGEABLE = ("Nota pode ser alterada", "Grade can be changed")
_PAGES = "moodle-devolutivas.zip"
_STALE = "O Moodle ainda mostra uma nota antiga, que a planilha não apaga. Apague-a lá: {}."
_UPLOAD = (
    "No Moodle, envie primeiro a planilha (.csv) e marque “Permitir a atualização dos registros "
    "que foram modificados mais recentemente no Moodle do que na planilha”. Sem isso, ele pula "
    "quem já tem nota ou devolutiva. Depois envie o zip das devolutivas."
)

Pages = dict[str, tuple[str, Standing]]  # a name and a standing, by the number that Moodle reads


def export(request: Request) -> Export:
    if request.worksheet is None:
        return _feedback_alone(request)
    sheet, grade, scales = read(request.worksheet, request.column)
    seats = downloads.seats(sheet)
    placed = placing.place(request, Origin.MOODLE, seats)
    notices = placing.notices(request, placed, seats)
    changeable = sheet.cells(_CHANGEABLE)
    locked = [placed.pop(n).person for n in [*placed] if fold(changeable[n]) in ("no", "nao")]
    notices += common.left_out(locked, "a nota está bloqueada no Moodle")
    graded = {
        n: standing
        for n, standing in placed.items()
        if standing.grade is not None and standing.has_work
    }
    stale = [
        s.person for n, s in placed.items() if s.grade is None and sheet.rows[n][grade].strip()
    ]
    notices += [_STALE.format(common.names(stale))] * bool(stale)
    for n, standing in graded.items():
        scale = Scale.read(scales[n], sheet.path)
        sheet.rows[n][grade] = scale.write(standing.points, standing.task.maximum)
    _fill_comments(request, sheet, placed)
    pages, unreached = _pages(request, seats, graded)
    top = number(Scale.read(next(filter(None, scales)), sheet.path).maximum)
    filled = f"{counted(len(graded), 'nota preenchida', 'notas preenchidas')}, de 0 a {top}."
    covered = list(placed.values())
    return Export(
        {"moodle-notas.csv": as_csv([sheet.header, *sheet.rows]), _PAGES: _zip(request, pages)},
        [filled, *common.about(covered), *notices, *unreached, *_lateness(graded), _UPLOAD],
        covered,
        [standing for _, standing in pages.values()],
        _scope(seats, placed),
    )


def _scope(seats: Sequence[Seat], placed: Mapping[int, Standing]) -> tuple[str, ...]:
    """Know the sheet again by its rows, or by their work once a blind one has its names."""
    own = (a for n, s in placed.items() for a in s.attempts if a.sender.account == seats[n].account)
    rows = (f"{seat.account} {id_key(seat.name)}" for seat in seats)
    return (*rows, *(attempt.id for attempt in own if attempt.sender.anonymous))


def read(path: Path, column: str | None) -> tuple[Download, int, list[str]]:
    """Return the sheet, the column of its grades, and each row's maximum."""
    sheet = downloads.read_worksheet(path)
    grade = sheet.column([column] if column else _GRADE)
    about = (downloads.IDENTIFIER, downloads.NAME, downloads.STATUS, downloads.GROUP)
    if grade is None or grade in map(
        sheet.column, (*about, *downloads.OTHER_IDS, _MAXIMUM, _COMMENTS)
    ):
        raise AuroraError(
            f"Não achei a coluna de notas “{column or _GRADE[0]}” em {path}. Indique-a com "
            f"--column. As colunas são: {', '.join(sheet.header)}."
        )
    if sheet.column(_SCALE) is not None:
        raise AuroraError(
            f"A tarefa de {path} é avaliada por uma escala de conceitos, e não por pontos. No "
            "Moodle, mude o tipo de nota para “Pontos” e baixe a planilha de novo."
        )
    if not any(maxima := sheet.cells(_MAXIMUM)):
        raise AuroraError(f"Não achei a “Nota máxima” em {path}. {HOW_TO_GET}")
    Scale.read(next(filter(None, maxima)), path)
    return sheet, grade, maxima


def _fill_comments(request: Request, sheet: Download, placed: Mapping[int, Standing]) -> None:
    if (column := sheet.column(_COMMENTS)) is None:
        return
    term, task = request.term, request.results.task
    untracked = any(one.earlier and one.task == task.assignment for one in term.facts.releases)
    for n, standing in placed.items():
        cell = sheet.rows[n][column]
        earlier = comments.ever_sent(term, standing) if cell.strip() else ()
        sheet.rows[n][column] = comments.merged(cell, standing, earlier, untracked)


def _pages(
    request: Request, seats: tuple[Seat, ...], graded: Mapping[int, Standing]
) -> tuple[Pages, list[str]]:
    """In a group assignment, Moodle reads a page's number as a group's, and all get it."""
    if not any(seat.group for seat in seats):
        return {seats[n].account: (seats[n].name, s) for n, s in graded.items()}, []
    term, task = request.term, request.results.task
    seated = term.survey.seated(task, seats, Origin.MOODLE)
    pages, unreached = {}, []
    for n, standing in graded.items():
        sender = seated[n].through[-1].sender if n in seated else None
        if (
            sender
            and id_key(sender.name) == id_key(seats[n].group)
            and sender.account != DEFAULT_GROUP
        ):
            if (team := term.standing(task, seated[n].person)).grade is not None:
                pages[sender.account] = (seats[n].group, team)
        else:
            unreached.append(standing.person)
    said = (
        "Nesta tarefa, o Moodle só entrega devolutivas a grupos que enviaram por ele, e nunca ao "
        f"grupo padrão. A nota vai, mas envie à parte a devolutiva de: {common.names(unreached)}."
    )
    return pages, [said] * bool(unreached)


def _lateness(graded: Mapping[int, Standing]) -> list[str]:
    late = [standing for standing in graded.values() if standing.lateness.seconds]
    charged = sum(bool(standing.penalty) for standing in late)
    return [f"Com atraso: {len(late)}. Com desconto, pelas suas regras: {charged}."] * bool(late)


def _feedback_alone(request: Request) -> Export:
    """With no worksheet, only the newest hand-in tells a participant's or a group's number."""
    pages, covered, others = Pages(), [], []
    for standing in request.results.graded:
        senders = [a.sender for a in standing.attempts if a.sender.origin is Origin.MOODLE]
        if senders and senders[-1].account != DEFAULT_GROUP:
            covered.append(standing)
            pages |= {senders[-1].account: ("", standing)} if standing.grade is not None else {}
        else:
            others.append(standing.person)
    if not covered:
        raise AuroraError(f"Nenhuma entrega veio de um zip do Moodle. {HOW_TO_GET}")
    if len({standing.person.group for standing in covered}) > 1:
        raise AuroraError(
            f"Há entregas de grupos e de pessoas, com números que se confundem. {HOW_TO_GET}"
        )
    notices = common.about(covered) + common.left_out(others, "não têm um número no Moodle")
    notices.append(f"Só as devolutivas foram exportadas; faltam as notas. {HOW_TO_GET}")
    revealed = [standing for _, standing in pages.values()]
    return Export({_PAGES: _zip(request, pages)}, notices, covered, revealed)


def _zip(request: Request, pages: Pages) -> bytes:
    """Name each page as Moodle names a submitted file. It splits that name at underscores."""
    files = {}
    for id, (listed, standing) in pages.items():
        name = re.sub(r'[_/\\<>:"|?*]', " ", listed or standing.person.name).strip(" .~")
        if id.isdigit():
            page = feedback_page(standing, request.term.setting, request.key)
            files[f"{name or 'Estudante'}_{id}_assignsubmission_file_{PAGE}"] = page
    return common.zipped(files)
