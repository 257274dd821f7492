"""Format 1, which kept each student's last submission and no time but the exchange's."""

import re
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from aurora.notebook.cells import composed, is_blank
from autograder.facts import rosters
from autograder.facts.attempts import Attempt, Origin, Receipt, Sender, digest, once
from autograder.facts.book import Facts
from autograder.gradebook import schema
from autograder.gradebook.migration.records import Filed, Old, Records, note_of
from autograder.intake import lms
from autograder.intake.owners import sender_of
from autograder.intake.receipts import time_of
from autograder.intake.tree import Folder
from autograder.nbgrader_adapter import tables as t

_SIGNATURE = re.compile(r"Há caderno em nome de outra pessoa: ([^,(]+?)(?: \((.*?)\).*|[,.].*)")


def converted(records: Records) -> Old:
    roster: list[rosters.Listing] = []
    attempts, keys, filed = {}, {}, {}
    # Rows were added in the order of grading.
    submissions = records.connection.execute(select(t.submission))
    order = {row.student_id: n for n, row in enumerate(submissions)}
    for name in records.assignments:
        listed = schema.built(records.one(name, "roster") or (), list[rosters.Listing])
        roster, filed[name] = rosters.merged(roster, listed), dict[str, Filed]()
        for key, old in records.all(name, "submission").items():
            seen = (0, order.get(key, 0))
            attempt = replace(_attempt(records, name, key, old), first=seen, last=seen)
            attempts[attempt.id], keys[attempt.id] = attempt, key
            used = dict.fromkeys(attempt.answers, attempt.id)
            filed[name][key] = Filed([attempt.id], used, old["results"])
    return Old(Facts(attempts, tuple(roster), keys=keys), filed)


def _attempt(records: Records, name: str, key: str, stored: Any) -> Attempt:
    old, path = stored["submission"], stored["source"]
    missing = {exercise for exercise, fault in old["faults"].items() if fault.startswith("Falta")}
    present = {q["notebook"] for q in records.questions(name) if q["exercise"] not in missing}
    receipt = Receipt(**old["receipt"])
    return Attempt(
        _sender(old["student"], old["problems"]),
        {name: composed(value) for name, value in old["answers"].items() if not is_blank(value)},
        name,
        name,
        id=digest(name, key),
        source=re.split(r"[/\\]", path)[-1] or key,
        path=path,
        notebooks=tuple(sorted(present)),
        notes=once(map(note_of, [*old["faults"].values(), *old["problems"], *old["remarks"]])),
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
