"""The shipped rubrics' patterns, a teacher's own rubric, and edits to either."""

import json
import re
import shutil

import pytest

from aurora.catalog import Catalog, shipped
from aurora.errors import AuroraError
from autograder.course import Course, bundled
from autograder.scoring import score
from autograder.scoring.kinds.text import check_rubric, criterion_hint
from autograder.scoring.text import grader_for, judge, untaught
from autograder.scoring.text.checks import broken_examples
from autograder.scoring.text.graders import rubric_of
from autograder.scoring.text.portuguese import NOTES
from autograder.scoring.text.rubric import parse_rubric

V1 = bundled() / "tests/fixtures/v1/text"
SHIPPED = [name.split("/")[1] for name in shipped().names("exercises/*/rubric.toml")]
KEY = "A planta tira a sua energia da luz do sol. A água entra pela raiz."
QUESTION = 'format = 1\nkind = "text"\ntitle = "Plantas"\nprompt = "Do que vive uma planta?"\n'
RUBRIC = """format = 1
[[criteria]]
id = "luz"
label = "Diz que a energia vem da luz"
hint = "Pense no escuro."
[[criteria]]
id = "agua"
label = "Diz por onde entra a água"
"""


def own(rubric=RUBRIC):
    """A catalog of texts, as a notebook carries it."""
    files = {"exercises/planta/exercise.toml": QUESTION, "exercises/planta/rubric.toml": rubric}
    return shipped().overlaid({name: text for name, text in files.items() if text})


def edited(old, new, exercise="relato"):
    name = f"exercises/{exercise}/rubric.toml"
    assert old in shipped().text(name)
    return shipped().overlaid({name: shipped().text(name).replace(old, new, 1)})


def marks(exercise, text, catalog, model=None):
    return {mark.id: mark for mark in judge(text, "", grader_for(exercise, catalog, model))}


def patterns(table):
    """Every pattern in a rubric's data."""
    for key, value in table.items():
        if key in ("quotable", "unasserted", "about", "doubts", "patterns", "maybe"):
            yield from value
        elif key != "terms" and isinstance(value, dict | list):
            for inner in value if isinstance(value, list) else [value]:
                yield from patterns(inner) if isinstance(inner, dict) else ()


@pytest.mark.parametrize("exercise", SHIPPED)
def test_each_shipped_pattern_accepts_its_sentence_and_refuses_the_other(exercise):
    rubric = rubric_of(exercise, shipped())
    assert len(rubric.examples) == 2 * len([*patterns(rubric.data)])
    assert broken_examples(rubric) == []
    assert not re.search(r"[~(\[!@]|\b_", " ".join(rubric.data["terms"].values()))  # only words


def test_each_pattern_for_notes_to_the_grader_does_too():
    data = {"format": 1, "exercise": "x", "criteria": [{"id": "x"}], "quotable": NOTES}
    assert broken_examples(parse_rubric(data)) == []


@pytest.mark.parametrize("exercise", SHIPPED)
def test_a_shipped_rubric_needs_no_warning(exercise, references):
    assert check_rubric(shipped().exercise(exercise), references[exercise]) == []


def test_with_criteria_in_plain_words_all_but_the_reference_goes_to_review():
    catalog = own()
    right = score("planta", KEY.upper(), KEY, catalog=catalog)
    assert (right.fraction, right.review) == (1, False)
    for text in ("Ela bebe água. A energia vem da luz.", "Não sei.", "42", "🌱"):
        result = score("planta", text, KEY, catalog=catalog)
        assert [(m.met, m.review, m.confidence) for m in result.marks] == [(False, True, 0.5)] * 2
    assert not score("planta", " ", KEY, catalog=catalog).review
    assert untaught("planta", KEY, catalog) == {"luz", "agua"}
    assert criterion_hint(catalog.exercise("planta"), "luz")[0] == "Pense no escuro."


def test_an_untaught_criterion_points_at_the_sentence_most_like_it():
    text = "Ela bebe água. A energia vem da luz."
    found = [text[slice(*mark.span)] for mark in marks("planta", text, own()).values()]
    assert found == ["A energia vem da luz.", "Ela bebe água."]


def test_a_register_of_ones_own_needs_no_rubric_and_takes_nothing_from_a_namesake(references):
    course = 'format = 1\nname = "meu"\ntitle = "Meu"\nstandalone = true\n'
    register = QUESTION.replace('"text"', '"register"')
    catalog = Catalog({"course.toml": course, "exercises/registro/exercise.toml": register})
    key = references["registro"]
    assert not score("registro", key, key, catalog=catalog).review
    result = score("registro", key | {"evidencia": "Dura 3 horas."}, key, catalog=catalog)
    assert [(mark.id, mark.met) for mark in result.marks if mark.review] == [("evidencia", False)]


