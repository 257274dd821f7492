"""Random terms: every grade that leaves is the right one, in whatever order the work was done.

Namesakes, damage, copies and two tasks meet a teacher who marks, accepts, exports and undoes.
`AURORA_TERMS=1000 pytest tests/autograder/marking/test_terms.py` plays more of them.
"""

import os
import random
import shutil
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import pytest

from aurora.folding import fold
from autograder.desk import deciding
from autograder.desk.desk import Desk
from autograder.desk.exporting import export
from autograder.desk.receiving import grade
from autograder.exports import plain
from autograder.exports.common import Request
from autograder.facts.book import Facts
from autograder.facts.decisions import Decision, Undo
from autograder.facts.releases import Release
from autograder.facts.rosters import Listing
from autograder.intake.delivery import receive
from autograder.marking.term import mark_term
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import DOUBTFUL, HOME, KEY, POINTS

GIVEN = ["Ana", "Bia", "Érica", "João Pedro", "Mariana"]
FAMILY = ["Exemplo", "Fictícia", "D'Amostra", "de Mentirinha", "Exemplo Rocha"]
CLOSED = ["classificacao", "permissoes", "barreiras", "ciclo", "paradas"]
NAMED = ["moodle", "moodle", "canvas", "brightspace", "blackboard", "drive"]
UNNAMED = ["blind", "anon", "email", "classes", "folders"]
HARD = (208, 281)  # a namesake with a classmate's file; two rows with one id and one number
TASKS = {"um": "123", "dois": "4567"}
RULES = "".join(
    f'[tasks.{name}]\nassignment = "agentes"\nsteps = {[*map(int, steps)]}\n'
    for name, steps in TASKS.items()
)


@dataclass
class Pupil:
    """`answers` are those that should count, and `marks` the teacher's on them."""

    name: str
    id: str
    number: int
    answers: dict = field(default_factory=dict)
    marks: dict = field(default_factory=dict)
    accepted: bool = False

    def points(self, task):
        own = {n: a for n, a in self.answers.items() if HOME[n][1] in TASKS[task]}
        right = {n: POINTS[n] * (a != DOUBTFUL and n != "execucao") for n, a in own.items()}
        return sum((right | {n: m for n, m in self.marks.items() if n in own}).values())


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


def sent_by(pupil, pupils, task, route, time, dice):
    """Make one hand-in. The minute of its time tells whose it really is."""
    chosen = {name: KEY[name] for name in dice.sample(CLOSED, dice.randint(3, 5))}
    essays = school.sure_texts("relato")
    chosen["relato"] = dice.choice(
        [essays[pupil.number - 500]] * 4 + [essays[-1], KEY["relato"], DOUBTFUL]
    )
    chosen["execucao"] = f"{pupil.id} no dia {time.day}"
    chosen = {name: answer for name, answer in chosen.items() if HOME[name][1] in TASKS[task]}
    damage = dice.choice([None] * 5 + ["utf-16", "pdf", "cut", "classmate"])
    strangers = [p for p in pupils if not set(p.name.split()) & set(pupil.name.split())]
    if damage == "classmate" and not (route in NAMED and strangers):
        damage = None
    if damage in ("pdf", "cut") and route in ("blind", "anon"):
        damage = None
    author = dice.choice(strangers) if damage == "classmate" else pupil
    ((file, notebook),) = room.hand_in(
        author.name, author.id, **dict.fromkeys(KEY) | chosen
    ).items()
    notebook["metadata"]["aurora"]["created"] = f"{time:%Y-%m-%d}T01:0{pupil.number - 500}:00Z"
    content = room.as_bytes(notebook)
    if damage == "pdf":
        file, content = file.replace(".ipynb", ".pdf"), b"%PDF-1.7"
    pupil.answers |= chosen if damage in (None, "utf-16") else {}
    return file, {"cut": content[:300], "utf-16": content.decode().encode("utf-16")}.get(
        damage, content
    )


