"""Random terms: nobody vanishes, doubles or gets another's grade, in any order of grading."""

import os
import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest

from aurora.folding import fold
from autograder.course import Course, bundled
from autograder.grading import attempts
from autograder.grading.gradebook import Term
from autograder.grading.intake import receive
from autograder.grading.intake.roster import Person as Row
from autograder.grading.people import Decisions
from autograder.grading.pipeline import grade_class
from autograder.grading.policy import Attempts
from tests.autograder import classroom as room
from tests.autograder.classroom import AGENTES, KEY, POINTS

GIVEN = ["Ana", "Bia", "Érica", "João Pedro", "Mariana"]
FAMILY = ["Exemplo", "Fictícia", "D'Amostra", "de Mentirinha", "Exemplo Rocha"]
CLOSED = ["classificacao", "permissoes", "barreiras", "ciclo", "paradas"]
NAMED = ["moodle", "canvas", "brightspace", "blackboard", "drive"]
UNNAMED = ["blind", "anon", "email", "classes", "folders"]


@dataclass
class Pupil:
    name: str
    id: str
    number: int
    sent: bool = False
    answers: dict = field(default_factory=dict)


def place(route, pupil, turn, time, file):
    """Name a file as that route does. `turn` is the pupil's number in this one assignment."""
    given, _, family = pupil.name.partition(" ")
    squashed = "".join(filter(str.isalpha, fold(family + given)))
    stem, _, suffix = file.rpartition(".")
    return {
        "moodle": f"{pupil.name.replace(chr(39), '')}_{turn}_assignsubmission_file/{file}",
        "blind": f"Participant_{turn}_assignsubmission_file/{file}",
        "canvas": f"{squashed}_{pupil.number}_{turn}_{file}",
        "anon": f"anon_k{turn:04}_{turn}_{file}",
        "brightspace": f"{pupil.number}-7 - {pupil.name} - Nov {time.day}, 2026 900 AM/{file}",
        "blackboard": f"Tarefa_u{pupil.number}_attempt_{time:%Y-%m-%d}-09-00-00_{file}",
        "drive": f"{stem} - {pupil.name}.{suffix}",
        "email": file,
        "classes": f"Turma {'AB'[pupil.number % 2]}/{file}",
        "folders": f"{pupil.id}/{file}",
    }[route]


def random_term(seed, folder):
    """Return the pupils, each with the answers that should count, a roster and the deliveries."""
    dice = random.Random(seed)
    pupils = [
        Pupil(f"{dice.choice(GIVEN)} {dice.choice(FAMILY)}", f"{2026001 + n}", 500 + n)
        for n in range(dice.randint(2, 7))
    ]
    listed = dice.random() < 0.5
    for pupil in pupils if not listed else ():  # only a roster tells namesakes' ids from slips
        pupil.id = f"{dice.randrange(10**8):08}"
    paths = []
    for week in range(dice.randint(2, 5)):
        route, files, time = (
            dice.choice(NAMED + UNNAMED),
            {},
            datetime(2026, 11, 2) + timedelta(5 * week),
        )
        for turn, pupil in enumerate(dice.sample(pupils, dice.randint(1, len(pupils))), 1):
            turn = 10 * turn + [p for p in pupils if p.name == pupil.name].index(pupil)
            chosen = {name: KEY[name] for name in dice.sample(CLOSED, dice.randint(1, 5))}
            chosen["execucao"] = f"{pupil.id} na semana {week}"
            damage = dice.choice([None] * 5 + ["utf-16", "pdf", "cut", "classmate"])
            strangers = [p for p in pupils if not set(p.name.split()) & set(pupil.name.split())]
            if damage == "classmate" and not (route in NAMED and strangers):
                damage = None
            if damage in ("pdf", "cut") and route in ("blind", "anon"):
                damage = None
            author = dice.choice(strangers) if damage == "classmate" else pupil
            ((file, notebook),) = room.hand_in(
                author.name, author.id, f"{time:%Y-%m-%d}", **dict.fromkeys(KEY) | chosen
            ).items()
            content = room.as_bytes(notebook)
            if damage == "pdf":
                file, content = file.replace(".ipynb", ".pdf"), b"%PDF-1.7"
            content = {"cut": content[:300], "utf-16": content.decode().encode("utf-16")}.get(
                damage, content
            )
            files[path := place(route, pupil, turn, time, file)] = content
            if route == "blackboard":
                files[path.removesuffix(f"_{file}") + ".txt"] = (
                    f"Name: {pupil.name} (u{pupil.number})"
                )
            pupil.sent = True
            pupil.answers |= chosen if damage in (None, "utf-16") else {}
        paths.append(room.deliver(folder / f"lote{week}.zip", files))
        os.utime(paths[-1], (time.timestamp(),) * 2)
    return pupils, [Row(pupil.name, (pupil.id,)) for pupil in pupils] * listed, paths


