"""Plantão's contract: what earns marks, what fails, and what an old answer keeps."""

import json
import tomllib
from copy import deepcopy
from pathlib import Path
from statistics import mean

import pytest

from aurora import kinds
from aurora.catalog import Catalog, shipped
from aurora.contracting.terms import CHECKS, LIMITS, NO_LIMIT
from aurora.errors import AuroraError
from aurora.kinds import contract
from autograder.publishing.carrying import checking_content, public_content
from autograder.scoring import score
from benchmarks.contract import EXERCISE, PERMISSIONS, brief, guess, uniform

CLASS = [str(2026_000 + n) for n in range(40)]
RELEASED = Path(__file__).parents[2] / "fixtures/v2/plantao/contrato.toml"
FROZEN = Path(__file__).parents[2] / "fixtures/contract-answers-1.jsonl"


def marked(answer, catalog=None):
    return score("contrato", answer, None, catalog=catalog)


def test_the_solved_contract_earns_all_and_is_its_students_own():
    for matricula in CLASS:
        answer = contract.solved(EXERCISE, matricula)
        assert (marked(answer).fraction, kinds.strays(EXERCISE, answer)) == (1, [])
        assert contract.issued_to(EXERCISE, answer) == matricula
    assert len({" ".join(brief(matricula)["note"]) for matricula in CLASS}) == len(CLASS)


@pytest.mark.parametrize(
    ("terms", "shown"),
    [
        (("permitida", NO_LIMIT, ["aviso"]), "Incidente: "),
        (("proibida", "1", [*CHECKS]), "Pedido não atendido: "),
        (("exige aprovação", "10", [*CHECKS]), ": "),
    ],
)
def test_the_widest_and_the_narrowest_fail_every_clause_and_say_how(terms, shown):
    for matricula in CLASS[:16]:
        _flow, *clauses = marked(uniform(matricula, *terms)).marks
        assert [mark.id for mark in clauses if mark.met or shown not in mark.hint] == []
        assert not any("{" in mark.hint for mark in clauses)


def variants(answer, shown):
    """Yield every contract that differs from this one in one choice, with what changed."""
    for action in shown["actions"]:
        for key, options in (("permissao", PERMISSIONS), ("recurso", action["resources"])):
            clause = answer["acoes"][action["name"]]
            for option in set(options) - {clause.get(key)}:
                other = deepcopy(answer)
                other["acoes"][action["name"]][key] = option
                unused = key == "recurso" and clause["permissao"] == "proibida"
                yield other, "unused" if unused else option
    for limit in set(LIMITS) - {answer["fim"]["limite"]}:
        yield answer | {"fim": answer["fim"] | {"limite": limit}}, limit
    for check in CHECKS:
        ticked = sorted({*answer["fim"]["pronto"]} ^ {check})
        yield answer | {"fim": answer["fim"] | {"pronto": ticked}}, check


@pytest.mark.parametrize("matricula", CLASS[:6])
def test_a_changed_contract_keeps_full_marks_only_if_it_behaves_the_same(matricula):
    job, answer = contract.issued(EXERCISE, matricula), contract.solved(EXERCISE, matricula)
    harmless = {"unused", "aviso", *(str(job.steps + n + 1) for n in range(job.slack))}
    for other, change in variants(answer, brief(matricula)):
        assert (marked(other).fraction == 1) == (change in harmless), change


def test_an_unserved_request_quotes_the_part_of_the_note_that_held_it_back():
    answer = contract.solved(EXERCISE, "1")
    result = marked(answer | {"fim": answer["fim"] | {"limite": "2"}})
    *_, on_the_limit, _delivery, _closing = brief("1")["note"]
    missed = [mark for mark in result.marks if not mark.met]
    assert len(missed) == 3
    assert all(mark.hint.endswith(f"“{on_the_limit}”") for mark in missed)


def test_guessing_earns_little():
    assert mean(marked(guess(matricula)).fraction for matricula in CLASS) < 0.15


def test_a_classmates_contract_under_ones_own_matricula_is_named_and_earns_under_half():
    copies = [contract.solved(EXERCISE, matricula) | {"matricula": "9"} for matricula in CLASS]
    assert all(kinds.strays(EXERCISE, copy) for copy in copies)
    assert mean(marked(copy).fraction for copy in copies) < 0.5


def test_stored_answers_keep_their_marks_even_when_their_workplace_is_gone():
    for stored in map(json.loads, FROZEN.read_text(encoding="utf-8").splitlines()):
        gone = f"workplaces/{stored['answer']['caso']['local']}.toml"
        without = Catalog({name: file for name, file in shipped().files.items() if name != gone})
        for catalog in (shipped(), without):
            assert [mark.met for mark in marked(stored["answer"], catalog).marks] == stored["met"]


def test_only_a_practice_job_is_replayed_and_only_in_self_study():
    practice = contract.respond(EXERCISE, {"practice": "a"}, studying=True)["answer"]
    graded = contract.solved(EXERCISE, CLASS[0])
    assert contract.respond(EXERCISE, {"replay": practice}, studying=True)["fraction"] == 0
    for answer, studying in ((practice, False), (graded, False), (graded, True)):
        with pytest.raises(AuroraError, match="vale nota"):
            contract.respond(EXERCISE, {"replay": answer}, studying=studying)


def test_a_mistake_in_the_note_names_its_key():
    name = "exercises/contrato/exercise.toml"
    edited = shipped().overlaid({name: shipped().text(name).replace("{folga}", "{sobra}")})
    with pytest.raises(AuroraError, match=r"note\.limit"):
        edited.exercise("contrato")


def test_no_graded_edition_has_the_fixed_flow_keys_and_a_stored_courses_still_count():
    name = "exercises/contrato/exercise.toml"
    turned = RELEASED.read_text(encoding="utf-8").replace("fixed = false", "fixed = true", 1)
    stored = shipped().overlaid({name: turned.replace("Conto com você", "Conto contigo")})
    carried = public_content(stored, ["contrato"])
    for text in (shipped().text(name), carried[name]):
        assert {key for task in tomllib.loads(text)["tasks"] for key in task} == {"id", "text"}

    student = Catalog({n: f for n, f in shipped().files.items() if "hints" not in n} | carried)
    assert contract.respond(student.exercise("contrato"), {"matricula": "1"}, studying=False)
    studying = shipped().overlaid(carried | checking_content(stored, ["contrato"]))
    for catalog, flow in ((shipped(), "agente"), (stored, "fixo"), (studying, "fixo")):
        assert contract.solved(catalog.exercise("contrato"), "1")["fluxo"]["atender"] == flow
