"""One exercise as people read it. Plain data, so that a notebook can carry it to formgrader."""

from typing import Any

from aurora.catalog import Exercise
from aurora.kinds import describe, module
from autograder.marking.standing import Entry, Standing
from autograder.reports.wording import number, sentences

Card = dict[str, Any]

# For the other kinds, the marks themselves repeat what was chosen.
_SHOWN_WHOLE = ("text", "simulation")
_DECIDED = {
    "teacher": "Conferido por quem dá a aula.",
    "settled": "Decidido a partir da revisão de respostas parecidas.",
}


def card(entry: Entry, standing: Standing, *, teacher: bool = False, key: bool = False) -> Card:
    """Describe an answer and its marks. The key is left out unless it is asked for."""
    exercise, result = entry.exercise, entry.result
    whole = exercise.kind in _SHOWN_WHOLE or exercise.scorer or not result.marks
    faults = standing.faults.get(entry.question.exercise, ())
    weight = sum(mark.weight for mark in result.marks) or 1
    marks = [
        {
            "label": mark.label,
            "met": mark.met,
            "doubt": teacher and mark.review,
            "decided": _DECIDED.get(mark.decided, ""),
            "worth": number(entry.question.points * mark.weight / weight),
            "given": mark.given,
            "hint": mark.hint if not mark.met or (teacher and mark.review) else "",
            "expected": mark.expected if key and not mark.met and not whole else "",
        }
        for mark in (result.marks if result.answered else ())
    ]
    missed = [mark.reread for mark in result.marks if not mark.met]
    unusable = result.answered and not any(mark["given"] for mark in marks)
    unusable = unusable and not is_personal(exercise)
    written = describe(exercise, entry.answer) if whole or unusable else []
    if teacher:
        written = [(label.replace("Sua resposta", "Resposta"), text) for label, text in written]
    return {
        "title": exercise.title,
        "prompt": exercise.prompt,
        "note": " ".join(sentences(faults, standing)) or result.note,
        "answer": written,
        "quoting": exercise.kind == "text",
        "marks": marks,
        "reread": list(dict.fromkeys(filter(None, missed))),
        "key": describe(exercise, entry.question.reference)
        if key and (whole or not result.answered) and not is_personal(exercise)
        else [],
    }


def is_personal(exercise: Exercise) -> bool:
    """Tell whether each student gets their own question, which the reference doesn't answer."""
    return hasattr(module(exercise.kind), "issued_to")


def as_plain_text(described: Card) -> str:
    lines = [described["title"], described["note"]]
    lines += [f"{label}: {text}" for label, text in described["answer"]]
    for mark in described["marks"]:
        sign = "?" if mark["doubt"] else "✓" if mark["met"] else "✗"
        lines.append(
            " | ".join(filter(None, [f"{sign} {mark['label']}", mark["given"], mark["hint"]]))
        )
    return "".join(f"{line}\n" for line in lines if line)