def check(pupils, rows, listed):
    """`rows` has each row's answers, and whether it asks for the teacher's attention."""
    left = list(rows)
    for pupil in (pupil for pupil in pupils if pupil.answers):
        own = [row for row in rows if row[0] == pupil.answers]
        assert len(own) == 1, pupil
        left.remove(own[0])
    assert all(flagged for _, flagged in left)
    senders = [pupil for pupil in pupils if pupil.sent]
    # Without a roster, a PDF from an unknown namesake can only be taken for the known one's.
    told_apart = {(p.name, p.id if p.answers else "") if listed else p.name for p in senders}
    assert len(rows) >= len(told_apart)
    # A PDF that gives only a matrícula can't be linked to one that gives only a name.
    known = listed or all(pupil.answers for pupil in senders)
    if known and len({pupil.name for pupil in pupils}) == len(pupils):
        assert len(rows) == len(senders)


@pytest.mark.parametrize("seed", range(int(os.environ.get("AURORA_TERMS", 80))))
def test_people_and_answers(tmp_path, seed):
    pupils, roster, paths = random_term(seed, tmp_path)
    course, outcomes = Course(bundled()), []
    deliveries = [receive(path, course, "agentes").attempts for path in paths]
    for order in (deliveries, random.Random(seed).sample(deliveries * 2, 2 * len(paths))):
        term = Term({}, roster, Decisions(), [], {}, {}, frozenset(), frozenset())
        for arrivals in order:
            term = term.adding(arrivals).identified()
        rows = {}
        for person in (person for person in term.people if person.attempts):
            sent = attempts.in_order([term.attempts[id] for id in person.attempts])
            choice = attempts.choose(person, sent, AGENTES, course.catalog, Attempts.NEWEST, None)
            story = attempts.explain(person, sent, choice, AGENTES, Attempts.NEWEST, {})
            answers = {name: term.attempts[id].answers[name] for name, id in choice.used.items()}
            rows[person.id, person.name] = answers, story.problems
        outcomes.append(rows)
    assert outcomes[0] == outcomes[1]
    check(pupils, list(outcomes[0].values()), bool(roster))


@pytest.mark.parametrize("seed", range(100, 103))
def test_grades_in_the_gradebook(tmp_path, seed):
    pupils, roster, paths = random_term(seed, tmp_path)
    lines = ["Nome;Matrícula", *(f"{row.name};{row.id}" for row in roster)]
    (listed := tmp_path / "lista.csv").write_text("\n".join(lines), encoding="utf-8")
    tables = []
    for name, order in (("a", paths), ("b", paths[::-1])):
        course = room.new_course(tmp_path / name)
        for path in order:
            grade_class(path, course, "agentes", listed if roster and path == paths[0] else None)
        tables.append({id: row | {"gradebook_id": ""} for id, row in room.rows(course).items()})
    assert tables[0] == tables[1]
    for pupil in (pupil for pupil in pupils if pupil.answers):
        row = next((row for row in tables[0].values() if pupil.id == row["student_id"]), None)
        anonymous = [row for row in tables[0].values() if row["name"] == "Participant"]
        expected = sum(POINTS[name] for name in pupil.answers if name in CLOSED)
        assert expected in [found["score"] for found in ([row] if row else anonymous)]
