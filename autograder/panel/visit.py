"""One request, as a screen sees it. Screens run in threads, so none holds up another."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import ceil
from typing import Any, Generic, TypeVar

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.desk.deciding import RefusedError
from autograder.desk.desk import Desk
from autograder.facts.attempts import digest
from autograder.facts.decisions import Act, Decision
from autograder.marking.term import Term
from autograder.panel.names import Names, directory
from autograder.panel.replies import Go, NotFoundError, link
from autograder.panel.state import Panel
from autograder.rules.tasks import Task, deadline

T = TypeVar("T")

GARBLED = "Não entendi este pedido. Recarregue a página e tente de novo."


class NoCourseError(AuroraError):
    pass


class NoQuestionsError(AuroraError):
    pass


@dataclass(frozen=True)
class Slice(Generic[T]):
    """One page of a long list."""

    rows: Sequence[T]
    number: int
    last: int
    total: int


@dataclass
class Visit:
    """`opened` is the course that was open when the request came."""

    panel: Panel
    opened: Desk | None
    address: str
    fields: Mapping[str, Sequence[str]]
    body: bytes = b""
    nameless: bool = False
    xsrf: str = ""
    # Not `cached_property`, whose one lock for all visits could deadlock with the desk's.
    known: Term | None = field(default=None, init=False)
    _course: Course | None = field(default=None, init=False)

    def get(self, name: str, default: str = "") -> str:
        return found[-1].strip() if (found := self.all(name)) else default

    def all(self, name: str) -> Sequence[str]:
        return self.fields.get(name, ())

    def whole(self, name: str, default: int = 0) -> int:
        return int(text) if re.fullmatch(r"[0-9]{1,9}", text := self.get(name)) else default

    def number(self, name: str, label: str, lowest: float, highest: float) -> float:
        """Read a number with a comma or a point. Anything else is refused, never cut to fit."""
        text = self.get(name).replace(",", ".")
        if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not lowest <= float(text) <= highest:
            span = f"{lowest:g} a {highest:g}".replace(".", ",")
            raise RefusedError(f"Em “{label}”, escreva um número de {span}.")
        return int(value) if (value := float(text)).is_integer() else value

    def deadline(self) -> datetime:
        return deadline(f"{self.get('prazo')}T{self.get('hora') or '23:59'}")

    def sent(self) -> dict[str, Any]:
        try:
            body = json.loads(self.body)
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise RefusedError(GARBLED)
        return body

    def paged(self, rows: Sequence[T], size: int) -> Slice[T]:
        last = max(1, ceil(len(rows) / size))
        number = min(max(self.whole("pagina"), 1), last)
        return Slice(rows[(number - 1) * size : number * size], number, last, len(rows))

    @property
    def stamp(self) -> str:
        """Name the open course, so that a tab left on another can change nothing in this one."""
        return digest(str(self.opened.root), length=12) if self.opened else ""

    @property
    def course(self) -> Course:
        if not self.opened:
            raise NoCourseError("Abra ou crie um curso primeiro.")
        self._course = self._course or Course(self.opened.root)
        return self._course

    @property
    def desk(self) -> Desk:
        if not ((self.known or self.course.has_source) and self.opened):
            raise NoQuestionsError("Este curso ainda não tem perguntas. Crie a primeira.")
        return self.opened

    @property
    def term(self) -> Term:
        """The term as it stood when this visit first looked."""
        if not self.known:
            desk, term = self.panel.standby or (None, None)
            self.known = term if term and desk is self.desk else self.desk.term()
        return self.known

    @property
    def names(self) -> Names:
        return Names(directory(self.term), self.nameless)

    def task(self, usual: Task | None = None) -> Task:
        """Give the task that the request names, or else the usual one."""
        name = self.get("tarefa")
        if found := next((t for t in self.term.tasks if t.name == name), None if name else usual):
            return found
        raise NotFoundError("Esta tarefa não existe mais. Veja as que há em Regras.")

    def keep(self, acts: Callable[[Term], Sequence[Act]], reason: str = "") -> Decision | None:
        self.known = self.term  # read now: inside the transaction, it would wait for itself
        if decision := self.desk.decide(acts, reason):
            self.panel.changed(self.desk)
        return decision

    def decide(self, acts: Callable[[Term], Sequence[Act]], reason: str = "") -> Go:
        return self.after(self.keep(acts, reason))

    def after(self, decision: Decision | None) -> Go:
        """Return to the form's page, which says what was done and offers to undo it."""
        return self.back(feito=decision.serial) if decision else self.back(aviso="igual")

    def back(self, **query: object) -> Go:
        address = self.get("voltar")
        return Go(link(address if re.fullmatch(r"/\w[!-~]*", address) else "/inicio", **query))
