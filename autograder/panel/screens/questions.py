"""Rewording a question, adding a written one, and trying answers on it."""

from collections.abc import Mapping
from itertools import zip_longest

from autograder.course import Course
from autograder.desk.deciding import RefusedError, StaleError
from autograder.editions import questions
from autograder.editions.questions import Criterion, Listed, Parts
from autograder.facts.attempts import digest
from autograder.panel.replies import Go, NotFoundError, Page, link
from autograder.panel.screens.history import edit
from autograder.panel.screens.rules import assignment_titles, step_titles
from autograder.panel.visit import Visit
from autograder.scoring.text import untaught


def show(visit: Visit) -> Page:
    return Page("questions.html", listed=questions.list_questions(visit.course), **_places(visit))


def blank(visit: Visit) -> Page:
    parts = Parts("", "", 10, criteria=[Criterion(""), Criterion("")])
    return Page("question.html", question=None, parts=parts, labels={}, **_places(visit))


def add(visit: Visit) -> Go:
    assignment, _, step = visit.get("lugar").rpartition("/")
    parts, made = _parts(visit, Parts("", "", 0), written=True), []

    def apply() -> list[str]:
        course = Course(visit.course.root)
        if any(one.parts.title == parts.title for one in questions.list_questions(course)):
            raise RefusedError(f"Já há uma pergunta chamada “{parts.title}”. Dê outro título.")
        place = assignment or None, int(step) if step.isdecimal() else None
        name, warnings = questions.add_written(course, parts, *place)
        made.append(name)
        return warnings

    done = edit(visit, f"Nova pergunta: “{parts.title}”.", apply)
    return Go(f"/perguntas/editar/{made[0]}?{done.address.partition('?')[2]}")


def one(visit: Visit, name: str) -> Page | Go:
    if visit.get("editado") and name not in _listed(visit.course):  # adding it was just undone
        return Go(link("/perguntas", editado=visit.get("editado")))
    course, question = visit.course, _find(visit.course, name)
    asked = next(q for q in course.assignment(question.assignment).questions if q.exercise == name)
    marks = (
        questions.try_answer(course, name, asked.reference).marks if question.parts.hints else ()
    )
    written = question.kind == "text"
    return Page(
        "question.html",
        question=question,
        parts=question.parts,
        seen=digest(question.parts),
        labels={mark.id: mark.label for mark in marks} | {**question.parts.items},
        learning=written
        and untaught(name, question.parts.model_answer, course.catalog, course.model),
        **_places(visit),
    )


def save(visit: Visit, name: str) -> Go:
    def apply() -> list[str]:
        question = _find(course := Course(visit.course.root), name)
        parts = _parts(visit, question.parts, written=question.kind == "text")
        if visit.get("visto") != digest(question.parts):
            raise StaleError(
                "Esta pergunta mudou depois que você abriu a página. Copie o que escreveu e "
                "recarregue-a."
            )
        return questions.reword(course, name, parts)

    return edit(visit, f"Pergunta alterada: “{visit.get('titulo')}”.", apply)


def attempt(visit: Visit, name: str) -> Page:
    points = _find(visit.course, name).parts.points
    if not (answer := _text(visit, "resposta")):
        raise RefusedError("Escreva uma resposta para testar.")
    result = questions.try_answer(visit.course, name, answer)
    return Page("tried.html", result=result, points=points)


def _listed(course: Course) -> dict[str, Listed]:
    return {question.id: question for question in questions.list_questions(course)}


def _find(course: Course, name: str) -> Listed:
    if not (question := _listed(course).get(name)):
        raise NotFoundError("Esta pergunta não existe mais.")
    return question


def _places(visit: Visit) -> dict[str, object]:
    titles = assignment_titles(visit.course)
    return {"titles": titles, "steps": {name: step_titles(visit.course, name) for name in titles}}


def _text(visit: Visit, name: str, default: str = "") -> str:
    return visit.get(name, default).replace("\r\n", "\n")


def _parts(visit: Visit, before: Parts, *, written: bool) -> Parts:
    """Read the form. A criterion left blank is taken out."""

    def kept(name: str, was: str) -> str:
        return was if (now := _text(visit, name, was.strip())) == was.strip() else now

    def each(prefix: str, texts: Mapping[str, str]) -> dict[str, str]:
        return {id: kept(f"{prefix}.{id}", text) for id, text in texts.items()}

    columns = (visit.all(name) for name in ("criterio", "criterio_dica", "criterio_id"))
    rows = (map(str.strip, row) for row in zip_longest(*columns, fillvalue=""))
    criteria = [criterion for row in rows if (criterion := Criterion(*row)).label]
    return Parts(
        kept("titulo", before.title),
        kept("enunciado", before.prompt),
        visit.number("pontos", "Pontos", 0, 1000),
        each("item", before.items),
        each("dica", before.hints),
        criteria if written else (),
        kept("modelo", before.model_answer),
    )
