"""Format 2, which kept attempts, with the teacher's word on people and Moodle's on accounts."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from autograder.facts.attempts import Attempt, once
from autograder.facts.book import Facts
from autograder.facts.decisions import Act, Identity, Preference, Removal
from autograder.facts.names import id_key
from autograder.facts.rosters import Listing
from autograder.facts.worksheets import Seat, Status, Worksheet
from autograder.gradebook import schema
from autograder.gradebook.migration.records import Filed, Old, Records, note_of
from autograder.people.clues import handle
from autograder.scoring import Result


def converted(records: Records) -> Old:
    attempts: dict[str, Attempt] = {}
    keys: dict[str, str] = {}
    runs: dict[str, Result] = {}
    filed = {}
    for name in records.assignments:
        attempts |= {id: _attempt(old) for id, old in records.all(name, "attempt").items()}
        results, filed[name] = records.all(name, "result"), dict[str, Filed]()
        tests = {q["exercise"] for q in records.questions(name) if q.get("kind") == "test"}
        for key, record in records.all(name, "record").items():
            found = {exercise: results[result] for exercise, result in record["results"].items()}
            filed[name][key] = Filed(record["attempts"], record["choice"]["used"], found)
            keys |= dict.fromkeys(record["attempts"], key)
            runs |= {
                record["results"][exercise]: schema.built(found[exercise], Result)
                for exercise in tests & found.keys()
            }
    roster = schema.built(records.one("", "roster") or (), tuple[Listing, ...])
    worksheets = tuple(_worksheets(records, attempts))
    facts = Facts(attempts, roster, worksheets, keys=keys, runs=runs)
    return Old(facts, filed, list(_corrections(records.one("", "decisions") or {}, attempts)))


def _attempt(old: Any) -> Attempt:
    about_answers = [*old["faults"].items(), *old["doubts"].items()]
    others = [*old["problems"], *old["unread"], *old["remarks"]]
    notes = once([*(note_of(said, name) for name, said in about_answers), *map(note_of, others)])
    stored = json.loads(schema.written(notes, type(notes)))
    return schema.built(old | {"task": old["assignment"], "notes": stored}, Attempt)


def _corrections(said: Any, attempts: Mapping[str, Attempt]) -> Iterator[tuple[Act, ...]]:
    labelled, removed = defaultdict(list), defaultdict(list)
    for name, label in said.get("labels", {}).items():
        labelled[label].append(name)
    for name, whose in said.get("removed", {}).items():
        removed[whose].append(name)
    for label, names in labelled.items():
        theirs = (id for id, a in attempts.items() if id in names or handle(a.sender) in names)
        identity = Identity(tuple(names), said["details"].get(label, {}), keep=len(names) > 1)
        yield (identity, *(Preference((id,)) for id in theirs))
    for whose, names in removed.items():
        yield (Removal(tuple(names), whose),)


def _worksheets(records: Records, attempts: Mapping[str, Attempt]) -> Iterator[Worksheet]:
    """Only each account's lateness was kept, and a group's members without their numbers."""
    senders = {
        f"{a.sender.account} {id_key(a.sender.name)}"[:255]: a.sender for a in attempts.values()
    }
    for row in records.rows("aurora_worksheet"):
        if sender := senders.get(row.account):
            said = {"status": Status.SUBMITTED, "seconds_late": row.seconds_late}
            members = [
                Seat("", name, tuple(ids), sender.name, **said)
                for name, ids in json.loads(row.members)
            ]
            yield Worksheet(
                row.assignment, (*members,) or (Seat(sender.account, sender.name, **said),)
            )
