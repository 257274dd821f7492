"""Finding people quickly, and showing them with or without their names."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from aurora.folding import fold
from autograder.facts.attempts import digest
from autograder.facts.names import class_key, is_blind
from autograder.marking.roll import Rolls
from autograder.marking.term import Term
from autograder.panel.replies import NotFoundError, link
from autograder.people.person import Person

_WORD = re.compile(r"[^\W_]+")
_IN_FILE_NAME = re.compile(r"[_@/-]|\.\w")
_PARTICLES = {"das", "dos", "del", "van"}


def ref(person: Person) -> str:
    """Name someone in an address, which then shows no matrícula."""
    return digest(person.id, length=12)


def page_of(person: Person, task: str = "", exercise: str = "") -> str:
    anchor = f"#exercicio-{exercise}" if exercise else ""
    return link(f"/turma/{ref(person)}{anchor}", tarefa=task)


class Directory:
    """It lasts through every decision that leaves people as they are."""

    def __init__(self, rolls: Rolls) -> None:
        self.rolls, self.survey = rolls, rolls.survey

    def find(self, name: str) -> Person:
        if name not in self._by_ref:
            raise NotFoundError("Esta pessoa não está mais na turma, ou mudou de matrícula.")
        return self._by_ref[name]

    @cached_property
    def _by_ref(self) -> dict[str, Person]:
        return {ref(person): person for person in self.survey.people.values()}

    @cached_property
    def people(self) -> list[Person]:
        return list(self.survey.people.values())

    @cached_property
    def places(self) -> dict[str, int]:
        return {person.id: n for n, person in enumerate(self.people)}

    @cached_property
    def students(self) -> set[str]:
        return {person.id for person in self.rolls.students}

    @cached_property
    def classes(self) -> dict[str, list[Person]]:
        """List each class's people, under the first spelling of its name."""
        spelled: dict[str, str] = {}
        found: dict[str, list[Person]] = {}
        for person in (person for person in self.people if person.classroom):
            name = spelled.setdefault(class_key(person.classroom), person.classroom)
            found.setdefault(name, []).append(person)
        return dict(sorted(found.items()))

    @cached_property
    def texts(self) -> dict[str, str]:
        """Give what a search looks in, by each person's id."""
        return {p.id: fold(" ".join((p.name, p.id, *p.ids))) for p in self.people}

    @cached_property
    def words(self) -> set[str]:
        senders = (attempt.sender for attempt in self.survey.facts.attempts.values())
        typed = (fold(f"{s.name} {s.typed_name} {s.typed_id}") for s in senders)
        found = {word for text in (*self.texts.values(), *typed) for word in _WORD.findall(text)}
        return {word for word in found if len(word) > 2} - _PARTICLES


def directory(term: Term) -> Directory:
    return _directory(term.rolls)


_directory = lru_cache(maxsize=2)(Directory)


@dataclass(frozen=True)
class Names:
    """Under “Ocultar nomes” no name is sent to the browser at all."""

    directory: Directory
    hidden: bool

    def of(self, person: Person) -> str:
        if self.hidden:
            return f"Estudante {ref(person)[:4].upper()}"
        return f"Participante {person.id}" if is_blind(person.name) else person.name

    def id(self, person: Person) -> str:
        return "" if self.hidden or person.id == person.name else person.id

    def veiled(self, text: str) -> str:
        """Blank the names and matrículas in a sentence, and in the file names that it quotes."""

        def blank(word: re.Match[str]) -> str:
            around = text[max(word.start() - 1, 0) : word.end() + 2]
            proper = not word[0].isalpha() or word[0][0].isupper() or _IN_FILE_NAME.search(around)
            return "•••" if proper and fold(word[0]) in self.directory.words else word[0]

        if not self.hidden:
            return text
        return re.sub(r"•••(?:(?: d[aeo]s?| e)? •••)+", "•••", _WORD.sub(blank, text))
