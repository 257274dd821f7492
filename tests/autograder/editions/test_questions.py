from dataclasses import replace

import pytest

from aurora.errors import AuroraError
from autograder.course import Course
from autograder.editions import questions
from autograder.editions.adding import add
from autograder.editions.init import init_course
from autograder.editions.questions import Criterion, Parts
from tests.autograder.editions.test_handout import held

RIVER = Parts(
    "Onde nasce um rio?",
    'Explique.\r\nUse "aspas" e \\ se quiser.',
    7.5,
    criteria=[Criterion("Cita a nascente", "De onde sai a água?"), Criterion("Cita a chuva")],
    model_answer="Na nascente, que a chuva alimenta.",
)


@pytest.fixture
def root(tmp_path):
    init_course(tmp_path, empty=True)
    add(Course(tmp_path), "choice", "agua")
    return tmp_path


def listed(root):
    return {one.id: one.parts for one in questions.list_questions(Course(root))}


def test_a_reworded_question_reaches_the_hand_out_and_keeps_its_comments(root):
    parts = listed(root)["agua"]
    parts = replace(parts, title="Gelo", points=4, items={**parts.items, "copo": "Um copo suado"})
    parts = replace(parts, hints={**parts.hints, "copo": "Pense no frio."})
    questions.reword(Course(root), "agua", parts)
    assert listed(root)["agua"] == parts
    files = held(root)
    assert b"Um copo suado" in files["release/atividade/01_exercicios.ipynb"]
    assert b"# Depois de editar" in files["content/exercises/agua/exercise.toml"]
    questions.reword(Course(root), "agua", parts)
    assert held(root) == files


def test_a_written_question_is_added_tried_and_given_other_criteria(root):
    name, _ = questions.add_written(Course(root), RIVER, step=1)
    parts = listed(root)[name]
    assert (parts.prompt, parts.points) == (RIVER.prompt.replace("\r", ""), 7.5)
    assert [replace(one, id="") for one in parts.criteria] == RIVER.criteria
    assert questions.try_answer(Course(root), name, RIVER.model_answer).fraction == 1
    assert questions.try_answer(Course(root), name, "Ele brota no alto da serra.").review
    criteria = (replace(parts.criteria[1], hint="E do céu?"), Criterion("Cita a nascente"))
    questions.reword(Course(root), name, replace(parts, criteria=criteria))
    assert listed(root)[name].criteria == (
        criteria[0],
        replace(criteria[1], id="cita_a_nascente_2"),
    )
    assert questions.add_written(Course(root), RIVER)[0] == f"{name}_2"


def test_an_edit_that_fails_changes_nothing(root):
    parts, before = listed(root)["agua"], held(root)
    for wrong, cause in [
        (replace(parts, title="Outro", hints={"lua": "Não há esse item."}), "“lua” não existe"),
        (replace(parts, prompt=" "), "Escreva o enunciado"),
        (replace(parts, points=float("nan")), "de 0 a 1000"),
    ]:
        with pytest.raises(AuroraError, match=cause):
            questions.reword(Course(root), "agua", wrong)
    with pytest.raises(AuroraError, match="ao menos um critério"):
        questions.add_written(Course(root), replace(RIVER, criteria=[]))
    assert held(root) == before
