"""The start page calls an answer complete wherever the scorer can give it full marks."""

import pytest

from aurora import kinds
from aurora.catalog import shipped
from autograder.scoring import score


def needs(name):
    exercise = shipped().exercise(name)
    return kinds.module(exercise.kind).outline(exercise).get("needs")


def test_a_key_needs_only_the_ticks_of_what_goes_in(references):
    ticks = {item: pick for item, pick in references["chave"].items() if pick == "entra"}
    assert score("chave", ticks, references["chave"]).fraction == 1
    assert needs("chave") == []


def test_a_tool_that_is_left_out_needs_no_approval(references):
    (need,) = needs("ferramentas")
    rows = {
        name: need["unless"] if need["unless"].items() <= row.items() else row
        for name, row in references["ferramentas"].items()
    }
    assert rows != references["ferramentas"]
    assert score("ferramentas", rows, references["ferramentas"]).fraction == 1
    assert (need["count"], need["having"]) == (len(rows), ["filtro", "aprovacao"])


@pytest.mark.parametrize("name", ["classificacao", "politica"])
def test_other_exercises_need_every_part(name):
    assert needs(name) is None
