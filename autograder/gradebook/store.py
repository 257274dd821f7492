"""Reading a term's facts, and writing what has been added to them."""

import secrets
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from aurora.errors import AuroraError
from autograder.facts.book import Facts
from autograder.facts.decisions import Act, Decision
from autograder.facts.releases import Release
from autograder.gradebook import schema
from autograder.gradebook.schema import EXAMINED, FACTS, KINDS
from autograder.nbgrader_adapter import copying, edits
from autograder.nbgrader_adapter.copying import Copies, Copy

IN_NBGRADER = "Feito no nbgrader."


@dataclass(frozen=True)
class Reading:
    """The facts, with what nbgrader's own tools have changed since we last wrote its tables.

    Those changes are the last decision in `facts`, and `unsaved` until `Store.absorb` keeps them.
    """

    facts: Facts
    copies: Copies
    unsaved: edits.Edits


@dataclass(frozen=True)
class Store:
    connection: Connection

    def read(self) -> Reading:
        attempts = self.all("attempt")
        copies = Copies(self.all("layout"), {(c.task, c.key): c for c in self.all("copy").values()})
        unsaved = edits.since(self.connection, copies, attempts)
        decisions = sorted(self.all("decision").values(), key=lambda decision: decision.serial)
        if unsaved.acts:
            decisions.append(Decision(self.next_serial(), time.time(), unsaved.acts, IN_NBGRADER))
        facts = Facts(
            {id: attempt for id, attempt in attempts.items() if id not in unsaved.withdrawn},
            self.all("roster").get("", ()),
            self.all("worksheets").get("", ()),
            tuple(decisions),
            tuple(release for _, release in sorted(self.all("release").items())),
            self.all("key"),
            self.all("run"),
            self.all("heir"),
            edits.enrolled(self.connection),
            edits.enrolments(self.connection, copies),
            self.all("report"),
        )
        return Reading(facts, copies, unsaved)

    def absorb(self, reading: Reading) -> Reading:
        """Keep what was done through nbgrader, so that it is not found again."""
        unsaved = reading.unsaved
        if unsaved.acts:
            self.append(reading.facts.decisions[-1])
        self.delete("attempt", unsaved.withdrawn)
        self.save_copies(unsaved.copies)
        return Reading(reading.facts, reading.copies.updated(unsaved.copies), edits.Edits())

    def save(self, before: Facts, after: Facts) -> None:
        """Write whatever differs, so that a run that changes nothing leaves the file as it is."""
        for kind, old, new in (
            ("attempt", before.attempts, after.attempts),
            ("key", before.keys, after.keys),
            ("run", before.runs, after.runs),
            ("heir", before.heirs, after.heirs),
            ("report", before.reports, after.reports),
            ("roster", {"": before.roster}, {"": after.roster}),
            ("worksheets", {"": before.worksheets}, {"": after.worksheets}),
        ):
            self.delete(kind, old.keys() - new.keys())
            self.write(
                kind, {n: f for n, f in new.items() if f is not old.get(n) and f != old.get(n)}
            )

    def append(self, decision: Decision) -> None:
        self.write("decision", {_numbered(decision.serial): decision})

    def decide(self, acts: Sequence[Act], reason: str = "") -> Decision:
        self.append(decision := Decision(self.next_serial(), time.time(), tuple(acts), reason))
        return decision

    def release(self, release: Release) -> None:
        self.write("release", {_numbered(self._last("release") + 1): release})

    def save_copies(self, copies: Mapping[tuple[str, str], Copy | None]) -> None:
        named = {copying.name_of(*place): copy for place, copy in copies.items()}
        self.delete("copy", [name for name, copy in named.items() if copy is None])
        self.write("copy", {name: copy for name, copy in named.items() if copy})

    def next_serial(self) -> int:
        return self._last("decision") + 1

    def revision(self) -> str:
        return str(self.all("revision").get("", ""))

    def examined(self) -> dict[str, str]:
        return dict(self.connection.execute(select(EXAMINED)).all())

    def keep_examined(self, fresh: Mapping[str, str], unused: Collection[str]) -> None:
        if names := [{"key": name} for name in (*unused, *fresh)]:
            statement = EXAMINED.delete().where(EXAMINED.c.name == bindparam("key"))
            self.connection.execute(statement, names)
        if rows := [{"name": name, "content": content} for name, content in fresh.items()]:
            self.connection.execute(EXAMINED.insert(), rows)

    def all(self, kind: str) -> dict[str, Any]:
        rows = self.connection.execute(select(FACTS).where(FACTS.c.kind == kind)).all()
        if any(row.format != schema.FORMAT for row in rows):
            raise newer_gradebook()
        return {row.name: schema.parsed(row.content, KINDS[kind]) for row in rows}

    def write(self, kind: str, facts: Mapping[str, object]) -> None:
        self.delete(kind, facts)
        common = {"kind": kind, "format": schema.FORMAT}
        rows = [
            common | {"name": name, "content": schema.written(fact, KINDS[kind])}
            for name, fact in facts.items()
        ]
        if rows:
            self.connection.execute(FACTS.insert(), rows)

    def delete(self, kind: str, names: Iterable[str]) -> None:
        if rows := [{"key": name} for name in names]:
            statement = FACTS.delete().where(FACTS.c.kind == kind, FACTS.c.name == bindparam("key"))
            self.connection.execute(statement, rows)
            if kind != "revision":
                self.write("revision", {"": secrets.token_hex(8)})

    def _last(self, kind: str) -> int:
        query = select(func.max(FACTS.c.name)).where(FACTS.c.kind == kind)
        return int(self.connection.scalar(query) or 0)


def newer_gradebook() -> AuroraError:
    return AuroraError("O livro de notas é de uma versão mais nova. Atualize o curso.")


def _numbered(serial: int) -> str:
    return f"{serial:09}"
