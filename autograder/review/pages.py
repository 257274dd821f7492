"""The teacher's pages. Those under /formgrader take the place of formgrader's English ones."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.auth.login import LoginFormHandler
from tornado import web

from aurora import look
from autograder.grading.gradebook import ClassResults, Entry, Standing
from autograder.grading.gradebook.verdicts import Source
from autograder.grading.reports.cards import card
from autograder.grading.reports.pages import TEMPLATES
from autograder.review.docket import SAMPLE, Docket, needs_a_mark, subjects
from autograder.review.handlers import Handler
from autograder.review.sheets import name_of

STATIC = Path(__file__).parent / "static"


def marking_address(entry: Entry) -> str:
    return f"/formgrader/submissions/{entry.page}/#exercicio-{quote(entry.question.exercise)}"


def _by_exercise(results: ClassResults) -> list[tuple[Standing, Entry]]:
    """List a class's answers exercise by exercise, so that one rubric is in mind at a time."""
    order = {question.exercise: n for n, question in enumerate(results.assignment.questions)}
    answers = [(standing, entry) for standing in results.graded for entry in standing.entries]
    return sorted(answers, key=lambda answer: order[answer[1].question.exercise])


def _overview(results: ClassResults, docket: Docket) -> dict[str, Any]:
    verdicts = results.verdicts
    rows = []
    for criterion in docket.criteria.values():
        sources = [verdicts.given[case.subject].source for case in criterion.decided(verdicts)]
        waiting, settled = len(criterion.waiting(verdicts)), sources.count(Source.SETTLED)
        if waiting or sources:
            rows.append((criterion, waiting, len(sources) - settled, settled))
    checked = len(verdicts.sample)
    size = (checked // SAMPLE + 1) * SAMPLE
    pending = [answer for answer in _by_exercise(results) if answer[1].pending]
    return {
        "results": results,
        "criteria": rows,
        "waiting": sum(row[1] for row in rows),
        "pending": pending,
        "whole": [answer for answer in pending if needs_a_mark(answer[1])],
        "sample_size": size,
        "to_sample": sum(c.subject not in verdicts.given for c in docket.sample(verdicts, size)),
    }


class Overview(Handler):
    @web.authenticated
    def get(self) -> None:
        self.desk.reread_course()
        classes = {name: self.desk.results(name) for name in self.desk.names}
        parts = [_overview(r, self.desk.docket(name, r)) for name, r in classes.items()]
        self.show("review-overview.html", parts=parts, marking_address=marking_address)


class Criteria(Handler):
    @web.authenticated
    def get(self) -> None:
        sample = self.get_argument("amostra", None) is not None
        name, titles = self.assignment(), self.desk.settings.course.catalog.about.assignments
        self.show("review-criteria.html", assignment_title=titles.get(name, name), sample=sample)


class NextPending(Handler):
    @web.authenticated
    def get(self) -> None:
        """Go to the pending answer after the one that the teacher is on, or back to the queue."""
        order = [e for name in self.desk.names for _, e in _by_exercise(self.desk.results(name))]
        place = self.get_argument("depois", ""), self.get_argument("exercicio", "")
        here = next((n for n, e in enumerate(order) if (e.page, e.question.exercise) == place), -1)
        others = order[here + 1 :] + order[: max(here, 0)]
        self.redirect(next((marking_address(e) for e in others if e.pending), "/revisao"))


class Submissions(Handler):
    """Everyone's submissions: to one assignment or to all, or else one student's."""

    @web.authenticated
    def get(self, assignment: str | None = None, student: str | None = None) -> None:
        names = [self.assignment(assignment)] if assignment else self.desk.graded()
        classes = [self.desk.results(name, student) for name in names]
        if student and not any(results.graded for results in classes):
            raise web.HTTPError(404)
        self.show("review-submissions.html", classes=classes)


class _OfOnePage(Handler):
    def place(self, page: str) -> tuple[str, str]:
        if not (found := self.desk.locate(page=page)):
            raise web.HTTPError(404)
        return self.assignment(found.assignment), found.student


class Marking(_OfOnePage):
    @web.authenticated
    def get(self, page: str) -> None:
        results = self.desk.results(*self.place(page))
        if not results.graded:
            raise web.HTTPError(404)
        standing = results.graded[0]
        cards = [
            (entry, card(entry, teacher=True), [(name_of(s), m.label) for s, m in subjects(entry)])
            for entry in standing.entries
        ]
        remarks = self.desk.remarks(results.assignment.name)
        self.show(
            "review-marking.html",
            results=results,
            standing=standing,
            cards=cards,
            page=page,
            remarks=remarks,
        )


class Neighbour(_OfOnePage):
    @web.authenticated
    def get(self, page: str, direction: str, incorrect: str | None) -> None:
        """Go to the same notebook of the next or the previous student, in the list's order."""
        name, key = self.place(page)
        standings = self.desk.results(name).graded[:: 1 if direction == "next" else -1]
        here = next((n for n, s in enumerate(standings) if s.key == key), len(standings))
        notebook = {e.question.notebook for s in standings for e in s.entries if e.page == page}
        ahead = (
            f"/formgrader/submissions/{entry.page}/"
            for standing in standings[here + 1 :]
            for entry in standing.entries
            if entry.question.notebook in notebook
            and (not incorrect or entry.automatic < entry.question.points)
        )
        self.redirect(next(ahead, f"/formgrader/gradebook/{quote(name)}"))


class Style(Handler):
    @allow_unauthenticated
    def get(self) -> None:
        sheets = (TEMPLATES / "page.css", STATIC / "review.css")
        self.set_header("Content-Type", "text/css; charset=utf-8")
        self.write("\n".join([look.css(), *(path.read_text(encoding="utf-8") for path in sheets)]))


class Login(Handler, LoginFormHandler):
    def _render(self, message: object = None) -> None:
        self.write_error(403)


class Missing(Handler):
    @web.authenticated
    def get(self) -> None:
        raise web.HTTPError(404)


_NAME = "[^/]+"
ROUTES: list[Any] = [
    ("/revisao/?", Overview),
    ("/revisao/criterios", Criteria),
    ("/revisao/proxima", NextPending),
    (r"/revisao/estilo\.css", Style),
    ("/revisao/static/(.*)", web.StaticFileHandler, {"path": str(STATIC)}),
    ("/login", Login),
    ("/formgrader/?", web.RedirectHandler, {"url": "/formgrader/gradebook", "permanent": False}),
    ("/formgrader/(?:gradebook|manage_assignments|manage_students)/?", Submissions),
    (f"/formgrader/(?:gradebook|manage_submissions)/({_NAME})(?:/{_NAME})?/?", Submissions),
    (
        f"/formgrader/manage_students/(?P<student>{_NAME})(?:/(?P<assignment>{_NAME}))?/?",
        Submissions,
    ),
    (f"/formgrader/submissions/({_NAME})/?", Marking),
    (f"/formgrader/submissions/({_NAME})/(next|prev)(_incorrect)?/?", Neighbour),
]
# Last of all. What is left out here is Jupyter's own.
FALLBACK: list[Any] = [(r"/(?!$|logout|static/|api/?$|api/security/).*", Missing)]