def random_term(seed, folder):
    """Return the pupils, a roster, and each delivery with its task."""
    dice = random.Random(seed)
    names = [f"{dice.choice(GIVEN)} {dice.choice(FAMILY)}" for _ in range(dice.randint(2, 6))]
    names += dice.sample(names, dice.randint(0, 1))
    pupils = [Pupil(name, f"{2026001 + n}", 500 + n) for n, name in enumerate(names)]
    listed = dice.random() < 0.5
    for pupil in pupils if not listed else ():  # only a roster tells namesakes' ids from slips
        pupil.id = f"{dice.randrange(10**8):08}"
    deliveries = []
    for week in range(dice.randint(2, 5)):
        route, task, files = dice.choice(NAMED + UNNAMED), dice.choice([*TASKS]), {}
        time = datetime(2026, 11, 2, 12) + timedelta(5 * week)
        for turn, pupil in enumerate(dice.sample(pupils, dice.randint(1, len(pupils))), 1):
            file, content = sent_by(pupil, pupils, task, route, time, dice)
            files[path := place(route, pupil, turn, time, file)] = content
            if route == "blackboard":
                receipt = path.removesuffix(f"_{file}") + ".txt"
                files[receipt] = f"Name: {pupil.name} (u{pupil.number})"
        deliveries.append((school.download(folder / f"lote{week}.zip", files, str(time)), task))
    for pupil in pupils:
        marked = dice.sample(sorted(pupil.answers), min(dice.randint(0, 2), len(pupil.answers)))
        pupil.marks = {name: 2 for name in marked if name in ("execucao", "relato")}
        pupil.accepted = dice.random() < 0.5
    return pupils, [Listing(pupil.name, (pupil.id,)) for pupil in pupils] * listed, deliveries