@pytest.mark.parametrize(
    ("rubric", "message"),
    [
        ("", "Falta o arquivo content/exercises/planta/rubric.toml"),
        ("format = 1", "rubric.toml, chave “criteria”: está faltando"),
        (RUBRIC.replace("hint", "hnit"), "rubric.toml, .*Você quis dizer “hint”"),
        (RUBRIC.replace('"agua"', '"luz"'), "rubric.toml, chave “criteria”: .*próprio id"),
        (f'exercise = "outra"\n{RUBRIC}', "rubric.toml, chave “exercise”: apague"),
        (f"{RUBRIC}[criteria.needs.raiz]", "chave “criteria.agua.needs.raiz”: dê os padrões"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(rubric, message):
    with pytest.raises(AuroraError, match=message):
        check_rubric(own(rubric).exercise("planta"), KEY)


def test_a_refused_reference_and_a_broken_example_are_reported():
    pattern = 'patterns = [{match = "caule", accepts = "Pelo caule.", refuses = "Um caule."}]'
    catalog = own(f"{RUBRIC}[criteria.needs.onde]\n{pattern}")
    broken, refused, _ = check_rubric(catalog.exercise("planta"), KEY)
    assert "deveria recusar “Um caule.”" in broken
    assert "não reconhece o critério “agua” na solução de referência" in refused


def test_an_edited_hint_or_pattern_takes_effect_at_once():
    catalog = edited("Dê o nome completo da fonte", "Qual guia")
    assert "Qual guia" in marks("relato", "A fonte é o guia, v1.", catalog)["referencia"].hint
    text = "A fonte é o Guia de Oficinas Aurora, v1, capa azul."
    table = "[criteria.forbids.fonte_errada]"
    catalog = edited(table, f'[criteria.forbids.capa]\npatterns = ["capa azul"]\n{table}')
    assert marks("relato", text, shipped())["referencia"].met
    assert not marks("relato", text, catalog)["referencia"].met


def test_a_criterion_that_now_asks_something_else_goes_to_review_and_is_reported(references):
    catalog = edited("Dá o estado final como", "Dá o nome do controlador, e não")
    found = marks("relato", references["relato"], catalog)
    assert [name for name, mark in found.items() if mark.review] == ["encerramento"]
    warnings = check_rubric(catalog.exercise("relato"), references["relato"])
    assert "ainda não aprendeu o critério “encerramento”" in warnings[-1]


def test_the_first_releases_rubric_and_model_give_the_verdicts_that_they_gave(tmp_path):
    course = Course(shutil.copytree(V1, tmp_path / "curso"))
    texts, scored = (
        map(json.loads, (V1 / name).read_text(encoding="utf-8").splitlines())
        for name in ("new.jsonl", "scored.jsonl")
    )
    for answer, before in zip(texts, scored, strict=True):
        mark = marks("planta", answer["text"], course.catalog, course.model)["luz"]
        assert [mark.met, mark.review, mark.given, mark.hint] == [
            *before["criteria"]["luz"].values()
        ]


def test_an_edit_in_the_first_releases_folder_is_not_ignored(tmp_path):
    shutil.copytree(V1, tmp_path, dirs_exist_ok=True)
    path = tmp_path / "rubricas/minha.toml"
    path.write_text(path.read_text("utf-8").replace("no escuro", "à noite"), encoding="cp1252")
    course = Course(tmp_path)
    assert "à noite" in marks("planta", "Come terra.", course.catalog, course.model)["luz"].hint
    assert not path.parent.exists()
    shutil.copytree(V1 / "rubricas", path.parent)
    with pytest.raises(AuroraError, match=r"duas rubricas: .*rubric\.toml e .*minha\.toml"):
        grader_for("planta", Course(tmp_path).catalog)


def test_a_new_synonym_counts_at_once_and_a_renamed_term_sends_all_to_review():
    text = "A mensagem foi teletransportada ao participante? Não, ninguém a teletransportou."
    catalog = edited("enviou | mandou", "enviou | teletransport* | mandou", "registro_corrigido")
    before, after = (
        marks("registro_corrigido", text, c)["evidencia"] for c in (shipped(), catalog)
    )
    assert after.confidence != before.confidence
    assert untaught("registro_corrigido", "", catalog) == set()
    assert untaught("registro", "", edited("\ntres =", "\ncerta =", "registro")) == {"evidencia"}
