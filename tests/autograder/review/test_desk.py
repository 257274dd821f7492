"""Verdicts by criterion: how they reach the grades, and what can't change them."""

import json
import sqlite3
from contextlib import closing

import pytest

from aurora.errors import AuroraError
from autograder.grading.gradebook import Settings
from autograder.grading.gradebook.verdicts import Source, Subject, digest
from autograder.review import marks
from autograder.review.desk import Decision, Desk
from autograder.review.docket import needs_a_mark
from autograder.training.reviews import reviews_path
from tests.autograder import classroom as room
from tests.autograder.review import rain

TEXT, OTHER = rain.TEXTS[:2]
FIRST = "chuva/evaporacao"


@pytest.fixture
def course(tmp_path):
    return rain.new_course(tmp_path)


def desk_of(course, texts):
    rain.grade(course, texts)
    return Desk(Settings.load(course), [rain.NAME])


def decide(desk, text, criterion, met, seen=None):
    subject = Subject("chuva", criterion, digest(text))
    return desk.decide(rain.NAME, [Decision(subject, met, seen)])


def entries(desk):
    return [standing.entries[0] for standing in desk.results(rain.NAME).graded]


def standing(desk):
    return [(entry.score, entry.pending) for entry in entries(desk)]


def labels(course):
    lines = reviews_path(course, "chuva").read_text(encoding="utf-8").splitlines()
    return {row["text"]: row["labels"] for row in map(json.loads, lines)}


def type_mark(desk, entry, **sent):
    with desk.transaction() as connection:
        marks.save_mark(connection, entry, sent)


def test_a_verdict_holds_for_all_who_wrote_the_text_and_undo_takes_it_back(course):
    desk = desk_of(course, [TEXT, OTHER, TEXT.replace(" ", "  ")])
    decide(desk, TEXT, "evaporacao", True)
    assert standing(desk) == [(5, True), (0, True), (5, True)]
    decide(desk, TEXT, "condensacao", False)
    assert standing(desk) == [(5, False), (0, True), (5, False)]
    decide(desk, TEXT, "evaporacao", None, seen=True)
    assert standing(desk) == [(0, True), (0, True), (0, True)]
    assert list(labels(course).values()) == [{"condensacao": False}]


def test_a_verdict_survives_a_regrade_shows_in_the_feedback_and_stays_with_its_text(course):
    desk = desk_of(course, [TEXT, OTHER])
    for text in (TEXT, OTHER):
        decide(desk, text, "evaporacao", True)
        decide(desk, text, "condensacao", False)
    rain.grade(course, [TEXT, rain.TEXTS[2], OTHER])
    assert standing(desk) == [(5, False), (0, True), (5, False)]
    feedback = room.feedback(course, desk.results(rain.NAME).graded[0].key, rain.NAME)
    assert "O que acontece com o vapor lá no alto?" in feedback
    assert "O que o sol faz" not in feedback
    decide(desk, OTHER, "condensacao", True, seen=False)
    assert standing(desk) == [(5, False), (0, True), (10, False)]


def test_a_stale_page_cannot_change_or_undo_a_verdict(course):
    desk = desk_of(course, [TEXT])
    assert decide(desk, TEXT, "evaporacao", True) == []
    assert decide(desk, TEXT, "evaporacao", True) == []
    assert decide(desk, TEXT, "evaporacao", False)
    assert decide(desk, TEXT, "evaporacao", None, seen=False)
    assert decide(desk, "Um texto que ninguém entregou.", "evaporacao", True)
    assert standing(desk) == [(5, True)]


def test_a_typed_mark_outweighs_verdicts_until_it_is_cleared(course):
    desk = desk_of(course, [TEXT])
    type_mark(desk, entries(desk)[0], manual_score=7.5)
    assert not desk.docket(rain.NAME).criteria[FIRST].waiting(desk.verdicts(rain.NAME))
    decide(desk, TEXT, "evaporacao", True)
    assert standing(desk) == [(7.5, False)]
    type_mark(desk, entries(desk)[0], manual_score=None)
    assert standing(desk) == [(5, True)]


def test_an_answer_that_changed_after_its_mark_is_marked_whole_again(course):
    desk = desk_of(course, [TEXT])
    type_mark(desk, entries(desk)[0], manual_score=7.5)
    rain.grade(course, [OTHER])
    assert [needs_a_mark(entry) for entry in entries(desk)] == [True]


@pytest.mark.parametrize("mark", [135, -1, "7,5", True, float("nan"), [3]])
def test_an_impossible_mark_is_refused(course, mark):
    desk = desk_of(course, [TEXT])
    with pytest.raises(marks.RefusedError):
        type_mark(desk, entries(desk)[0], manual_score=mark)
    assert standing(desk) == [(0, True)]


