import pytest

from autograder.scoring.text.passage import read
from autograder.scoring.text.spelling import Speller

SPELLER = Speller(["permissao", "executada", "guia", "valida", "bloqueio", "redacao"], ["bloqueo*"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("permicao", "permissao"),
        ("ezecutada", "executada"),
        ("execultada", "executada"),
        ("exectuada", "executada"),
        ("giua", "guia"),
    ],
)
def test_a_misspelling_becomes_the_known_word(typed, meant):
    assert SPELLER.correct(typed) == meant


@pytest.mark.parametrize("word", ["invalida", "inexecutada", "bloqueou", "gua", "2", "x" * 500])
def test_other_words_are_left_alone(word):
    assert SPELLER.correct(word) == word


def test_abbreviations_and_european_spelling_are_spelled_out():
    words = read("Vc ñ manda msg p/ ngm pq o registo ≠ facto").words
    assert " ".join(words) == "voce nao manda mensagem para ninguem porque o registro nao e fato"
