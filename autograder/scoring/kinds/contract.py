"""Marks for a contract: what it does in the student's own job, whatever the reference says."""

from aurora.catalog import Exercise
from aurora.contracting.replay import FLOW_LABEL, Report, Verdict, flow_of, replay
from aurora.contracting.terms import CHECKS, FLOWS, Terms, read_terms, solution
from aurora.contracting.wording import wording_of
from aurora.kinds.contract import answered, solved, strays
from aurora.notebook.cells import Value, is_blank
from autograder.scoring.results import Mark

__all__ = ["marks", "solved"]


def marks(exercise: Exercise, answer: Value, _reference: Value) -> tuple[Mark, ...]:
    """Give one mark for the choice of flow or agent, and one for each clause that holds."""
    if is_blank(answer):
        return (Mark("contrato", exercise.title, False),)
    job, written = answered(exercise, answer), read_terms(answer)
    report = replay(exercise, job, written)
    right = read_terms(solution(job, wording_of(exercise)))
    doubts = (
        Mark("caso", "O caso não confere", False, hint=doubt, review=True, weight=0)
        for doubt in strays(exercise, answer)
    )
    clauses = (_clause(verdict, written, right) for verdict in report.verdicts)
    return (*doubts, _flow(report, written), *clauses)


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
    told = [f"{each.title}: {each.trial.story} {each.ending}" for each in verdict.failures]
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
