"""The tables of formats 1 and 2, as plain JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, text

from autograder.facts.book import Facts
from autograder.facts.decisions import Act
from autograder.facts.notes import Code, Note

# Each table's newest format.
TABLES = {"aurora_record": 2, "aurora_verdict": 1, "aurora_wording": 1, "aurora_worksheet": 1}

# Those formats kept sentences. The first pattern that fits gives the code.
_SENTENCES = {
    Code.CELL_DELETED: r"A célula de resposta",
    Code.CELL_DAMAGED: r"Não foi possível ler a resposta",
    Code.LOST_ACCENTS: r"A resposta do exercício \S+ perdeu",
    Code.TWO_ANSWERS: r"O exercício \S+ tem respostas diferentes.*vale a última",
    Code.TWO_FILES: r"O exercício \S+ tem respostas diferentes",
    Code.BROKEN_COPY: r"O exercício \S+ tem também",
    Code.BAD_TIMESTAMP: r"O arquivo “timestamp.txt”",
    Code.WORK_UNREAD: r"O arquivo .*(\.ipynb(\.\w+)?”|\.zip”|foi recusado)",
    Code.FILE_UNREAD: r"O arquivo ",
    Code.NO_ANSWERS: r"O caderno ",
    Code.MORE_FILES: r"Outros arquivos",
    Code.SEVERAL_PEOPLE: r"A entrega tem cadernos de mais",
    Code.SOURCE_EDITION: r"Usou cadernos da pasta source",
    Code.STUDY_EDITION: r"Usou a edição de estudo",
}


@dataclass(frozen=True)
class Filed:
    """One student's row in one assignment: attempts' ids, and by exercise the one that counted."""

    attempts: Sequence[str]
    used: Mapping[str, str]
    results: Mapping[str, Any]


@dataclass(frozen=True)
class Old:
    """`filed` goes by assignment and key. Each item of `acts` is one decision's."""

    facts: Facts
    filed: Mapping[str, Mapping[str, Filed]]
    acts: Sequence[tuple[Act, ...]] = ()


class Records:
    def __init__(self, connection: Connection, present: Collection[str]) -> None:
        self.connection, self._present = connection, present
        self._found: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
        for row in self.rows("aurora_record"):
            self._found[row.assignment, row.kind][row.student] = json.loads(row.content)

    @property
    def assignments(self) -> list[str]:
        return sorted(
            name for (name, kind), it in self._found.items() if kind == "assignment" and it
        )

    def all(self, assignment: str, kind: str) -> dict[str, Any]:
        return self._found.get((assignment, kind), {})

    def one(self, assignment: str, kind: str) -> Any:
        return self.all(assignment, kind).get("")

    def questions(self, assignment: str) -> list[dict[str, Any]]:
        stored = self.one(assignment, "assignment")
        return list(stored.get("assignment", stored)["questions"])

    def rows(self, table: str) -> list[Any]:
        if table not in self._present:
            return []
        return list(self.connection.execute(text(f"SELECT * FROM {table}")))


def note_of(sentence: str, exercise: str = "") -> Note | None:
    """Give a stored sentence its code. What is now worked out from the facts gives None."""
    code = next((c for c, pattern in _SENTENCES.items() if re.match(pattern, sentence)), None)
    named = re.search(r"exercício ([\w-]+)", sentence)
    file = re.search(r"“(.*?)”", sentence)
    about = exercise or (named[1] if named else "")
    return Note(code, about, file[1] if file else "", said=sentence) if code else None
