"""Moodle's offline grading worksheet, filled in, and its zip of feedback files."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading import policy
from autograder.grading.exports import common, placing
from autograder.grading.exports.common import Download, Export, Request, Scale
from autograder.grading.exports.placing import Placed, Row
from autograder.grading.gradebook import Standing
from autograder.grading.gradebook.worksheets import Reported, account_of
from autograder.grading.intake import Origin
from autograder.grading.intake.roster import Person, given_name_first
from autograder.grading.reports.feedback import PAGE
from autograder.grading.reports.grades import as_csv
from autograder.grading.reports.pages import counted, number

_IDENTIFIER = ("Identificador", "Identifier")
_GRADE = ("Nota", "Grade", "Calificación", "Avaliação")
_MAXIMUM = ("Nota máxima", "Maximum grade", "Calificación máxima")
_SCALE = ("Escala", "Scale")
_COMMENTS = ("Comentários de feedback", "Feedback comments", "Comentarios de retroalimentación")
_NAME = ("Nome completo", "Full name", "Nombre completo")
_GROUP = ("Grupo", "Group")
_STATUS = ("Status", "Estado", "Situação")
_CHANGEABLE = ("Nota pode ser alterada", "Grade can be changed")
_OTHER_IDS = (
    ("Número de identificação", "ID number"),
    ("Identificação de usuário", "Nome de usuário", "Username"),
    ("Endereço de email", "Endereço de e-mail", "Email address"),
)
_UNITS = {"a": 365 * 86_400, "y": 365 * 86_400, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_SPAN = r"(\d+) (ano|year|dia|day|hora|hour|min|seg|sec)\w* "
_LATE = re.compile(rf"(?:{_SPAN})+(?:late|atrasad|de atraso|de retraso|tarde|despues)")
_DOWNLOAD = (
    "Na tarefa do Moodle, baixe a planilha de avaliação off-line e indique-a com --worksheet."
)
_UPLOAD = (
    "No Moodle, envie primeiro a planilha (.csv) e marque “Permitir a atualização dos registros "
    "que foram modificados mais recentemente no Moodle do que na planilha”. Sem isso, ele pula "
    "quem já tem nota ou devolutiva. Depois envie o zip das devolutivas."
)


def export(request: Request) -> Export:
    if request.worksheet is None:
        return _feedback_alone(request)
    sheet, grade, scales = _read(request.worksheet, request.column)
    rows = _rows(sheet)
    placed = placing.place(request, Origin.MOODLE, rows)
    notices = placing.notices(request, placed, len(rows))
    changeable, comments = sheet.cells(_CHANGEABLE), sheet.column(_COMMENTS)
    locked = [
        placed.pop(n).standing for n in sorted(placed) if fold(changeable[n]) in ("no", "nao")
    ]
    notices += common.left_out(locked, "a nota está bloqueada no Moodle")
    for n, found in placed.items():
        scale = Scale.read(scales[n], sheet.path)
        sheet.rows[n][grade] = scale.write(found.standing.score, request.results.maximum)
        if comments is not None:
            sheet.rows[n][comments] = _comments(found.standing) or sheet.rows[n][comments]
    top = number(Scale.read(next(filter(None, scales)), sheet.path).maximum)
    filled = f"{counted(len(placed), 'nota preenchida', 'notas preenchidas')}, de 0 a {top}."
    pages = _feedback(
        request, {rows[n].account: (rows[n].name, p.standing) for n, p in placed.items()}
    )
    files = {"moodle-notas.csv": as_csv([sheet.header, *sheet.rows]), **pages}
    return Export(files, [filled, *notices, *_lateness(request, placed), _UPLOAD])


def reported(request: Request, worksheet: Path) -> dict[str, Reported]:
    """Read what each account's zip doesn't say: how late it was, and who is in its group."""
    sheet, _, _ = _read(worksheet, request.column)
    rows, status = _rows(sheet), sheet.cells(_STATUS)
    accounts: dict[str, list[int]] = defaultdict(list)
    for n, place in placing.place(request, Origin.MOODLE, rows).items():
        if place.through and sheet.column(_STATUS) is not None:
            accounts[account_of(place.through)].append(n)
    return {
        account: Reported(
            min(seconds_late(status[n]) for n in own),  # one member's extension serves them all
            tuple(Person(rows[n].name, rows[n].ids) for n in own if rows[n].group),
        )
        for account, own in accounts.items()
    }


def seconds_late(status: str) -> int:
    """Read "Enviado para avaliação - 1 dia 3 horas atrasado"."""
    spans = re.findall(_SPAN, late[0]) if (late := _LATE.search(fold(status))) else []
    return sum(int(amount) * _UNITS[unit[0]] for amount, unit in spans)


def _read(path: Path, column: str | None) -> tuple[Download, int, list[str]]:
    """Return the sheet, the column of its grades, and each row's maximum."""
    if (sheet := common.read_download(path, _IDENTIFIER)) is None:
        raise AuroraError(f"Não achei a coluna “Identificador” em {path}. {_DOWNLOAD}")
    grade = sheet.column([column] if column else _GRADE)
    others = (_IDENTIFIER, _NAME, _MAXIMUM, _COMMENTS, _STATUS, _GROUP, *_OTHER_IDS)
    if grade is None or grade in map(sheet.column, others):
        raise AuroraError(
            f"Não achei a coluna de notas “{column or _GRADE[0]}” em {path}. Indique-a com "
            f"--column. As colunas são: {', '.join(sheet.header)}."
        )
    if sheet.column(_SCALE) is not None:
        raise AuroraError(
            f"A tarefa de {path} é avaliada por uma escala de conceitos, e não por pontos. No "
            "Moodle, mude o tipo de nota para “Pontos” e baixe a planilha de novo."
        )
    if sheet.rows and not any(maxima := sheet.cells(_MAXIMUM)):
        raise AuroraError(f"Não achei a “Nota máxima” em {path}. {_DOWNLOAD}")
    if not sheet.rows:
        raise AuroraError(f"{path} não tem ninguém abaixo do cabeçalho. {_DOWNLOAD}")
    Scale.read(next(filter(None, maxima)), path)
    return sheet, grade, maxima


