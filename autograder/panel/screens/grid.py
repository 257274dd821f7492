"""The class: people by tasks, and what it gets wrong."""

from aurora.folding import fold
from autograder.panel.replies import Go, Page
from autograder.panel.visit import Visit
from autograder.people import editing
from autograder.reports import statistics
from autograder.reports.families import families

PAGE = 50


def show(visit: Visit) -> Page:
    """Only the rows on this page are marked, so its cost doesn't follow the size of the class."""
    term, directory = visit.term, visit.names.directory
    people = directory.classes.get(visit.get("turma"), directory.people)
    if words := fold(visit.get("busca")).split():
        people = [p for p in people if all(word in directory.texts[p.id] for word in words)]
    tasks = [task for task in term.tasks if task in term.counted or task in term.begun]
    if visit.get("retidas"):
        waiting = {standing.person.id for task in tasks for standing in term.held(task)}
        people = [person for person in people if person.id in waiting]
    page = visit.paged(people, PAGE)
    rows = [
        (
            person,
            [term.standing(task, person) for task in tasks],
            term.final(person) if person.id in directory.students else None,
        )
        for person in page.rows
    ]
    removed = sorted({*term.survey.corrections.removed.values()})
    return Page("grid.html", term=term, tasks=tasks, page=page, rows=rows, removed=removed)


def analysis(visit: Visit) -> Page:
    term = visit.term
    if not term.begun:
        return Page("analysis.html", term=term, results=None)
    results = term.results(visit.task(term.begun[0]))
    if visit.get("turma") in visit.names.directory.classes:
        results = results.of_class(visit.get("turma"))
    mistakes, swaps = statistics.misconceptions(results)
    return Page(
        "analysis.html",
        term=term,
        results=results,
        summary=statistics.summary(results),
        bands=statistics.distribution(results),
        exercises=statistics.difficulty(results),
        mistakes=mistakes,
        swaps=swaps,
        families=families(results),
    )


def bring_back(visit: Visit) -> Go:
    return visit.decide(lambda term: editing.restore(term.survey.corrections, visit.get("quem")))
