import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora.errors import AuroraError
from autograder.scoring.text.matching import Index, positions
from autograder.scoring.text.passage import read
from autograder.scoring.text.patterns import Parser

TERMS = {"nao": "nao | nem", "envio": "envi* | mandar mensagem"}


def ends(pattern, text):
    return list(positions(Index(read(text)).ends(Parser(TERMS).parse(pattern))))


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("Ação", "a ACAO", "as ações"),
        ("envi*", "enviou", "reenviou"),
        ("v1", "V.1", "v2"),
        ("@nao @envio", "n mandar msg", "não mandar flores"),
        ("nao [foi] executada", "não executada", "não era executada"),
        ("nao _2 libera", "não o libera", "não, ela libera"),
        ("nao _2 libera", "não a libera", "não porque libera"),
        ("nao _1 libera", "não a libera", "não é que libera"),
        ("nao ~2 libera", "não, ela libera", "não. Ela libera"),
        ("nao ~~2 libera", "não. Ela libera", "não sei se ela libera"),
        ("bloquear ~4/consulta @envio", "bloquear o envio", "bloquear a consulta e o envio"),
        ("<!(@nao _1) executada", "foi executada", "não foi executada"),
        ("prova !(_1 nada)", "prova tudo", "prova quase nada"),
        ("libera ~2 ?", "libera o envio? Não", "libera o envio. Não?"),
        ("nao , libera", "não: libera", "não libera"),
        ("fim . ~1 nota", "Fim. A nota", "fim, a nota"),
    ],
)
def test_each_part_of_the_language(pattern, matching, other):
    assert ends(pattern, matching)
    assert not ends(pattern, other)


@given(
    st.lists(st.sampled_from("ab"), max_size=12),
    st.lists(
        st.sampled_from(
            [("a", "a"), ("b", "b"), ("(a | b b)", "(?:a|bb)"), ("[a]", "a?"), ("~~2", ".{0,2}")]
        ),
        min_size=1,
        max_size=5,
    ),
)
def test_matches_end_and_start_where_a_regular_expression_says(words, parts):
    pattern = Parser({}).parse(" ".join(ours for ours, _ in parts))
    regex = re.compile("".join(theirs for _, theirs in parts))
    text, index = "".join(words), Index(read(" ".join(words)))
    places = range(len(text) + 1)
    spans = [(i, j) for i in places for j in places[i:] if regex.fullmatch(text, i, j)]
    assert set(positions(index.ends(pattern))) == {j for _, j in spans}
    assert set(positions(index.starts(pattern))) == {i for i, _ in spans}


def test_a_pattern_that_would_never_finish_by_backtracking_is_one_pass():
    pattern = " ".join(["(a | a a | [a]) ~~50"] * 40) + " b"
    assert ends(pattern, "a " * 5_000) == []
    assert ends(pattern, "a " * 5_000 + "b") == [5_001]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a | b", "falta fechar"),
        ("a )", "sobrando"),
        ("a | | b", "alternativa vazia"),
        ("", "alternativa vazia"),
        ("@outro", "não foi definido"),
        ("(a+)+", "não faz parte"),
        ("a ~999 b", "no máximo 200"),
        ("a !", "termina antes"),
        ("(" * 500 + "a" + ")" * 500, "parênteses demais"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(pattern, cause):
    with pytest.raises(AuroraError, match=cause):
        Parser(TERMS).parse(pattern)


def test_terms_cannot_multiply_into_a_huge_pattern():
    terms = {"t0": "a b"} | {f"t{n + 1}": f"@t{n} | @t{n} a" for n in range(40)}
    with pytest.raises(AuroraError, match="grande demais"):
        Parser(terms)
