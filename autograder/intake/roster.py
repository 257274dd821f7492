"""Class lists, as school systems and teachers save them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.facts.names import tidy
from autograder.facts.rosters import Listing, by_rank, merged
from autograder.intake.sheets import Sheet, read_sheets

_WHO = r"(alun[oa]|estudante|participante|discente|usuario|academico|educando|cursista)s?( [ao]s?)?"
_OF_WHOM = rf"( (d[oae]s? (as? )?)?{_WHO})?"
_NUMBER = r"((n|no|nr|nro|num|numero|cod|codigo) (de |da )?)?"
# The kinds of id come first, from the one that a school knows best.
_HEADERS = {
    "id": r"(?!identificacao d[eo] usuario)"
    rf"{_NUMBER}(matricula|matric|matr|mat|identificacao|r ?a|rg[am]|inscricao){_OF_WHOM}"
    r"|prontuario|cartao|dre|registro( academico)?|student (id|number)|id number|n(o|umero)? usp"
    r"|org ?defined ?id",
    "sis": r"sis user id",
    "code": rf"(id|cod|codigo){_OF_WHOM}|identificador|identifier",
    "login": r"sis login id|login|usuario|(nome|identificacao) d[eo] usuario|username",
    "email": r"(endereco de )?e ?mail( address| institucional)?",
    "whole": rf"nomes? (completos?|e sobrenome){_OF_WHOM}|nome{_OF_WHOM} completo|full ?name",
    "name": rf"nomes?( civil)?{_OF_WHOM}|((lista|relacao) d[eo]s? )?{_WHO}"
    r"|(student |first ?)?name|student|primeiro nome",
    "family": r"sobrenome|last ?name|surname",
    "classroom": rf"{_NUMBER}turma{_OF_WHOM}|classe?|section|secao",
}
_IDS = ("id", "sis", "code", "login", "email")
# The last two lines are the made-up student that each LMS adds for a teacher's preview.
_NOT_PEOPLE = re.compile(
    r"points possible|total\b.*|media( geral)?"
    r"|(test|demo|preview|sample) ?(student|user)|student (test|demo|view)|.*previewuser"
    r"|(aluno|estudante|usuario)( de)? (testes?|prueba)"
)
_FOOTER = re.compile(
    r"(assinatura|ass|visto|emitido|gerado|impresso|atualizado|pagina|fonte|legenda|obs|observac\w+"
    r"|prof|professora?|docente|coordena\w+|secretaria|diretora?|data|fim|quantidade|total|media)"
    r"\b.*|.*:.*|.*\b\d\d?/\d\d?/\d{4}\b.*|[\W_]*"
)
_OTHER_TABS = re.compile(r"professor|docente|monitor|tutor|trancad|desistent|cancelad|instruc")
_CLASS_LINE = re.compile(r"turma\s*:\s*(.{1,40})|(turma\b.{1,30})", re.IGNORECASE)
_PARTICIPANT = re.compile(r"Participante? ?\d+(?: \((.+)\))?")
# Moodle numbers its participants afresh in each assignment.
_NO_ID = re.compile(
    r"participante? ?\d+|s/ ?n|#?n/ ?[ad]|ouvinte|pendente|(nao|sem) [a-z -]+|\?+"
    r"|#[a-z/0]+[!?]"  # a formula's error
)

Roles = dict[int, str]


@dataclass(frozen=True)
class _Table:
    """A sheet, with the number of its header's row and what each column holds."""

    sheet: Sheet
    start: int
    roles: Roles

    def spills(self, row: Sequence[str]) -> bool:
        return any(cell.strip() for cell in row[len(self.sheet.rows[self.start]) :])


def read_roster(path: Path) -> list[Listing]:
    """Find the header, wherever it is, and read the people below it, on every tab."""
    if not (tables := [table for sheet in read_sheets(path) if (table := _table(sheet))]):
        raise AuroraError(
            f"Não achei o cabeçalho da lista da turma em {path}. "
            "Ela precisa de uma coluna “Nome” ou de uma coluna “Matrícula”."
        )
    if tables[0].sheet.title:
        people = _from_tabs(tables, path)
    else:  # the ways to split one text: "Silva, Ana" under a lone "Nome" is one cell
        best = max(tables, key=lambda t: (len(t.roles), -sum(map(t.spills, t.sheet.rows))))
        people = _people(best, path)
    if not people:
        raise AuroraError(f"A lista da turma em {path} não tem ninguém abaixo do cabeçalho.")
    if bad := next((p for p in people if re.fullmatch(r"\d([.,]\d+)?E\+\d+", p.id, re.I)), None):
        raise AuroraError(
            f"Em {path}, a matrícula de {bad.name} virou “{bad.id}”. "
            "Formate a coluna como texto e salve de novo."
        )
    return people


def given_name_first(name: str) -> str:
    """Turn "Silva, Ana" into "Ana Silva", and Moodle's "Participant 3 (Ana)" into "Ana"."""
    if hidden := _PARTICIPANT.fullmatch(name):
        name = hidden[1] or ""
    family, _, given = (part.strip() for part in name.partition(","))
    return f"{family} {given}" if fold(given) in ("jr", "jr.") else f"{given} {family}".strip()