def senders(standing):
    return {500 + int(a.created // 60 % 60) for a in standing.attempts if a.created}


class Memory:
    """A desk with no gradebook, so that a thousand terms take minutes."""

    def __init__(self, course, setting, roster):
        self.root, self.now = course.root, mark_term(Facts(roster=tuple(roster)), setting)

    def term(self):
        return self.now

    def receive(self, path, task):
        arrivals = receive(path, self.root, self.now.tasks, [self.now.task(task)]).attempts
        self.now = mark_term(self.now.facts.adding(arrivals), self.now.setting)

    def decide(self, acts):
        if found := tuple(acts(self.now)):
            self.now = self.now.after(made := Decision(len(self.now.facts.decisions) + 1, 0, found))
            return made
        return None

    def undo(self, serial):
        return self.decide(lambda _: [Undo(serial)])

    def export(self, task):
        made = plain.feedback(Request(self.now, self.now.results(self.now.task(task))))
        revealed = tuple(a.id for standing in made.revealed for a in standing.attempts)
        self.now = self.now.releasing(Release(0, task, "feedback", revealed=revealed))


class Stored(Desk):
    def receive(self, path, task):
        grade(self, path, task=task)

    def export(self, task):
        export(self, "feedback", task=task)


def final_answers(term, pupils):
    """Find the answers on the screen that will count in the end, each with its pupil."""
    for standing in (s for task in TASKS for s in term.results(term.task(task)).graded):
        for entry in standing.entries:
            attempt, name = term.facts.attempts[entry.attempt], entry.question.exercise
            own = attempt.created and attempt.id not in standing.person.foreign
            pupil = own and pupils[int(attempt.created // 60 % 60)]
            if pupil and entry.answer is not None and pupil.answers.get(name) == entry.answer:
                yield pupil, standing, entry


def teach(desk, pupils, deliveries, dice):
    """Between deliveries, decide on what is there, export, and make mistakes that are undone."""

    def intended(term):
        for pupil, standing, entry in final_answers(term, pupils):
            name = entry.question.exercise
            yield from deciding.mark(standing, entry, pupil.marks.get(name))
            held = deciding.held_in([standing], ("copy", "review")) if pupil.accepted else ()
            yield from deciding.accept(one for one in held if one[1].exercise == name)

    def mistaken(term):
        for _, standing, entry in final_answers(term, pupils):
            yield from dice.choice(
                [deciding.mark(standing, entry, 1), deciding.exempt(standing), []]
            )
        yield from deciding.accept(deciding.held_in(s for t in term.tasks for s in term.held(t)))

    for path, task in deliveries:
        other = next(name for name in TASKS if name != task)
        before = released(desk.term(), other)
        desk.receive(path, task)
        after = released(desk.term(), other)
        assert all(after.get(attempts, points) == points for attempts, points in before.items())
        for step in dice.sample(["decide", "err", "export"], dice.randint(0, 3)):
            if step == "decide":
                desk.decide(lambda term: [*intended(term)])
            elif step == "export":
                desk.export(task)
            elif mistake := desk.decide(lambda term: [*mistaken(term)]):
                desk.undo(mistake.serial)
    desk.decide(lambda term: [*intended(term)])
    return desk.term()


def released(term, task):
    """Give the points of each row that has a grade, by its attempts."""
    found = term.results(term.task(task)).graded
    return {frozenset(a.id for a in s.attempts): s.points for s in found if not s.holds}


def summary(term):
    return {
        (task.name, s.person.id): (s.person.name, s.grade, s.score, bool(s.held))
        for task in map(term.task, TASKS)
        for s in term.results(task).standings
    }


def check(term, pupils):
    by_id = {pupil.id: pupil for pupil in pupils}
    for task in map(term.task, TASKS):
        standings = term.results(task).standings
        for standing in (standing for standing in standings if standing.grade is not None):
            own = [pupils[number - 500] for number in senders(standing)]
            (pupil,) = own or [by_id[standing.person.id]]
            assert standing.score == pupil.points(task.name), (task.name, standing.person)
            assert by_id.get(standing.person.id, pupil) is pupil
            essay = standing.exercise("relato") and standing.exercise("relato").answer
            shown = [s.exercise("relato").answer for s in standings if s.exercise("relato")]
            doubtful = essay and (essay in (KEY["relato"], DOUBTFUL) or shown.count(essay) > 1)
            assert not doubtful or pupil.accepted or "relato" in pupil.marks
        for pupil in (pupil for pupil in pupils if pupil.points(task.name)):
            assert any(pupil.number in senders(standing) for standing in standings)


@pytest.fixture(scope="module")
def tasked(pristine, tmp_path_factory):
    course = room.Course(shutil.copytree(pristine.root, tmp_path_factory.mktemp("tarefas") / "c"))
    school.rules(course, RULES)
    return course, Desk(course.root).term().setting


def orders(deliveries, seed):
    dice = random.Random(seed)
    return [(deliveries, dice), (dice.sample(deliveries * 2, 2 * len(deliveries)), dice)]


@pytest.mark.parametrize("seed", sorted({*range(int(os.environ.get("AURORA_TERMS", 40))), *HARD}))
def test_every_grade_that_leaves_is_right_in_any_order(tasked, tmp_path, seed):
    pupils, roster, deliveries = random_term(seed, tmp_path)
    terms = [teach(Memory(*tasked, roster), pupils, *order) for order in orders(deliveries, seed)]
    afresh = mark_term(terms[1].facts, terms[1].setting)
    assert summary(terms[0]) == summary(terms[1]) == summary(afresh)
    check(terms[0], pupils)


@pytest.mark.parametrize("seed", [100, 101])
def test_and_so_it_is_through_the_gradebook(tasked, course, tmp_path, seed):
    pupils, roster, deliveries = random_term(seed, tmp_path)
    school.rules(course, RULES)
    (desk := Stored(course.root)).add(lambda facts: replace(facts, roster=tuple(roster)))
    in_turn, shuffled = orders(deliveries, seed)
    teach(desk, pupils, *shuffled)
    expected = summary(teach(Memory(*tasked, roster), pupils, *in_turn))
    assert summary(desk.term()) == summary(Desk(course.root).term()) == expected
