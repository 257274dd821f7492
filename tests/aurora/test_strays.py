"""Each kind's `strays` is a whole schema of what its widget writes."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora import kinds
from aurora.catalog import shipped
from autograder.scoring import score

PLAIN = ("choice", "matching", "table", "ordering", "fill", "text", "register", "simulation")
EXERCISES = [e for e in map(shipped().exercise, shipped().exercise_names()) if e.kind in PLAIN]
ONE_OF_EACH = list({exercise.kind: exercise for exercise in EXERCISES}.values())
ODD = (None, -1, 2.5, True, [], ["x"], {}, {"x": "y"}, "-1", " ")


def mutations(value, path=()):
    """Replace each part in turn, and add one to each list and table."""
    yield from ((path, odd) for odd in ODD if path)
    if isinstance(value, dict):
        yield path, value | {"x": "y"}
        for key, part in value.items():
            yield from ((at, value | {key: new}) for at, new in mutations(part, (*path, key)))
    if isinstance(value, list):
        yield path, value + value[-1:]
        for n, part in enumerate(value):
            for at, new in mutations(part, (*path, n)):
                yield at, [*value[:n], new, *value[n + 1 :]]


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_only_typing_may_differ_from_what_the_widget_offers(exercise, references):
    reference = references[exercise.id]
    assert kinds.strays(exercise, reference) == kinds.strays(exercise, None) == []
    typed = {"register": "evidencia", "simulation": "acao_proposta"}.get(exercise.kind)
    for path, answer in mutations(reference):
        if not kinds.strays(exercise, answer):
            assert path[-1] == typed
            row = answer[path[0]] if path[1:] else answer
            assert isinstance(row[typed], str)
    for other in (7, False, ["x"], {"x": []}):
        assert kinds.strays(exercise, other)


@pytest.mark.parametrize("exercise", ONE_OF_EACH, ids=lambda exercise: exercise.kind)
def test_an_unfinished_answer_is_no_stray(exercise, references):
    whole = references[exercise.id]
    if isinstance(whole, dict):
        partial = [{key: part} for key, part in whole.items()]
    else:
        partial = [whole[:0], whole[::-1] if exercise.kind == "ordering" else whole[:1]]
    if exercise.kind == "register":
        partial.append(whole | {"estado": ""})
    if exercise.kind == "simulation":
        partial.append([whole[0], {"rascunho": {"acao_proposta": "dançar", "permissao": ""}}])
    assert [kinds.strays(exercise, answer) for answer in partial] == [[]] * len(partial)


def test_what_the_first_releases_console_wrote_is_no_stray():
    stored = Path(__file__).parents[1] / "fixtures/v1/console-answers.jsonl"
    for line in stored.read_text(encoding="utf-8").splitlines():
        assert kinds.strays(shipped().exercise("simulacao"), json.loads(line)["answer"]) == []


_KEYS = st.sampled_from(["acao_proposta", "evidencia", "estado", "rascunho", "caso_a", "x"])
_JSON = st.recursive(
    st.sampled_from([*ODD, "consultar fonte", "\ud800", "\x00", 10**400]) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=60)
@given(value=_JSON)
def test_no_json_value_stops_checking_or_scoring(references, value):
    for exercise in EXERCISES:
        "".join(kinds.strays(exercise, value)).encode()
        kinds.describe(exercise, value)
        assert 0 <= score(exercise.id, value, references[exercise.id]).fraction <= 1
