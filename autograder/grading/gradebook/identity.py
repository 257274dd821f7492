"""Which gradebook student a submission belongs to.

nbgrader puts a student's id into paths, globs, HTML and unquoted CSV as it is. So the id in the
gradebook, the *key*, is the student's own only where that is harmless.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from autograder.grading.intake import Origin, Student, Submission
from autograder.grading.intake.text import alike

_UNSAFE = re.compile(r"[^\w .@+'()-]+")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LOOKALIKES = str.maketrans({"<": "‹", ">": "›", "&": "＆", '"': "”", ",": " ", ";": " "})


def place(
    arrivals: Sequence[Submission], earlier: Mapping[str, Student], enrolled: Collection[str]
) -> dict[str, Submission]:
    """Give each submission the key of its student's earlier one, or else a key of its own."""
    index: dict[str, list[str]] = defaultdict(list)
    for key, student in earlier.items():
        for handle in _handles(student):
            index[handle].append(key)
    placed: dict[str, Submission] = {}
    waiting = list(arrivals)
    for same in (_same_source, _same_person):
        unplaced = []
        for arrival in waiting:
            student = arrival.student
            keys = {key for handle in _handles(student) for key in index[handle]}
            keys = {key for key in keys if key not in placed and same(student, earlier[key])}
            if len(keys) == 1:
                key = keys.pop()
                placed[key] = replace(arrival, student=_merged(student, earlier[key]))
            else:
                unplaced.append(arrival)
        waiting = unplaced
    taken = {key.casefold() for key in (*earlier, *enrolled)}
    for arrival in sorted(waiting, key=lambda arrival: arrival.student.origin is not Origin.FOLDER):
        key = _safe(arrival.student.id)
        if arrival.student.origin is Origin.FOLDER and arrival.student.id in enrolled:
            key = arrival.student.id  # nbgrader's own choice
        while key in earlier or key in placed or (key.casefold() in taken and key not in enrolled):
            key = f"{key[:60]}-{_digest(repr(arrival.student))}"
        placed[key] = arrival
        taken.add(key.casefold())
    return placed


def gradebook_name(name: str) -> dict[str, str | None]:
    """Split a name for formgrader and `nbgrader export`, neither of which escapes it."""
    family, _, given = name.partition(",")
    words = [word.lstrip("=+-@") for word in f"{given} {family}".translate(_LOOKALIKES).split()]
    first, *rest = [word for word in words if word] or [""]
    return {"first_name": first[:128] or None, "last_name": " ".join(rest)[:128] or None}


def _handles(student: Student) -> set[str]:
    return {id.casefold() for id in (student.id, student.lms_id, student.declared_id) if id}


def _same_source(new: Student, old: Student) -> bool:
    if new.origin is not old.origin:
        return False
    if new.lms_id:
        return new.lms_id == old.lms_id
    return new.id == old.id and (new.origin is not Origin.NOTEBOOK or new.name == old.name)


def _same_person(new: Student, old: Student) -> bool:
    """Recognise a student who handed in again by another route, such as e-mail after Moodle."""
    if new.origin is old.origin and new.origin is not Origin.NOTEBOOK:
        return False
    if not _own_ids(new) & _own_ids(old):
        return False
    return new.name == new.id or old.name == old.id or alike(new.name, old.name)


def _own_ids(student: Student) -> set[str]:
    folder = student.id if student.origin is Origin.FOLDER else ""
    return {id.casefold() for id in (folder, student.declared_id) if id}


def _merged(new: Student, old: Student) -> Student:
    """Keep the LMS account of a student whose newer work came from outside it."""
    if new.origin is old.origin:
        return new if new.name != new.id else replace(new, name=old.name)
    return old if new.origin is Origin.NOTEBOOK or (old.lms_id and not new.lms_id) else new


def _safe(id: str) -> str:
    key = _UNSAFE.sub("_", id).lstrip(" .@+-")[:60].rstrip(" .")
    if key == id and key and not _DEVICES.fullmatch(key):
        return key
    return f"{key.replace('.', '_') or 'estudante'}-{_digest(id)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]
