"""The class list, and which of its people each submission belongs to."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from aurora.errors import AuroraError
from aurora.folding import fold
from autograder.grading.intake.sheets import read_sheets
from autograder.grading.intake.submission import Origin, Student
from autograder.grading.intake.text import alike, alike_squashed, tidy, words

_WHO = r"( (d[oa] )?(alun[oa]|estudante|participante|discente|usuario)( a)?)?"
_HEADERS = {
    "id": rf"(n(o|umero)? (de |da )?)?(matricula|identificacao|r ?a|id|codigo){_WHO}"
    r"|inscricao|prontuario|cartao|dre|registro academico"
    r"|student (id|number)|id number|n(o|umero)? usp",
    "participant": r"identificador|identifier",
    "login": r"sis (user|login) id|login|usuario|nome de usuario|username",
    "email": r"(endereco de )?e ?mail( address| institucional)?",
    "name": rf"nome( completo)?{_WHO}|(alun[oa]|estudante|participante|discente)(s| a)?"
    r"|(full |student |first ?)?name|student",
    "family": r"sobrenome|last ?name|surname",
}
_NOT_PEOPLE = re.compile(r"points possible|student,? test|test student|total\b.*|media( geral)?")


@dataclass(frozen=True)
class Person:
    """`ids` holds every identifier in the person's row, the main one first."""

    name: str
    ids: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else self.name


def read_roster(path: Path) -> list[Person]:
    """Find the header, wherever it is, and read the people below it."""
    headed = [
        (sheet.rows, number, roles)
        for sheet in read_sheets(path)
        for number, row in enumerate(sheet.rows[:30])
        if (roles := _roles(row))
    ]
    if not headed:
        raise AuroraError(
            f"Não achei o cabeçalho da lista da turma em {path}. "
            "Ela precisa de uma coluna “Nome” ou de uma coluna “Matrícula”."
        )
    rows, number, roles = max(headed, key=lambda found: len(found[2]))
    below = (row for row in rows[number + 1 :] if _roles(row) != roles)
    people = [person for row in below if (person := _person(row, roles))]
    if not people:
        raise AuroraError(f"A lista da turma em {path} não tem ninguém abaixo do cabeçalho.")
    if bad := next((p for p in people if re.fullmatch(r"\d[.,]\d+E\+\d+", p.id, re.I)), None):
        raise AuroraError(
            f"Em {path}, a matrícula de {bad.name} virou “{bad.id}”. "
            "Formate a coluna como texto e salve de novo."
        )
    with_ids = dict.fromkeys(person for person in people if person.ids)
    return [*with_ids, *(person for person in people if not person.ids)]


def _roles(row: Sequence[str]) -> dict[int, str]:
    headings = (" ".join(re.findall(r"\w+", fold(cell[:80]))) for cell in row)
    return {
        column: role
        for column, heading in enumerate(headings)
        for role, pattern in _HEADERS.items()
        if re.fullmatch(pattern, heading)
    }


def _person(row: Sequence[str], roles: dict[int, str]) -> Person | None:
    cells: dict[str, list[str]] = defaultdict(list)
    for column, role in roles.items():
        if column < len(row) and (text := tidy(row[column])):
            cells[role].append(text)
    name = " ".join(cells["name"][:1] + cells["family"][:1])
    ids = [
        *(re.sub(r'^="(.*)"$|^\'(.*)$|^(\d+)[.,]0+$', r"\1\2\3", id) for id in cells["id"]),
        *(re.sub(r"^(Participante?) ?(?=\d+$)", "", id) for id in cells["participant"]),
        *cells["login"],
        *cells["email"],
    ]
    first = name or (ids[0] if ids else "")
    if not first or _NOT_PEOPLE.fullmatch(fold(first)):
        return None
    return Person(first, tuple(ids))


def match(people: Sequence[Person], students: Sequence[Student]) -> dict[int, int]:
    """Pair students with people, by position: by id, then by name, and only one with one."""
    pairs: dict[int, int] = {}

    def pair(
        theirs: Callable[[Person], Iterable[str]], ours: Callable[[Student], Iterable[str]]
    ) -> None:
        taken = set(pairs.values())
        listed: dict[str, set[int]] = defaultdict(set)
        for position, person in enumerate(people):
            for key in filter(None, theirs(person)) if position not in taken else ():
                listed[key].add(position)
        claims: dict[int, list[int]] = defaultdict(list)
        for position, student in enumerate(students):
            found = {n for key in ours(student) for n in listed[key] if _fits(student, people[n])}
            if position not in pairs and len(found) == 1:
                claims[found.pop()].append(position)
        pairs.update({claim[0]: person for person, claim in claims.items() if len(claim) == 1})

    pair(_id_keys, lambda student: [_id_key(student.id)])
    pair(_id_keys, lambda student: map(_id_key, (student.lms_id, student.declared_id)))
    pair(lambda person: _name_keys(person.name), lambda student: _name_keys(student.name))
    return pairs


def _fits(student: Student, person: Person) -> bool:
    """Distrust an id that a student typed, or that an LMS made up, when the names disagree."""
    if student.origin is Origin.FOLDER or student.name == student.id or person.name in person.ids:
        return True
    if student.origin is Origin.CANVAS:
        return alike_squashed(student.lms_name, person.name)
    return alike(student.name, person.name)


def _id_keys(person: Person) -> list[str]:
    return [_id_key(part) for id in person.ids for part in (id, id.partition("@")[0])]


def _id_key(id: str) -> str:
    """Spreadsheets drop leading zeros, and people type ids with and without punctuation."""
    return "".join(filter(str.isalnum, fold(id))).lstrip("0")


def _name_keys(name: str) -> list[str]:
    """Spell a name in its own order and with each family name first, as Canvas does."""
    parts = words(name)
    return ["".join(parts[n:] + parts[:n]) for n in range(len(parts))]
