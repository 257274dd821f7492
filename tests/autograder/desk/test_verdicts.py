"""Verdicts by criterion, typed marks and comments: how they reach the grades."""

import json

import pytest

from autograder.desk import deciding, verdicts
from autograder.desk.deciding import RefusedError, StaleError
from autograder.desk.desk import Desk
from autograder.desk.docket import docket
from autograder.desk.verdicts import Answer
from autograder.facts.decisions import Source, Subject, text_digest
from autograder.training.reviews import reviews_path
from tests.autograder import classroom as room
from tests.autograder import rain, school

TEXT, OTHER = rain.TEXTS[:2]
FIRST = "chuva/evaporacao"


@pytest.fixture
def course(tmp_path):
    return rain.new_course(tmp_path)


def desk_of(course, texts):
    rain.grade(course, texts)
    return Desk(course.root)


def docket_of(desk, task=rain.NAME):
    return docket(desk.term(), desk.term().task(task), desk.course)


def decide(desk, text, criterion, met, seen=None):
    found = docket_of(desk).cases[Subject("chuva", criterion, text_digest(text))]
    return desk.decide(lambda term: verdicts.give(term, *found, Answer(met, seen)))


def graded(desk):
    return desk.term().results(desk.term().task(rain.NAME)).graded


def standing(desk):
    return [(one.score, bool(one.pending)) for one in graded(desk)]


def labels(course):
    lines = reviews_path(course, "chuva").read_text(encoding="utf-8").splitlines()
    return {row["text"]: row["labels"] for row in map(json.loads, lines)}


def on_first(desk, act, *arguments):
    first = graded(desk)[0]
    return desk.decide(lambda _: act(first, first.entries[0], *arguments))


def test_a_verdict_holds_for_all_who_wrote_the_text_and_undo_brings_back_the_one_before(course):
    desk = desk_of(course, [TEXT, OTHER, TEXT.replace(" ", "  ")])
    decide(desk, TEXT, "evaporacao", True)
    assert standing(desk) == [(5, True), (0, True), (5, True)]
    decide(desk, TEXT, "condensacao", False)
    assert standing(desk) == [(5, False), (0, True), (5, False)]
    changed = decide(desk, TEXT, "evaporacao", False, seen=True)
    undone = Desk(course.root).undo(changed.serial)
    assert standing(desk) == [(5, False), (0, True), (5, False)]
    assert list(labels(course).values()) == [{"evaporacao": True, "condensacao": False}]
    desk.undo(undone.serial)
    assert standing(desk) == [(0, False), (0, True), (0, False)]


def test_a_verdict_survives_a_regrade_shows_in_the_feedback_and_stays_with_its_text(course):
    desk = desk_of(course, [TEXT, OTHER])
    for text in (TEXT, OTHER):
        decide(desk, text, "evaporacao", True)
        decide(desk, text, "condensacao", False)
    rain.grade(course, [TEXT, rain.TEXTS[2], OTHER])
    assert standing(desk) == [(5, False), (0, True), (5, False)]
    feedback = room.feedback(course, graded(desk)[0].key, rain.NAME)
    assert "O que acontece com o vapor lá no alto?" in feedback
    assert "O que o sol faz" not in feedback
    assert feedback.count("Conferido por quem dá a aula.") == 2


def test_a_stale_page_cannot_change_or_take_back_a_verdict(course):
    desk = desk_of(course, [TEXT])
    assert decide(desk, TEXT, "evaporacao", True)
    assert decide(desk, TEXT, "evaporacao", True) is None
    for met, seen in ((False, None), (None, False)):
        with pytest.raises(StaleError):
            decide(desk, TEXT, "evaporacao", met, seen)
    assert standing(desk) == [(5, True)]


def test_a_typed_mark_outweighs_verdicts_until_it_is_cleared(course):
    desk = desk_of(course, [TEXT])
    on_first(desk, deciding.mark, "7,5")
    assert not docket_of(desk).criteria[FIRST].waiting(desk.term())
    decide(desk, TEXT, "evaporacao", True)
    assert standing(desk) == [(7.5, False)]
    on_first(desk, deciding.mark, None)
    assert standing(desk) == [(5, True)]
    for mark in (135, -1, "7,5,1", "1_0", "", True, float("nan"), [3], 10**400):
        with pytest.raises(RefusedError):
            on_first(desk, deciding.mark, mark)
    assert standing(desk) == [(5, True)]


