"""The inbox: every hold with its evidence, to decide one by one or a whole kind at once."""

from collections.abc import Sequence
from typing import Any

from autograder.desk import deciding
from autograder.desk.deciding import StaleError
from autograder.desk.docket import SAMPLE, docket, is_by_criterion
from autograder.facts.attempts import digest
from autograder.facts.decisions import Act, Source
from autograder.facts.notes import Code
from autograder.marking.standing import Hold, Kind, Standing
from autograder.marking.term import Term
from autograder.panel.names import page_of, ref
from autograder.panel.replies import Go, Page
from autograder.panel.screens import evidence, history, marks
from autograder.panel.screens.evidence import Held
from autograder.panel.visit import Visit
from autograder.rules.tasks import Task

PAGE = 12

_CHANGED = "Isto mudou depois que você abriu a página. Recarregue-a e veja de novo."


def show(visit: Visit) -> Page:
    if visit.get("todas"):
        visit.panel.wanted = []
    term, everything = visit.term, held(visit, visit.term)
    by_kind = {kind: own for kind in Kind if (own := [p for p in everything if p[1].kind is kind])}
    kind = next((k for k in by_kind if k == visit.get("tipo")), next(iter(by_kind), None))
    listed = by_kind[kind] if kind else []
    page = visit.paged(evidence.gathered(term, listed), PAGE)
    tasks = [task for task in _tasks(visit, term) if task in term.begun]
    last = history.last_standing(term)
    return Page(
        "inbox.html",
        term=term,
        counts={kind: len(own) for kind, own in by_kind.items()},
        kind=kind,
        only=[*_tasks(visit, term)] if visit.get("tarefa") or visit.panel.wanted else [],
        page=page,
        cases=[evidence.case(term, together) for together in page.rows],
        seen=_all_of(listed),
        by_criterion=any(is_by_criterion(*pair) or _is_reworded(pair[1]) for pair in listed),
        dockets=[_docket(visit, task) for task in tasks],
        last=last and history.told(visit, last),
        differences=evidence.differences,
        hold_name=name_of,
        answer_name=marks.name_of,
    )


def held(visit: Visit, term: Term) -> list[Held]:
    return deciding.held_in(s for task in _tasks(visit, term) for s in term.held(task))


def name_of(standing: Standing, hold: Hold) -> str:
    """Name a hold by what it is about, so that accepting it covers only what was on screen."""
    return f"{ref(standing.person)}~{standing.task.name}~{hold.kind}~{digest(hold.about)}"


def accept(visit: Visit) -> Go:
    def acts(term: Term) -> list[Act]:
        found = []
        for name in visit.all("caso"):
            standing = marks.standing_at(term, name)
            same = [(standing, hold) for hold in standing.holds if name_of(standing, hold) == name]
            if not same and any(f"~{hold.kind}~" in name for hold in standing.holds):
                raise StaleError(_CHANGED)
            found += same
        return deciding.accept(found)

    return visit.decide(acts)


def accept_kind(visit: Visit) -> Go:
    def acts(term: Term) -> list[Act]:
        listed = [pair for pair in held(visit, term) if pair[1].kind == visit.get("tipo")]
        if listed and _all_of(listed) != visit.get("visto"):
            raise StaleError(_CHANGED)
        return deciding.accept(listed)

    return visit.decide(acts)


def mark(visit: Visit) -> Go:
    """Answer a hold on one answer with points. A button's `dada` goes before the typed ones."""

    def acts(term: Term) -> list[Act]:
        standing, entry = marks.answer_at(term, visit.get("resposta"))
        made = deciding.mark(standing, entry, visit.get("dada") or visit.get("pontos"), entry.bonus)
        if made and entry.manual is not None:
            raise StaleError(
                "Esta resposta já recebeu outra nota, em outra aba. Recarregue a página."
            )
        return made

    return visit.decide(acts)


def next_pending(visit: Visit) -> Go:
    """Go to the next answer that waits, exercise by exercise, or else back to the inbox."""
    term, order = visit.term, []
    for task in (task for task in _tasks(visit, term) if task in term.begun):
        graded = term.results(task).graded
        for name in (question.exercise for question in task.questions):
            order += [(s, entry) for s in graded if (entry := s.exercise(name))]
    names = [marks.name_of(*answer) for answer in order] if visit.get("depois") else []
    here = names.index(visit.get("depois")) if visit.get("depois") in names else -1
    for standing, entry in order[here + 1 :] + order[: max(here, 0)]:
        if (name := entry.question.exercise) in standing.pending:
            return Go(page_of(standing.person, standing.task.name, name))
    return Go("/revisao")


def _tasks(visit: Visit, term: Term) -> list[Task]:
    """The inbox keeps to the task in its address, or else to those that `review` was given."""
    wanted = visit.all("tarefa") if visit.get("tarefa") else visit.panel.wanted
    wanted = wanted if visit.address.startswith("/revisao") else ()
    return [task for task in term.tasks if task.name in wanted or not wanted]


def _is_reworded(hold: Hold) -> bool:
    return any(note.code is Code.REWORDED for note in hold.notes)


def _all_of(listed: Sequence[Held]) -> str:
    return digest([name_of(*pair) for pair in listed])


def _docket(visit: Visit, task: Task) -> dict[str, Any]:
    """Count what waits by criterion in a task, and what the sample has left."""
    term = visit.term
    found, given = docket(term, task, visit.course), term.ledger.verdicts[task.assignment]
    rows = []
    for criterion in found.criteria.values():
        sources = [given[case.subject].source for case in criterion.decided(term)]
        waiting, settled = len(criterion.waiting(term)), sources.count(Source.SETTLED)
        if waiting or sources:
            rows.append((criterion, waiting, len(sources) - settled, settled))
    results = term.results(task)
    size = (len(results.sample) // SAMPLE + 1) * SAMPLE
    return {
        "results": results,
        "criteria": rows,
        "waiting": sum(row[1] for row in rows),
        "sample_size": size,
        "to_sample": sum(case.subject not in given for case in found.sample(term, size)),
    }
