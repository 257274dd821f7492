"""Marks for a contract: what it does in the student's own job, whatever the reference says."""

from dataclasses import replace

from aurora.catalog import Exercise
from aurora.contracting.jobs import stored_setting
from aurora.contracting.replay import FLOW_LABEL, Report, Verdict, replay
from aurora.contracting.terms import CHECKS, FLOWS, Terms, flow_of, read_terms, solution
from aurora.contracting.wording import keyed_tasks
from aurora.kinds.contract import answered, solved
from aurora.notebook.cells import Value, is_blank
from aurora.shifts import seeded
from autograder.scoring.drawn import in_training, unanswered
from autograder.scoring.results import Mark, Result

__all__ = ["result", "solved"]


def result(exercise: Exercise, answer: Value, _reference: Value) -> Result:
    """Give one mark for the choice of flow or agent, and one for each clause that holds."""
    if is_blank(answer):
        return unanswered(exercise)
    work = seeded.counted(answer)
    if (setting := stored_setting(work)) and not setting.matricula:
        return in_training(exercise)
    job, written = answered(exercise, work), read_terms(work)
    report = replay(exercise, job, written)
    right = read_terms(solution(job, keyed_tasks(exercise)))
    clauses = (_clause(verdict, written, right) for verdict in report.verdicts)
    marks = (replace(mark, reread=exercise.reread) for mark in (_flow(report, written), *clauses))
    return Result(exercise.id, tuple(marks), report.fraction)


def _flow(report: Report, written: Terms) -> Mark:
    chosen = (FLOWS.get(written.flows.get(task.id, ""), "sem resposta") for task in report.tasks)
    return Mark(
        "fluxo",
        FLOW_LABEL,
        report.flow_right,
        given="; ".join(chosen),
        expected="; ".join(FLOWS[flow_of(task)] for task in report.tasks),
        hint="\n".join(f"“{task.text}” {task.why}" for task in report.misjudged),
    )


def _clause(verdict: Verdict, written: Terms, right: Terms) -> Mark:
    clause = verdict.clause
    told = [f"{each.title}: {each.story} {each.ending}" for each in verdict.failures]
    clues = dict.fromkeys(f"O bilhete dizia: “{each.clue}”" for each in verdict.failures)
    return Mark(
        clause.id,
        clause.label,
        not told,
        given=_part(verdict, written),
        expected=_part(verdict, right),
        hint="\n\n".join([*told, *clues]),
    )


def _part(verdict: Verdict, terms: Terms) -> str:
    """Quote the part of a contract that a clause is about."""
    if actions := verdict.clause.actions:
        return " | ".join(f"{action}: {terms.clause(action)}" for action in actions)
    if verdict.clause.id == "limite":
        return terms.limit and f"Limite: {terms.limit}"
    return " ".join(CHECKS[check] for check in terms.checks)