def test_a_comment_reaches_one_student_and_typing_on_is_one_decision(course):
    desk = desk_of(course, [TEXT, TEXT])
    before = len(desk.term().facts.decisions)
    for text in ("Bom", "Bom começo."):
        on_first(desk, deciding.comment, text)
    again = Desk(course.root)
    assert [one.entries[0].comment for one in graded(again)] == ["Bom começo.", ""]
    assert (len(again.term().facts.decisions) - before, again.term().ledger.shortcuts) == (1, {})


def test_saved_comments_keep_their_numbers(course):
    desk = desk_of(course, [TEXT])
    for text in ("Um.", "Dois.", "Um.", "Três."):
        desk.decide(lambda term, text=text: deciding.save_shortcut(term, "chuva", text))
    desk.decide(lambda term: deciding.drop_shortcut(term, "chuva", 2))
    assert desk.term().ledger.shortcuts["chuva"] == {1: "Um.", 3: "Três."}


def test_the_labelled_answers_hold_no_name(course):
    signed = f"{TEXT} Assinado: Fulana Número100, matrícula 100."
    decide(desk_of(course, [signed]), signed, "evaporacao", True)
    (text,) = labels(course)
    assert text.startswith(TEXT)
    assert not any(word in text for word in ("Fulana", "100"))


def test_the_rest_is_settled_only_once_it_is_safe_and_never_against_the_teacher(course):
    desk = desk_of(course, rain.TEXTS)
    criterion, own = docket_of(desk).criteria[FIRST], {}

    def count(acts):
        return len(made.acts) if (made := desk.decide(lambda term: acts(term, criterion))) else 0

    assert count(verdicts.settle) == 0
    while not criterion.settlement(desk.term())[0]:
        text = criterion.queue(desk.term())[0].text
        own[text] = rain.ANSWERS[text]["evaporacao"]
        decide(desk, text, "evaporacao", own[text])
    assert len(own) < len(rain.TEXTS) / 2
    assert count(verdicts.settle) == len(rain.TEXTS) - len(own)
    assert [s.score for s in graded(desk)] == [
        5 * rain.ANSWERS[t]["evaporacao"] for t in rain.TEXTS
    ]

    odd = next(t for t in rain.TEXTS if t not in own and not rain.ANSWERS[t]["evaporacao"])
    own[odd] = True
    decide(desk, odd, "evaporacao", True)
    assert count(verdicts.settle) == 0
    assert {text: found["evaporacao"] for text, found in labels(course).items()} == own
    assert count(verdicts.unsettle) == len(rain.TEXTS) - len(own)
    assert [s.score for s in graded(desk)] == [5 * own.get(text, 0) for text in rain.TEXTS]


def test_the_report_shows_the_agreement_on_a_sample_that_stays_the_same(tmp_path):
    course = room.new_course(tmp_path)
    room.grade(
        course, files := {n: f for p in school.PEOPLE[:3] for n, f in school.lessons(p).items()}
    )
    found = docket_of(desk := Desk(course.root), "agentes")
    drawn = found.sample(desk.term(), 10)
    assert not any(case.mark.review for case in drawn)
    for n, case in enumerate(drawn):
        said = Answer(case.mark.met != (n == 0), sampled=True)
        desk.decide(
            lambda term, c=case, said=said: verdicts.give(term, *found.cases[c.subject], said)
        )
    assert {case.subject for case in found.sample(desk.term(), 10)} == {
        case.subject for case in drawn
    }
    assert {v.source for v in desk.term().ledger.verdicts["agentes"].values()} == {Source.SAMPLE}
    room.grade(course, files)
    report = (course.root / "reports/agentes/relatorio.html").read_text(encoding="utf-8")
    assert "concordou com 9 (90%)" in report
