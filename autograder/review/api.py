"""The requests by which the teacher's pages read and save."""

import json
from typing import Any

from tornado import web

from autograder.nbgrader_adapter import formgrader
from autograder.review import marks, sheets
from autograder.review.desk import Decision
from autograder.review.docket import SAMPLE, Criterion
from autograder.review.handlers import Handler


class _Api(Handler):
    def sent(self) -> dict[str, Any]:
        try:
            body = json.loads(self.request.body)
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise web.HTTPError(400)
        return body

    def criterion(self) -> Criterion:
        criteria = self.desk.docket(self.assignment()).criteria
        if (key := self.get_argument("criterio")) not in criteria:
            raise web.HTTPError(404)
        return criteria[key]

    def save_comment(self, ids: object, text: object, seen: object) -> str:
        if not (isinstance(text, str) and isinstance(seen, str | None) and isinstance(ids, list)):
            raise web.HTTPError(400)
        with self.desk.transaction() as connection:
            return marks.save_comment(connection, [str(id) for id in ids], text, seen)


class Verdicts(_Api):
    @web.authenticated
    def get(self) -> None:
        name = self.assignment()
        docket, verdicts = self.desk.docket(name), self.desk.verdicts(name)
        if (size := self.get_argument("amostra", None)) is not None:
            sheet = sheets.sample_sheet(docket, verdicts, int(size) if size.isdecimal() else SAMPLE)
        else:
            wanted = sheets.subject_of(self.get_argument("resposta", ""))
            sheet = sheets.queue_sheet(docket, verdicts, wanted)
        self.write(sheet | {"remarks": self.desk.remarks(name)})

    @web.authenticated
    def post(self) -> None:
        sampled = self.get_argument("amostra", None) is not None
        try:
            decisions = [
                Decision(sheets.subject_of(sent["id"]), sent["met"], sent["seen"], sampled)
                for sent in self.sent()["decisions"]
            ]
        except (KeyError, TypeError, AttributeError):
            raise web.HTTPError(400) from None
        if not all(isinstance(v, bool | None) for d in decisions for v in (d.met, d.seen)):
            raise web.HTTPError(400)
        refused = self.desk.decide(self.assignment(), decisions)
        self.write({"refused": [*map(sheets.name_of, refused)], "warning": self.desk.warning})


class Settlement(_Api):
    @web.authenticated
    def get(self) -> None:
        self.write(sheets.advice(self.criterion(), self.desk.verdicts(self.assignment())))

    @web.authenticated
    def post(self) -> None:
        self.write({"count": self.desk.settle(self.assignment(), self.criterion().key)})

    @web.authenticated
    def delete(self) -> None:
        self.write({"count": self.desk.unsettle(self.assignment(), self.criterion().key)})


class Comments(_Api):
    @web.authenticated
    def post(self) -> None:
        sent = self.sent()
        self.write({"text": self.save_comment(sent.get("ids"), sent.get("text"), sent.get("seen"))})


class Grade(_Api, formgrader.GradeHandler):
    """formgrader's route, which now refuses a stale or impossible mark."""

    @web.authenticated
    def put(self, id: str) -> None:
        if not isinstance((sent := self.sent()).get("seen", {}), dict):
            raise web.HTTPError(400)
        if not (place := self.desk.locate(grade=id)):
            raise web.HTTPError(404)
        entries = []
        if place.assignment in self.desk.graded():
            standings = self.desk.results(place.assignment, place.student).graded
            entries = [e for standing in standings for e in standing.entries if e.grade_id == id]
        if not entries:  # of an assignment that nbgrader graded by itself
            super().put(id)
            return
        with self.desk.transaction() as connection:
            marks.save_mark(connection, entries[0], sent)
        self.get(id)


class Comment(_Api, formgrader.CommentHandler):
    """formgrader's route, which now keeps a comment that the page hadn't seen."""

    @web.authenticated
    def put(self, id: str) -> None:
        sent = self.sent()
        self.save_comment([id], sent.get("manual_comment") or "", sent.get("seen"))
        self.get(id)


ROUTES: list[Any] = [
    ("/revisao/api/decisoes", Verdicts),
    ("/revisao/api/restante", Settlement),
    ("/revisao/api/comentarios", Comments),
    ("/formgrader/api/grade/([^/]+)", Grade),
    ("/formgrader/api/comment/([^/]+)", Comment),
]
