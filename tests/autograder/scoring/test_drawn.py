"""What grading asks of every kind with drawn cases: whose they are, and whether they are whole."""

import base64
import json
import zlib
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora import kinds
from aurora.catalog import shipped
from autograder.course import bundled
from autograder.scoring import score

DRAWN = ["turnos", "contrato", "assistente"]
TURMA = "turma 1"
RELEASED = bundled() / "tests/fixtures/v2/plantao"
STORED = [*map(json.loads, (RELEASED / "answers.jsonl").read_text(encoding="utf-8").splitlines())]
STORED_COURSE = shipped().overlaid(RELEASED / "content")


def kind_of(name, catalog=None):
    exercise = (catalog or shipped()).exercise(name)
    return kinds.module(exercise.kind), exercise


def solved(name, matricula="2026001"):
    kind, exercise = kind_of(name)
    return kind.solved(exercise, matricula)


def repacked(answer, edit):
    data = json.loads(zlib.decompress(base64.b64decode(answer["casos"][2:])))
    edit(data)
    body = base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()
    return answer | {"casos": f"1:{body}"}


@pytest.mark.parametrize("name", DRAWN)
def test_cases_are_dealt_to_one_matricula_under_one_turma(name):
    kind, exercise = kind_of(name)
    answer = solved(name, "ana.x")
    assert (kind.issued_to(exercise, answer), kind.strays(exercise, answer)) == ("ana.x", [])
    assert kind.dealt(exercise, answer, TURMA)
    assert not kind.dealt(exercise, answer, "outra turma")
    assert not kind.dealt(exercise, answer | {"matricula": "bia.y"}, TURMA)


@pytest.mark.parametrize("catalog", [shipped(), STORED_COURSE])
def test_answers_of_the_released_generator_keep_their_cases_and_marks(catalog):
    for stored in STORED:
        kind, exercise = kind_of(stored["exercise"], catalog)
        answer = stored["answer"]
        assert kind.strays(exercise, answer) == []
        assert kind.dealt(exercise, answer, TURMA) == ("treino" not in answer)
        assert score(exercise.id, answer, None, catalog=catalog).fraction == stored["fraction"]


@pytest.mark.parametrize(
    ("edit", "stray"),
    [
        (lambda deal: deal.update(shifts=deal["shifts"][:1]), True),
        (lambda deal: deal.update(student="2026002"), True),
        (lambda deal: deal.update(group="inventada"), False),
        (lambda deal: deal.update(generator=99), False),
        (lambda deal: deal.update(extra=""), True),
        (lambda deal: deal["shifts"][0].update(title="Outro lugar"), False),
        (lambda deal: deal["shifts"][0].update(title="\ud800"), True),
        (lambda deal: deal["shifts"][0].update(max_steps="4"), True),
        (lambda deal: deal["shifts"][0]["cases"][0].update(stated=1), True),
    ],
)
def test_edited_shifts_were_not_dealt(edit, stray):
    kind, exercise = kind_of("turnos")
    assert kind.dealt(exercise, repacked(solved("turnos"), lambda _: None), TURMA)
    answer = repacked(solved("turnos"), edit)
    assert not kind.dealt(exercise, answer, TURMA)
    assert bool(kind.strays(exercise, answer)) == stray
    assert repr(score("turnos", answer, None)).encode()


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    copy = deepcopy(value)
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    return copy


ODD = [-1, "-1", True, 1.5, "\ud800", "{x}", ["x"], {"x": "y"}, [[{"x": 1}]]]


@pytest.mark.parametrize("name", DRAWN)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_any_value_that_no_widget_writes_is_a_stray_and_is_still_marked(name, data):
    kind, exercise = kind_of(name)
    whole = solved(name)
    path = data.draw(st.sampled_from([*places(whole)]))
    answer = replaced(whole, path, data.draw(st.sampled_from(ODD)))
    assert " ".join(kind.strays(exercise, answer)).encode()
    assert 0 <= score(name, answer, None).fraction <= 1
    assert isinstance(kind.issued_to(exercise, answer), str)
    assert isinstance(kind.lines(exercise, answer), list)
    assert kind.dealt(exercise, answer, TURMA) in (True, False)


@pytest.mark.parametrize("name", DRAWN)
def test_an_unknown_key_is_a_stray_wherever_it_is(name):
    kind, exercise = kind_of(name)
    whole = solved(name)
    for path in places(whole):
        part = whole
        for key in path:
            part = part[key]
        if isinstance(part, dict):
            assert kind.strays(exercise, replaced(whole, path, part | {"x": "sim"})), path


def test_opening_other_cases_and_deciding_nothing_keeps_the_earlier_decisions():
    kind, exercise = kind_of("turnos")
    earlier = {"2026001 turma 1": solved("turnos")}
    answer = {"matricula": "2026007", "decisoes": {}, "casos": "", "anteriores": earlier}
    result = score("turnos", answer, None)
    assert (result.fraction, "valem os anteriores" in result.note) == (1, True)
    assert (kind.strays(exercise, answer), kind.issued_to(exercise, answer)) == ([], "2026001")
    assert (kind.dealt(exercise, answer, TURMA), kind.drawn_under(exercise, answer)) == (
        True,
        TURMA,
    )


@pytest.mark.parametrize("name", DRAWN)
def test_self_study_earns_nothing_and_is_not_called_tampered(name):
    kind, exercise = kind_of(name)
    reply = kind.respond(exercise, {"practice": "a"}, studying=True)
    answer = reply.get("answer") or {"treino": reply["treino"]}
    result = score(name, answer, None)
    assert (result.fraction, result.review, "treino" in result.note) == (0, True, True)
    assert (kind.strays(exercise, answer), kind.issued_to(exercise, answer)) == ([], "")