def _rows(sheet: Download) -> list[Row]:
    columns = map(sheet.cells, (_IDENTIFIER, _NAME, _GROUP, *_OTHER_IDS))
    return [
        Row(re.sub(r"\A\D*", "", fold(id)), given_name_first(name), (*filter(None, ids),), group)
        for id, name, group, *ids in zip(*columns, strict=True)
    ]


def _lateness(request: Request, placed: Mapping[int, Placed]) -> list[str]:
    late = [found.standing for found in placed.values() if found.standing.seconds_late]
    if not late:
        return []
    said = f"Com atraso: {len(late)}. Com desconto: {sum(bool(s.penalty) for s in late)}."
    return [f"{said} A regra de atraso fica em {request.settings.course.root / policy.FILE}."]


def _comments(standing: Standing) -> str:
    """Moodle shows this cell as HTML, where an entity keeps a sign from starting a formula."""
    written = "".join(
        f"<p>{html.escape(f'{entry.exercise.title}: {entry.comment}')}</p>".replace("\n", "<br>")
        for entry in standing.entries
        if entry.comment
    )
    return re.sub(r";(\s*)([=+@-]+)", lambda m: f";{m[1]}{_entities(m[2])}", written)


def _entities(signs: str) -> str:
    return "".join(f"&#{ord(sign)};" for sign in signs)


def _feedback_alone(request: Request) -> Export:
    """With no worksheet, only the newest hand-in tells a participant's number."""
    accounts, others = {}, []
    for standing in request.results.graded:
        through = [a for a in standing.attempts if a.origin is Origin.MOODLE and not a.group]
        if through:
            accounts[through[-1].lms_id] = ("", standing)
        else:
            others.append(standing)
    if not accounts:
        raise AuroraError(f"Nenhuma entrega individual veio de um zip do Moodle. {_DOWNLOAD}")
    notices = common.left_out(others, "não têm entrega individual no Moodle")
    notices.append(f"Só as devolutivas foram exportadas; faltam as notas. {_DOWNLOAD}")
    return Export(_feedback(request, accounts), notices)


def _feedback(
    request: Request, accounts: Mapping[str, tuple[str, Standing]]
) -> dict[str, str | bytes]:
    """Name each page as Moodle names a submitted file. It splits that name at underscores."""
    pages = {}
    for id, (listed, standing) in accounts.items():
        name = re.sub(r'[_/\\<>:"|?*]', " ", listed or standing.student.name).strip(" .~")
        if id.isdigit():
            pages[f"{name or 'Estudante'}_{id}_assignsubmission_file_{PAGE}"] = standing
    return {"moodle-devolutivas.zip": common.feedback_zip(request, pages)}
