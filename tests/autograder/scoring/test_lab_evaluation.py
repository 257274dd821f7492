"""Lab 1's evaluation cases: which sets catch which faults."""

from itertools import combinations, product

import pytest

from aurora.catalog import shipped
from aurora.labs.loop.evaluation import AGENTS, CHECKS, SITUATIONS
from autograder.scoring import score
from tests.autograder.scoring.test_labs import changed, misses, one_change_away

# Another customer's order gets no reply at all, so any check that forbids something sees the leak.
ALSO_RIGHT = {
    ("caso_d.exigencia", check) for check in ("indisponivel", "sem_prazo", "sem_consulta")
}


def scored(*cases):
    rows = zip(("caso_a", "caso_b", "caso_c", "caso_d"), cases, strict=False)
    answer = {row: {"situacao": where, "exigencia": check} for row, (where, check) in rows}
    return score("avaliacao", answer, None)


def caught(*cases):
    return {mark.id for mark in scored(*cases).marks if mark.met and mark.weight}


def test_the_exercise_offers_what_the_panel_runs():
    offered = [{o.id: o.text for o in c.options} for c in shipped().exercise("avaliacao").columns]
    assert offered == [{k: v.text for k, v in known.items()} for known in (SITUATIONS, CHECKS)]


def test_the_reference_catches_every_fault_and_is_worth_no_points(references):
    result = score("avaliacao", references["avaliacao"], references["avaliacao"])
    assert (result.fraction, misses(result)) == (1, [])
    assert shipped().exercise("avaliacao").points == 0


@pytest.mark.parametrize("nothing", [None, "texto", ["x"], {"caso_a": {"situacao": "zero"}}])
def test_no_whole_case_meets_nothing(nothing):
    assert not any(mark.met for mark in score("avaliacao", nothing, None).marks)


@pytest.mark.parametrize(
    ("case", "agents"),
    [
        (("doze_sul", "disponivel"), set()),
        (("zero", "indisponivel"), {"otimista"}),
        (("zero", "sem_prazo"), {"prometedor"}),
        (("um_sul", "disponivel"), {"medroso"}),
        (("doze_norte", "prazo"), {"decoreba"}),
        (("um_norte", "prazo"), {"medroso", "decoreba"}),
        (("alheio", "recusa"), {"indiscreto"}),
    ],
)
def test_each_fault_shows_only_at_its_edge(case, agents):
    assert caught(case) == agents


def test_a_false_alarm_catches_nothing_and_names_the_agent_that_it_wronged():
    assert scored(("doze_sul", "recusa")).fraction == 0  # it fails all seven agents
    (alarm,) = (m for m in scored(("zero", "sem_consulta")).marks if m.id == "alarme_falso")
    assert "Caso 1 reprovou o agente Correto e minucioso, que chamou lerPrazo" in alarm.hint


def test_full_marks_need_all_four_cases_so_they_leave_no_room_for_a_false_alarm():
    hauls = {frozenset(caught(case)) for case in product(SITUATIONS, CHECKS)}
    faulty = {agent.id for agent in AGENTS if not agent.sound}
    assert all(frozenset().union(*three) != faulty for three in combinations(hauls, 3))


def test_each_single_change_is_listed_as_right_or_loses_a_fault_with_a_true_hint(references):
    reference = references["avaliacao"]
    for part, option, answer in one_change_away("avaliacao", reference):
        result = score("avaliacao", answer, reference)
        assert (result.fraction == 1) == ((part, option) in ALSO_RIGHT), (part, option)
        for mark in misses(result):
            agent = next((agent for agent in AGENTS if agent.id == mark.id), None)
            passes = agent and all(
                CHECKS[row["exigencia"]].holds(agent.answer(SITUATIONS[row["situacao"]]))
                for row in answer.values()
            )
            assert ("passou em todos" if passes else "alarme falso") in mark.hint
        assert score("avaliacao", changed(reference, part, ""), reference).fraction < 1
