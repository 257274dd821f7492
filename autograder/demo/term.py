"""The sample class, graded: with a class list, a worksheet and a second round of hand-ins."""

from dataclasses import replace
from pathlib import Path

from aurora.notebook.cells import Value
from autograder import cases
from autograder.demo.archive import (
    ASSIGNMENT,
    FIRST_PARTICIPANT,
    Files,
    deliver,
    make_demo,
    make_duty_demo,
    notebooks,
    one_file,
    under,
)
from autograder.demo.students import SampleStudent, identity, sample_student
from autograder.desk import deciding
from autograder.desk.desk import Desk
from autograder.desk.publishing import Progress, quietly
from autograder.desk.receiving import Received, grade
from autograder.facts.decisions import Act
from autograder.files import write_whole
from autograder.marking.term import Term
from autograder.reports.grades import as_csv

_REWRITES, _MAILS = (5, 24), (8, 20)  # who sends again through Moodle, and who by e-mail
_STATUSES = {
    6: "Rascunho (não enviado)",
    9: "Enviado para avaliação - 1 dia 2 horas atrasado",
    21: "Rascunho (não enviado)",
}
_TEXT = "relato"


def graded_demo(folder: Path, students: int = 30, progress: Progress = quietly) -> list[Received]:
    """Make a course in which each kind of doubt waits for the teacher, and grade it."""
    archive, desk = make_demo(folder, students), Desk(folder)
    roster, sheet = _roster(folder, students), _worksheet(folder, students)
    first = grade(desk, archive, task=ASSIGNMENT, roster=roster, worksheet=sheet, progress=progress)
    if first.new:
        desk.decide(lambda term: _marks(term, students), "Marcado antes do reenvio.")
    if again := _second_round(desk, students):
        first = grade(desk, deliver(folder / "reenvios.zip", again), progress=progress)
    duty = make_duty_demo(folder, students)
    return [first, grade(desk, duty, assignment=cases.ASSIGNMENT, progress=progress)]


def _roster(folder: Path, students: int) -> Path:
    rows = [(*identity(n), "AB"[2 * n >= students]) for n in range(students)]
    write_whole(path := folder / "lista.csv", as_csv([("Nome", "Matrícula", "Turma"), *rows]))
    return path


def _worksheet(folder: Path, students: int) -> Path:
    header = (
        "Identificador",
        "Nome completo",
        "Endereço de email",
        "Status",
        "Nota",
        "Nota máxima",
    )
    rows = [
        (
            f"Participante{FIRST_PARTICIPANT + n}",
            identity(n)[0],
            f"{identity(n)[1].lower()}@example.org",
            _STATUSES.get(n, "Enviado para avaliação"),
            *("", "10,00", ""),
        )
        for n in range(students)
    ]
    table = as_csv([(*header, "Comentários de feedback"), *rows])
    write_whole(path := folder / "planilha-do-moodle.csv", table)
    return path


def _marks(term: Term, students: int) -> list[Act]:
    people = (term.survey.with_id(identity(n)[1]) for n in _REWRITES if n < students)
    standings = (term.standing(term.task(ASSIGNMENT), person) for person in people if person)
    entries = ((standing, standing.exercise(_TEXT)) for standing in standings)
    return [act for s, entry in entries if entry for act in deciding.mark(s, entry, 6)]


def _second_round(desk: Desk, students: int) -> list[Files]:
    assignment = desk.course.assignment(ASSIGNMENT)

    def changed(n: int, **answers: Value) -> SampleStudent:
        student = sample_student(assignment, n)
        return replace(student, answers=student.answers | answers)

    def rewritten(n: int) -> SampleStudent:
        text = sample_student(assignment, n).answers[_TEXT] or ""
        return changed(n, **{_TEXT: f"{text} Reli o registro e corrigi o que faltava."})

    def corrected(n: int) -> SampleStudent:
        right = sample_student(assignment, n).answers["execucao"] != "executada"
        return changed(n, execucao="executada" if right else "não executada")

    return [
        *(
            under(n, notebooks(desk.course, assignment, rewritten(n)))
            for n in _REWRITES
            if n < students
        ),
        *(
            one_file(ASSIGNMENT, corrected(n), created="2026-03-09T12:00:00Z")
            for n in _MAILS
            if n < students
        ),
    ]