def test_a_stale_page_overwrites_neither_a_mark_nor_a_comment(course):
    desk = desk_of(course, [TEXT])
    (entry,) = entries(desk)
    seen = {"auto_score": 0, "manual_score": None, "extra_credit": None}
    type_mark(desk, entry, manual_score=7.5, seen=seen)
    with pytest.raises(marks.StaleError):
        type_mark(desk, entry, manual_score=0, seen=seen)
    with desk.transaction() as connection:
        for text in ("Bom", "Bom começo.", "Falta o vapor."):
            marks.save_comment(connection, [entry.comment_id], text, seen="")
    assert [(e.score, e.comment) for e in entries(desk)] == [(7.5, "Bom começo.\nFalta o vapor.")]
    assert desk.remarks(rain.NAME) == {"chuva": ["Bom começo.", "Falta o vapor."]}


def test_the_labelled_answers_hold_no_name(course):
    signed = f"{TEXT} Assinado: Fulana Número100, matrícula 100."
    decide(desk_of(course, [signed]), signed, "evaporacao", True)
    (text,) = labels(course)
    assert text.startswith(TEXT)
    assert not any(word in text for word in ("Fulana", "100"))


def test_the_rest_is_settled_only_once_it_is_safe_and_never_against_the_teacher(course):
    desk = desk_of(course, rain.TEXTS)
    assert desk.settle(rain.NAME, FIRST) == 0
    criterion, own = desk.docket(rain.NAME).criteria[FIRST], {}
    while not criterion.settlement(verdicts := desk.verdicts(rain.NAME))[0]:
        text = criterion.queue(verdicts)[0].text
        own[text] = rain.ANSWERS[text]["evaporacao"]
        decide(desk, text, "evaporacao", own[text])
    assert len(own) < len(rain.TEXTS) / 2
    assert desk.settle(rain.NAME, FIRST) == len(rain.TEXTS) - len(own)
    assert [e.score for e in entries(desk)] == [
        5 * rain.ANSWERS[t]["evaporacao"] for t in rain.TEXTS
    ]

    odd = next(t for t in rain.TEXTS if t not in own and not rain.ANSWERS[t]["evaporacao"])
    own[odd] = True
    assert decide(desk, odd, "evaporacao", True) == []
    assert desk.settle(rain.NAME, FIRST) == 0
    assert {text: found["evaporacao"] for text, found in labels(course).items()} == own
    assert desk.unsettle(rain.NAME, FIRST) == len(rain.TEXTS) - len(own)
    assert [e.score for e in entries(desk)] == [5 * own.get(text, 0) for text in rain.TEXTS]


def test_the_report_shows_the_agreement_on_a_sample_that_stays_the_same(tmp_path):
    course = room.new_course(tmp_path)
    files = {}
    for n, ending in enumerate(["Foi simples.", "Gostei muito.", "Deu tudo certo."], 1):
        texts = {name: f"{room.KEY[name]} {ending}" for name in ("relato", "correcao")}
        files |= room.hand_in(f"Pessoa {'ABC'[n - 1]}", str(n), **texts)
    room.grade(course, files)
    desk = Desk(Settings.load(course), ["agentes"])
    drawn = desk.docket("agentes").sample(desk.verdicts("agentes"), 10)
    assert not any(case.mark.review for case in drawn)
    said = [case.mark.met != (n == 0) for n, case in enumerate(drawn)]
    pairs = zip(drawn, said, strict=True)
    desk.decide("agentes", [Decision(case.subject, met, None, True) for case, met in pairs])
    again = desk.docket("agentes").sample(verdicts := desk.verdicts("agentes"), 10)
    assert [case.subject for case in again] == [case.subject for case in drawn]
    assert {verdict.source for verdict in verdicts.given.values()} == {Source.SAMPLE}
    room.grade(course, files)
    report = (course.root / "reports/agentes/relatorio.html").read_text(encoding="utf-8")
    assert "concordou com 9 (90%)" in report


def test_verdicts_of_a_later_release_are_refused_with_a_message(course):
    desk = desk_of(course, [TEXT])
    decide(desk, TEXT, "evaporacao", True)
    with closing(sqlite3.connect(course.root / "gradebook.db")) as database, database:
        database.execute("UPDATE aurora_verdict SET format = 2")
    with pytest.raises(AuroraError, match="versão mais nova"):
        desk.verdicts(rain.NAME)


def test_a_criterion_reworded_after_review_is_named_and_a_new_id_asks_again(course, capsys):
    desk = desk_of(course, [TEXT])
    for criterion in ("evaporacao", "condensacao"):
        decide(desk, TEXT, criterion, True)
    rubric = course.root / "content/exercises/chuva/rubric.toml"

    def regrade(old, new):
        rubric.write_text(rubric.read_text("utf-8").replace(old, new), encoding="utf-8")
        rain.grade(course, [TEXT])
        desk.reread_course()
        return " ".join(capsys.readouterr().out.split())

    assert "“evaporacao” mudou depois" in regrade("o calor faz a água evaporar", "o mar tem sal")
    assert standing(desk) == [(10, False)]
    assert "mudou depois" not in regrade('"evaporacao"', '"sal"')
    assert standing(desk) == [(5, True)]
