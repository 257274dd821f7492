"""formgrader's addresses, which lead to the panel's pages, and its API, with our checks."""

import asyncio
from typing import Any
from urllib.parse import quote

from sqlalchemy import Table
from traitlets.config import Config

from autograder.desk.desk import Desk
from autograder.desk.publishing import copy_to_nbgrader
from autograder.gradebook import database
from autograder.marking.standing import Entry, Standing
from autograder.nbgrader_adapter import formgrader, rows, tables
from autograder.nbgrader_adapter.formgrader import Place
from autograder.panel.handlers import Guarded
from autograder.panel.names import page_of
from autograder.panel.replies import Go, NotFoundError, Page, link
from autograder.panel.screens import marks, student
from autograder.panel.visit import Visit
from autograder.reports.stock import configure

_GONE = "Esta entrega não existe, ou saiu do livro de notas."


def submissions(visit: Visit, name: str | None = None) -> Go:
    if name and not any(name in (task.name, task.assignment) for task in visit.term.tasks):
        raise NotFoundError
    return Go("/turma")


def of_student(visit: Visit, key: str, name: str | None) -> Go:
    task = next((t.name for t in visit.term.tasks if name in (t.name, t.assignment)), "")
    person = next((person for person in visit.term.people if person.key == key), None)
    if not person or (name and not task):
        raise NotFoundError
    return Go(page_of(person, task))


def submission(visit: Visit, id: str) -> Page:
    return student.page(visit, _submitted(visit, id)[0])


def neighbour(visit: Visit, id: str, direction: str, incorrect: str | None) -> Go:
    """Go to the same notebook of the next or the previous student, in the list's order."""
    here, place = _submitted(visit, id)
    standings = visit.term.results(here.task).graded[:: 1 if direction == "next" else -1]
    with visit.desk.alone(), database.opened(visit.desk.settings) as store:
        pages = rows.notebooks(store.connection, place.task)
    keys = [standing.key for standing in standings]
    for standing in standings[keys.index(here.key) + 1 :]:
        own = (e for e in standing.entries if e.question.notebook == place.notebook)
        wanted = not incorrect or any(e.automatic < e.question.points for e in own)
        if wanted and (row := pages.get((standing.key, place.notebook))):
            return Go(f"/formgrader/submissions/{row.id}/")
    return Go(link(f"/formgrader/gradebook/{quote(place.task)}"))


def _submitted(visit: Visit, id: str) -> tuple[Standing, Place]:
    if not (found := _locate(visit, tables.submitted_notebook, id)):
        raise NotFoundError(_GONE)
    return found


def _locate(visit: Visit, table: Table, id: str) -> tuple[Standing, Place] | None:
    """Find whose a row is. One of an assignment that nbgrader graded by itself is nobody's."""
    if not database.exists(visit.desk.settings):
        return None
    with visit.desk.alone(), database.opened(visit.desk.settings) as store:
        place = formgrader.locate(store.connection, table, id)
    term = visit.term
    task = next((task for task in term.tasks if place and task.name == place.task), None)
    person = next((p for p in term.people if place and p.key == place.student), None)
    return (term.standing(task, person), place) if place and task and person else None


class _Api(Guarded):
    """nbgrader's tables are a copy, so they are brought up to date before formgrader reads them."""

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        desk = await asyncio.to_thread(self.copied)
        if self.settings.get("aurora_formgrader") is not desk.settings:
            configure(safe := Config())  # whatever the course's file says, no student's code runs
            formgrader.prepare(self.settings["serverapp"], desk.settings, safe)
            self.settings["aurora_formgrader"] = desk.settings

    def copied(self) -> Desk:
        desk = self.visit.desk
        if database.exists(desk.settings) and self.settings.get("aurora_copied") is not desk.term():
            copy_to_nbgrader(desk)
            self.settings["aurora_copied"] = desk.term()
        return desk

    def on_finish(self) -> None:
        formgrader.forget(self.settings["serverapp"])
        if self.request.method != "GET" and self.get_status() == 200:
            self.panel.changed(self.visit.desk)


class _Checked(_Api):
    """A mark or a comment on our work is a decision, with the same checks as the panel's own."""

    async def put(self, id: str) -> None:
        ours = await asyncio.to_thread(self._save, id)
        stock: Any = super()
        stock.get(id) if ours else stock.put(id)

    def _save(self, id: str) -> bool:
        marking = "/api/grade/" in self.request.path
        if not (found := _locate(self.visit, tables.grade if marking else tables.comment, id)):
            return False
        standing, place = found

        def is_there(entry: Entry) -> bool:
            cell = entry.question.cell if marking else entry.question.answer_cell
            return (entry.question.notebook, cell) == (place.notebook, place.cell)

        if not (standing.attempts and (entry := next(filter(is_there, standing.entries), None))):
            return False
        save = marks.save_grade if marking else marks.save_comment
        save(self.visit, marks.name_of(standing, entry))
        self.copied()
        return True


def api_routes() -> list[Any]:
    checked = ("GradeHandler", "CommentHandler")
    return [
        (path, type(stock.__name__, (_Checked if stock.__name__ in checked else _Api, stock), {}))
        for path, stock in formgrader.API
    ]
