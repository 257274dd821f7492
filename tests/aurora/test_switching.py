"""Opening other cases than those in an answer erases nothing, and can be undone."""

import pytest

from aurora import kinds
from aurora.catalog import shipped
from autograder.scoring import score

TURNOS = "exercises/turnos/exercise.toml"
REDRAWN = shipped().overlaid({TURNOS: shipped().text(TURNOS).replace("turma 1", "turma 2")})
FIRST_TAP = {
    "turnos": {"decisoes": {"1.1": {"executa": "sim"}}},
    "contrato": {"fim": {"limite": "3"}},
    "assistente": {"ajustes": {"envio": "nada"}},
}


@pytest.mark.parametrize("name", FIRST_TAP)
@pytest.mark.parametrize(
    ("catalog", "own", "said"),
    [(shipped(), "2026010", "as suas respostas valem"), (REDRAWN, "2026001", "novo sorteio")],
)
def test_a_corrected_matricula_or_a_new_draw_is_offered_with_a_way_back(name, catalog, own, said):
    exercise = catalog.exercise(name)
    kind = kinds.module(exercise.kind)

    def opened(answer, wanted=""):
        question = {"answer": answer, "matricula": own, "open": wanted}
        return kind.respond(exercise, question, studying=False)

    done = kind.solved(shipped().exercise(name), "2026001")
    resumed = opened(done)
    assert (resumed["answer"], resumed["store"], said in resumed["notice"]) == (done, False, True)

    [(other, _)] = resumed["offers"]
    fresh = opened(done, other)
    assert (fresh["store"], fresh["notice"], bool(fresh["untouched"])) == (False, "", True)
    tapped = fresh["answer"] | FIRST_TAP[name]
    assert (kind.strays(exercise, tapped), kind.issued_to(exercise, tapped)) == ([], own)

    [(back, _)] = opened(tapped)["offers"]
    returned = opened(tapped, back)
    assert returned["store"]
    assert kind.strays(exercise, returned["answer"]) == []
    assert score(name, returned["answer"], None, catalog=catalog).fraction == 1
    assert opened(returned["answer"], other)["answer"] == tapped


@pytest.mark.parametrize("name", ["contrato", "assistente"])
def test_practice_keeps_graded_work_and_one_earlier_practice(name):
    exercise = shipped().exercise(name)
    kind = kinds.module(exercise.kind)
    answer = kind.solved(exercise, "2026001")
    for seed in "abc":
        question = {"answer": answer, "open": "own", "practice": seed}
        answer = kind.respond(exercise, question, studying=True)["answer"] | FIRST_TAP[name]
    assert (len(answer["anteriores"]), score(name, answer, None).fraction) == (2, 1)
