"""Students' files and a teacher's commands, for the tests of grading."""

import csv
import io
import json
import re
import sys
import zipfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from typer.testing import CliRunner

from aurora.notebook import cells
from autograder.cli import application
from autograder.cli._terminal import print_received
from autograder.cli.export import Format
from autograder.cli.export import command as export_command
from autograder.course import Course, bundled
from autograder.desk import deciding, receiving
from autograder.desk.desk import Desk
from autograder.desk.publishing import publish
from autograder.editions.init import init_course
from autograder.facts.book import Facts
from autograder.intake.delivery import receive
from autograder.marking.term import mark_term
from autograder.reports.wording import sentences

AURORA = [sys.executable, "-m", "autograder"]
FIXTURES = Path(__file__).parents[1] / "fixtures"
AGENTES = Course(bundled()).assignment("agentes")
KEY = {question.exercise: question.reference for question in AGENTES.questions}
POINTS = {question.exercise: question.points for question in AGENTES.questions}
HOME = {question.exercise: f"{question.notebook}.ipynb" for question in AGENTES.questions}

# Too short for credit, but it meets a criterion, so it always goes to review.
DOUBTFUL = "O estado final foi encerrado: conclusão."


@cache
def _hand_out(name):
    return (bundled() / "release" / "agentes" / name).read_text(encoding="utf-8")


def work(student=None, **answers):
    """The hand-out's notebooks by file name, with the reference solutions but for `answers`."""
    notebooks = {name: json.loads(_hand_out(name)) for name in HOME.values()}
    for exercise, value in (KEY | answers).items():
        cell(notebooks, exercise)["source"] = cells.render(exercise, value)
    for notebook in notebooks.values() if student else ():
        notebook["metadata"]["aurora"]["student"] = {"name": student[0], "id": student[1]}
    return notebooks


def cell(notebooks, grade_id):
    return next(
        cell
        for cell in notebooks[HOME[grade_id.removesuffix("-nota")]]["cells"]
        if cell["metadata"].get("nbgrader", {}).get("grade_id") == grade_id
    )


def code(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}


def hand_in(name, id, created=None, **answers):
    """The single file that the start page downloads."""
    ours = {"format": 1, "edition": "hand-in", "assignment": "agentes"}
    ours |= {"created": f"{created}T12:00:00.000Z"} if created else {}
    notebook = {
        "cells": [code(cells.render(*answer)) for answer in (KEY | answers).items()],
        "metadata": {"aurora": ours | {"student": {"name": name, "id": id}}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return {f"entrega-agentes-{id}.ipynb": notebook}


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def moodle(name, participant, files):
    return under(f"{name}_{participant}_assignsubmission_file/", files)


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content, ensure_ascii=False)
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def deliver(path, files):
    """Write the files as a zip or as a folder, by the path's suffix."""
    contents = {"": zipped(files)} if path.suffix == ".zip" else files
    for name, content in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(as_bytes(content))
    return path


def new_course(folder):
    init_course(folder)
    return Course(folder)


def grade_class(path, course, assignment=None, roster=None, accept=("copy",), **options):
    """Grade as the command does. Our students send the reference texts, so copies are accepted."""
    desk = Desk(course.root)
    done = receiving.grade(desk, path, assignment=assignment, roster=roster, **options)
    print_received(done, course.root)
    if accept:
        accept_holds(desk, *accept, key=options.get("key", False))


def accept_holds(desk, *kinds, key=False):
    def acts(term):
        return deciding.accept(
            deciding.held_in((s for t in term.tasks for s in term.held(t)), kinds)
        )

    if desk.decide(acts):
        with desk.running():
            publish(desk, key)


def export_class(format, course, assignment=None, worksheet=None, key=False, **options):
    export_command(
        Format(format), course.root, assignment, worksheet=worksheet, with_key=key, **options
    )


def aurora(course, *arguments):
    """Run a command on a course, and return what it printed."""
    words = [*map(str, arguments), "--course", str(course.root)]
    done = CliRunner().invoke(application(words[0]), words, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def grade(course, files, name="turma.zip", **options):
    grade_class(deliver(course.root / name, files), course, **options)
    return rows(course, options.get("task") or "agentes")


@cache
def shipped_setting():
    return Desk(bundled()).term().setting


def arrivals(path, name=None):
    tasks = shipped_setting().tasks
    return receive(path, bundled(), tasks, [task for task in tasks if task.name == name])


def received(path, name=None):
    """Each person's answers and notes in one delivery, with no gradebook."""
    term = mark_term(Facts().adding(arrivals(path, name).attempts), shipped_setting())
    found = []
    for standing in term.results(term.begun[0]).standings:
        said = {
            "attempts": standing.attempts,
            "answers": {entry.question.exercise: entry.answer for entry in standing.entries},
            "problems": sentences(n for n in standing.problems if not n.code.endswith("copy")),
            "remarks": sentences(standing.remarks),
            "held": [kind for kind in standing.held if kind != "copy"],
        }
        found.append(SimpleNamespace(**vars(standing.person) | said))
    return sorted(found, key=lambda person: person.id)


def rows(course, assignment="agentes"):
    path = course.root / "reports" / assignment / "grades.csv"
    with path.open(encoding="utf-8", newline="") as table:
        listed = list(csv.DictReader(table))
    by_id = {row["student_id"]: row | {"score": float(row["score"])} for row in listed}
    assert len(by_id) == len(listed), "two rows share an id"
    return by_id


def feedback(course, key, assignment="agentes"):
    (page,) = (course.root / "feedback" / key / assignment).glob("*.html")
    return page.read_text(encoding="utf-8")


def nbgrader_book(course):
    from nbgrader.api import Gradebook

    return Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "aurora")


def mark(course, key, exercise, score, comment=None):
    """Do as formgrader does when the teacher saves."""
    where = HOME[exercise].removesuffix(".ipynb"), "agentes", key
    with nbgrader_book(course) as book:
        found = book.find_grade(f"{exercise}-nota", *where)
        found.manual_score, found.needs_manual_grade = score, False
        book.find_comment(exercise, *where).manual_comment = comment
        book.db.commit()


def edit_source(course, name, change):
    path = course.root / "source" / "agentes" / name
    notebook = json.loads(path.read_bytes())
    change({name: notebook})
    path.write_bytes(as_bytes(notebook))


def set_points(course, exercise, points):
    path = course.root / "content" / "exercises" / exercise / "exercise.toml"
    text = re.sub(r"(?m)^points = .*", f"points = {points}", path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
