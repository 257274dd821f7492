"""From format 1, which kept each student's last submission, to people and their attempts."""

import re
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, inspect, select

from aurora.notebook.cells import composed, is_blank
from autograder.course import Assignment
from autograder.grading.attempts import Choice
from autograder.grading.gradebook import records
from autograder.grading.gradebook.records import TABLE, Graded, Kind, Record, Records
from autograder.grading.gradebook.saving import doubts, save_term
from autograder.grading.gradebook.scores import result_name, score_term
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.term import Term
from autograder.grading.intake import Attempt, Origin, lms, roster
from autograder.grading.intake.owners import sender_of
from autograder.grading.intake.receipts import time_of
from autograder.grading.intake.submission import Receipt, Sender, digest
from autograder.grading.intake.tree import Folder
from autograder.nbgrader_adapter import tables as t

# What is now worked out from the people and the attempts, each time results are read.
_DERIVED = re.compile(
    "Falta o caderno|Não há nenhum caderno|Todas as respostas estão|Outra pessoa também informou"
    "|Não há nome nem matrícula|Os cadernos trazem o nome|Há caderno em nome de outra pessoa"
)
_URGENT = re.compile(r"^O arquivo .*(\.ipynb|\.zip”|foi recusado)")
_SIGNATURE = re.compile(r"Há caderno em nome de outra pessoa: ([^,(]+?)(?: \((.*?)\).*|[,.].*)")


def is_needed(connection: Connection) -> bool:
    old = select(TABLE.c.kind).where(TABLE.c.kind == Kind.ASSIGNMENT, TABLE.c.format == 1)
    return inspect(connection).has_table(TABLE.name) and connection.scalar(old) is not None


def migrate(connection: Connection, settings: Settings) -> None:
    """Convert inside the caller's one transaction. No answer is scored again."""
    listed: list[roster.Person] = []
    # Format 1 kept no time but the exchange's. Rows were added in the order of grading.
    order = {row.student_id: n for n, row in enumerate(connection.execute(select(t.submission)))}
    for name in records.graded_assignments(connection):
        stored = Records(connection, name)
        listed = roster.merged(listed, stored.roster())
        graded = Graded(records.assignment_from(stored.one(Kind.ASSIGNMENT)))
        for key, old in list(stored.read(Kind.SUBMISSION)):
            _convert(stored, graded, key, old, order.get(key, 0))
        stored.delete(Kind.SUBMISSION, stored.names(Kind.SUBMISSION))
        stored.delete(Kind.ROSTER, [""])
        stored.write(Kind.ASSIGNMENT, {"": graded})
    before = Term.read(connection)
    term = replace(before, roster=listed).identified()
    scores = score_term(settings, before, term, lambda a, n: Records(connection, a).results(n))
    save_term(connection, settings, before, term, scores)


def _convert(stored: Records, graded: Graded, key: str, old: Any, place: int) -> None:
    attempt = _attempt(graded.assignment, key, old["submission"], old["source"])
    attempt = replace(attempt, first=(0, place), last=(0, place))
    results, asked = {}, set(old["asked"])
    for question in graded.assignment.questions:
        if (found := old["results"].get(name := question.exercise)) is not None:
            results[name] = result_name(graded, question, attempt.answers.get(name))
            stored.write(Kind.RESULT, {results[name]: (result := records.result_from(found))})
            asked |= doubts(question, result) if name in asked else set()
    choice = Choice(dict.fromkeys(attempt.answers, attempt.id))
    record = Record((attempt.id,), choice, results, tuple(sorted(asked)), attempt.receipt)
    stored.write(Kind.ATTEMPT, {attempt.id: attempt})
    stored.write(Kind.RECORD, {key: record})


def _attempt(assignment: Assignment, key: str, old: Any, path: str) -> Attempt:
    faults = {n: fault for n, fault in old["faults"].items() if not fault.startswith("Falta")}
    missing = old["faults"].keys() - faults.keys()
    problems = [p for p in old["problems"] if not _DERIVED.match(p) and p not in faults.values()]
    unread = tuple(p for p in problems if p.startswith(("O arquivo", "O caderno", "Outros arq")))
    receipt = Receipt(**old["receipt"])
    return Attempt(
        _sender(old["student"], old["problems"]),
        {name: composed(value) for name, value in old["answers"].items() if not is_blank(value)},
        assignment.name,
        id=digest(assignment.name, key),
        source=re.split(r"[/\\]", path)[-1] or key,
        path=path,
        notebooks=tuple(
            sorted({q.notebook for q in assignment.questions if q.exercise not in missing})
        ),
        faults=faults,
        unread=unread,
        problems=tuple(p for p in problems if p not in unread or _URGENT.search(p)),
        remarks=tuple(remark for remark in old["remarks"] if "atrasada" not in remark),
        receipt=receipt,
        late=any("atrasada" in remark for remark in old["remarks"]),
        received=time_of(receipt.timestamp),
    )


def _sender(old: Any, problems: list[str]) -> Sender:
    origin, id, name = Origin(old["origin"]), old["id"], old["name"]
    named = name not in (id, old["lms_name"]) or (old["declared_id"] and name != id)
    typed = {"typed_name": name if named else "", "typed_id": old["declared_id"]}
    if other := next(filter(None, map(_SIGNATURE.fullmatch, problems)), None):
        typed = {"typed_name": other[1], "typed_id": other[2] or ""}
    if origin is Origin.NOTEBOOK:
        return Sender(
            origin,
            typed_name=name if name != old["declared_id"] else "",
            typed_id=old["declared_id"],
        )
    if origin is Origin.UNKNOWN:
        return Sender(origin, id, name)
    spelled = {
        Origin.MOODLE: f"{old['lms_name']}_{old['lms_id']}_assignsubmission_file",
        Origin.CANVAS: f"{old['lms_name']}_{old['lms_id']}_1_a.zip",
    }.get(origin, id)
    account = lms.account(Folder(spelled, (), archive=origin is Origin.CANVAS))
    return replace(sender_of(account) if account else Sender(Origin.FOLDER, id), **typed)