def _table(sheet: Sheet) -> _Table | None:
    def likeness(table: _Table) -> tuple[int, bool]:
        row = [*sheet.rows[table.start], ""]
        coded = (re.search(r"\d", row[n + 1]) for n, role in table.roles.items() if role in _IDS)
        return len(set(table.roles.values())), not any(coded)

    headed = (_Table(sheet, n, _roles(row)) for n, row in enumerate(sheet.rows[:50]))
    naming = (table for table in headed if set(table.roles.values()) - {"classroom", "family"})
    return max(naming, key=likeness, default=None)


def _roles(row: Sequence[str]) -> Roles:
    """Say what each column holds. A label, as in "Nome:", "Cálculo I", heads no column."""
    roles = {}
    for column, cell in enumerate(row):
        heading = " ".join(re.findall(r"\w+", fold(cell[:80])))
        after = next(filter(None, map(str.strip, row[column + 1 :])), ":")
        if not cell.strip().endswith(":") or after.endswith(":"):
            fitting = (role for role, pattern in _HEADERS.items() if re.fullmatch(pattern, heading))
            if role := next(fitting, None):
                roles[column] = role
    return roles


def _from_tabs(tables: Sequence[_Table], path: Path) -> list[Listing]:
    """Read each tab. Their names are classes, unless the same people are on several."""
    shown = [t for t in tables if not (t.sheet.hidden or _OTHER_TABS.search(fold(t.sheet.title)))]
    tabs = [(t.sheet.title, found) for t in shown or tables[:1] if (found := _people(t, path))]
    seen = Counter(id for _, found in tabs for id in {fold(person.name) for person in found})
    apart = len(tabs) > 1 and 2 * sum(n > 1 for n in seen.values()) < min(len(t) for _, t in tabs)
    people: list[Listing] = []
    for title, found in tabs:
        unnamed = re.fullmatch(r"(plan|planilha|sheet|pagina|folha) ?\d*", fold(title))
        named = tidy(title) if (apart and not unnamed) or _CLASS_LINE.fullmatch(title) else ""
        people = merged(people, [replace(p, classroom=p.classroom or named) for p in found])
    return people


def _people(table: _Table, path: Path) -> list[Listing]:
    people: list[Listing] = []
    classroom, gap = "", None  # `gap` counts the people above a blank row with no id after it
    for number, row in enumerate(table.sheet.rows):
        if not (filled := [text for cell in row if (text := tidy(cell))]):
            gap = len(people) if gap is None and people else gap
        elif number == table.start or (number > table.start and _roles(row) == table.roles):
            continue
        elif number < table.start or (_CLASS_LINE.fullmatch(filled[0]) and len(filled) == 1):
            classroom = _class_named(filled) or classroom
        elif person := _person(row, table.roles, classroom):
            if table.spills(row) and not table.sheet.title and table.sheet.delimiter == ",":
                raise AuroraError(
                    f"A linha {number + 1} de {path} tem mais colunas que o cabeçalho. "
                    "Ponha entre aspas o que tiver vírgula, ou salve a lista como xlsx."
                )
            people.append(person)
            gap = None if person.ids else gap
    if gap and all(person.ids for person in people[:gap]):
        del people[gap:]  # signatures
    with_ids = dict.fromkeys(person for person in people if person.ids)
    return [*with_ids, *(person for person in people if not person.ids)]


def _class_named(cells: Sequence[str]) -> str:
    """Read "Turma B" or "Turma: B" from a line that isn't part of the table."""
    for cell, after in zip(cells, [*cells[1:], ""], strict=True):
        if fold(cell).strip(": ") == "turma":
            return after
        if found := _CLASS_LINE.fullmatch(cell):
            return found[1] or found[2]
    return ""


def _person(row: Sequence[str], roles: Roles, classroom: str) -> Listing | None:
    cells: dict[str, list[str]] = defaultdict(list)
    for column, role in roles.items():
        if column < len(row) and (text := tidy(row[column])) not in ("", "-"):
            cells[role].append(text)
    name = "".join(cells["whole"][:1]) or _with_family(cells["name"], cells["family"])
    if _NOT_PEOPLE.fullmatch(fold(name := given_name_first(name))):
        return None
    ids = [_id(text) for role in _IDS for text in cells[role] if not _NO_ID.fullmatch(fold(text))]
    if _is_footer(name, ids[0] if ids else ""):
        return None
    return Listing(name or ids[0], by_rank(ids), (*cells["classroom"], classroom)[0])


def _with_family(names: Sequence[str], families: Sequence[str]) -> str:
    """A column "Nome" may hold the whole name, beside a column of surnames."""
    name, family = "".join(names[:1]), "".join(families[:1])
    has_it = fold(name).endswith(f" {fold(family)}") or fold(name).startswith(f"{fold(family)},")
    return name if has_it else f"{name} {family}".strip()


def _id(text: str) -> str:
    """Undo what a spreadsheet does to an id, or what is done to keep it from that."""
    text = re.sub(r'^="(.*)"$|^[\'#](.*)$|^(\d+)[.,]0{1,2}$', r"\1\2\3", normalize("NFKC", text))
    return re.sub(r"\D", "", text) if re.fullmatch(r"\d{1,3}([., ]\d{3})+", text) else text


def _is_footer(name: str, id: str) -> bool:
    """Tell a line of totals, dates or signatures from a person."""
    if not id:
        return bool(_FOOTER.fullmatch(fold(name)) or re.search(r"\d", name))
    sentence = not name and " " in id and re.search(r"[a-z]{4}", fold(id))
    return "@" not in id and bool(sentence or _FOOTER.fullmatch(fold(id)))
