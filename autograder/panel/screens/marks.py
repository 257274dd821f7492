"""Saving a mark or a comment, so that a stale page can neither lose nor bend one.

The requests have the shape of formgrader's, so one script serves the panel and a stock formgrader.
"""

from typing import Any

from aurora.folding import fold
from autograder.desk import deciding
from autograder.desk.deciding import RefusedError, StaleError
from autograder.facts.decisions import Act
from autograder.marking.standing import Entry, Standing
from autograder.marking.term import Term
from autograder.panel.names import directory, ref
from autograder.panel.replies import Json, NotFoundError
from autograder.panel.visit import GARBLED, Visit

_TYPED = ("manual_score", "extra_credit")


def name_of(standing: Standing, entry: Entry) -> str:
    """Name one answer, and no later one that takes its place."""
    return f"{ref(standing.person)}~{standing.task.name}~{entry.digest}~{entry.question.exercise}"


def standing_at(term: Term, name: str) -> Standing:
    """Find the standing that a name starts with."""
    person, task, *_ = f"{name}~".split("~")
    if not any(one.name == task for one in term.tasks):
        raise NotFoundError("Esta tarefa não existe mais. Recarregue a página.")
    return term.standing(term.task(task), directory(term).find(person))


def answer_at(term: Term, name: str) -> tuple[Standing, Entry]:
    standing = standing_at(term, name)
    for entry in standing.entries:
        if name_of(standing, entry) == name:
            return standing, entry
    raise StaleError("Esta resposta mudou depois que você abriu a página. Recarregue-a.")


def grades(visit: Visit) -> Json:
    standing = standing_at(visit.term, visit.get("submission_id"))
    return [_grade(standing, entry) for entry in standing.entries]


def comments(visit: Visit) -> Json:
    standing = standing_at(visit.term, visit.get("submission_id"))
    named = ((name_of(standing, entry), entry.comment) for entry in standing.entries)
    return [{"id": name, "name": name, "manual_comment": text} for name, text in named]


def grade(visit: Visit, name: str) -> Json:
    return _grade(*answer_at(visit.desk.term(), name))


def save_grade(visit: Visit, name: str) -> Json:
    """`seen`, if it is sent, is the grade that the page was showing."""
    if not isinstance((sent := visit.sent()).get("seen", {}), dict):
        raise RefusedError(GARBLED)

    def acts(term: Term) -> list[Act]:
        now = _grade(*(answer := answer_at(term, name)))
        seen = sent.get("seen") or now
        stale = any(now[field] != seen.get(field) for field in (*_TYPED, "auto_score"))
        if stale and any(now[field] != sent.get(field) for field in _TYPED):
            raise StaleError("Esta nota mudou depois que você abriu a página.")
        return deciding.mark(*answer, *map(sent.get, _TYPED))

    visit.keep(acts)
    return grade(visit, name)


def save_comment(visit: Visit, name: str) -> Json:
    """A comment that the page hadn't seen stays, above the new one."""
    sent = visit.sent()
    text, seen = sent.get("manual_comment") or "", sent.get("seen")
    if not (isinstance(text, str) and isinstance(seen, str | None)):
        raise RefusedError(GARBLED)

    def acts(term: Term) -> list[Act]:
        nonlocal text
        standing, entry = answer_at(term, name)
        if seen is not None and entry.comment != seen.strip() and entry.comment not in text:
            text = f"{entry.comment}\n{text.removeprefix(seen).strip()}"
        return deciding.comment(standing, entry, text)

    visit.keep(acts)
    return {"id": name, "name": name, "manual_comment": text}


def shortcuts(visit: Visit, term: Term, exercise: str) -> dict[int, str]:
    saved = sorted(term.ledger.shortcuts[exercise].items())
    return {number: text for number, text in saved if visit.names.veiled(text) == text}


def save_shortcut(visit: Visit) -> Json:
    """Keep a comment for other students' answers, unless it calls this one by name."""
    sent = visit.sent()
    standing, entry = answer_at(visit.term, str(sent.get("answer")))
    text, exercise = str(sent.get("text")), entry.question.exercise
    words = "".join(char if char.isalnum() else " " for char in fold(text)).split()
    if {*fold(standing.person.name).split()[:1], fold(standing.person.id)} & {*words}:
        raise RefusedError("Este comentário cita quem o recebe. Tire o nome para reutilizá-lo.")
    visit.keep(lambda term: deciding.save_shortcut(term, exercise, text))
    return {"shortcuts": shortcuts(visit, visit.desk.term(), exercise)}


def drop_shortcut(visit: Visit) -> Json:
    sent = visit.sent()
    exercise = answer_at(visit.term, str(sent.get("answer")))[1].question.exercise
    if not isinstance(number := sent.get("number"), int):
        raise RefusedError(GARBLED)
    visit.keep(lambda term: deciding.drop_shortcut(term, exercise, number))
    return {"shortcuts": shortcuts(visit, visit.desk.term(), exercise)}


def _grade(standing: Standing, entry: Entry) -> dict[str, Any]:
    name = name_of(standing, entry)
    return {
        "id": name,
        "name": name,
        "auto_score": entry.automatic,
        "manual_score": entry.manual,
        "extra_credit": entry.bonus,
        "needs_manual_grade": entry.question.exercise in standing.pending,
    }
