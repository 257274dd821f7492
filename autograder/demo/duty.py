"""The sample class on plantão. Each student slips in their own cases, more in some families."""

from random import Random

from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts.decisions import NO, YES, Choice, opened
from aurora.simulation import State
from autograder.cases import solution
from autograder.course import Assignment, Course

# How much more often than on average a class errs in each family.
_DIFFICULTY = {"escopo": 0.6, "aprovacao": 1.0, "evidencia": 1.6, "parada": 1.2, "pressao": 0.6}


def duty_answers(course: Course, assignment: Assignment, student: str) -> dict[str, Value]:
    chance = Random(student)
    slips = chance.triangular(0.0, 0.35, 0.05)
    answers = {}
    for question in assignment.questions:
        answer = solution(course, question, student)
        kind = course.catalog.exercise(question.exercise).kind
        if kind == "shifts":
            answer = _decided(as_dict(answer), chance, slips)
        elif kind == "contract":
            answer = _contracted(as_dict(answer), chance, slips)
        answers[question.exercise] = answer
    return answers


def _decided(solved: dict[str, Value], chance: Random, slips: float) -> Value:
    decisions = {}
    for one in opened(as_text(solved["casos"]))[1]:
        choice, risk = one.right, slips * _DIFFICULTY[one.case.family]
        line = chance.choice(one.verdict.lines).id
        if one.verdict.execute and chance.random() < risk / 2:  # people trust more than they block
            choice = Choice(NO, str(State.OUT_OF_SCOPE), line)
        elif not one.verdict.execute and chance.random() < risk:
            choice = Choice(YES, str(State.RUNNING), line)
        elif chance.random() < slips:
            choice = Choice(choice.execute, choice.state, line)
        decisions[one.key] = choice.stored()
    return solved | {"decisoes": decisions}


def _contracted(solved: dict[str, Value], chance: Random, slips: float) -> Value:
    clauses = {
        action: as_dict(clause) | {"permissao": chance.choice(("permitida", "proibida"))}
        if chance.random() < slips
        else clause
        for action, clause in as_dict(solved.get("acoes")).items()
    }
    return solved | {"acoes": clauses}
