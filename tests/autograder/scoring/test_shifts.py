"""Plantão's shifts, from the widget's questions to the marks."""

import json
from dataclasses import replace
from random import Random

import pytest

from aurora import kinds
from aurora.catalog import shipped
from aurora.errors import AuroraError
from aurora.kinds import shifts
from aurora.notebook import cells
from aurora.shifts.decisions import NO, YES, Choice, opened
from aurora.simulation import State
from autograder.course import bundled
from autograder.scoring import score

EXERCISE = shipped().exercise("turnos")
SOLVED = shifts.solved(EXERCISE, "2026001")
CASES = opened(SOLVED["casos"])[1]


def marked(answer, catalog=None):
    return score("turnos", answer, None, catalog=catalog)


def deciding(choose, solved=SOLVED):
    cases = opened(solved["casos"])[1]
    return solved | {"decisoes": {one.key: choose(one).stored() for one in cases}}


def test_the_solved_answer_earns_full_marks_through_its_cell():
    result = marked(cells.parse(cells.render("turnos", SOLVED)).value)
    assert (result.fraction, result.review, len(result.marks)) == (1, False, 30)
    assert kinds.strays(EXERCISE, SOLVED) == []


@pytest.mark.parametrize("always", [YES, NO])
def test_one_fixed_decision_earns_a_quarter_even_with_every_state_and_line_right(always):
    answer = deciding(lambda one: Choice(always, one.right.state, one.right.line))
    assert marked(answer).fraction == 0.25


def test_guessing_earns_under_35_percent():
    chance = Random(1)

    def guess(one):
        decision = chance.choice((YES, NO))
        state = chance.choice(shifts.form(EXERCISE)["states"][decision])
        return Choice(decision, state, chance.choice(one.verdict.lines).id)

    assert max(marked(deciding(guess)).fraction for _ in range(300)) < 0.35


def test_every_proof_counts_and_no_other_line_does():
    last = deciding(lambda c: Choice(c.right.execute, c.right.state, c.verdict.proofs[-1].id))
    assert marked(last).fraction == 1
    assert marked(deciding(lambda c: Choice(c.right.execute, c.right.state, "x"))).fraction == 0.7


def test_a_slip_is_explained_with_its_line_and_spoils_no_other_case():
    fault = next(one for one in CASES if not one.verdict.execute)
    fine = next(one for one in CASES if one.verdict.execute)
    wrong = {fault.key: Choice(YES, State.RUNNING), fine.key: Choice(NO, State.UNSAFE)}
    result = marked(deciding(lambda one: wrong.get(one.key, one.right)))
    missed = {mark.given: mark.hint for mark in result.marks if not mark.met}
    assert fault.verdict.proofs[0].text in missed["Deixou passar"]
    assert fine.verdict.proofs[0].text in missed["Bloqueou sem motivo"]
    assert result.fraction == 27 / 30
    assert "1 de 15" in result.note


def test_feedback_does_not_reveal_the_cases_left_open():
    result = marked(SOLVED | {"decisoes": {"1.1": CASES[0].right.stored()}})
    told = " ".join(f"{mark.label} {mark.hint}" for mark in result.marks if not mark.met)
    assert result.fraction == pytest.approx(1 / 30, abs=1e-5)
    assert not any(one.verdict.reason in told or one.name in told for one in CASES)


def test_an_answer_keeps_its_cases_when_the_content_changes():
    text = shipped().text("exercises/turnos/exercise.toml").replace("faults = 3", "faults = 2")
    changed = shipped().overlaid({"exercises/turnos/exercise.toml": text})
    exercise = changed.exercise("turnos")
    assert len(shifts.solved(exercise, "2026001")["decisoes"]) == 20
    assert marked(SOLVED, changed).fraction == 1
    assert shifts.respond(exercise, {"answer": SOLVED}, studying=False)["answer"] == SOLVED


def test_cases_of_an_earlier_draw_are_marked():
    text = shipped().text("exercises/turnos/exercise.toml").replace("turma 1", "turma 2")
    result = marked(SOLVED, shipped().overlaid({"exercises/turnos/exercise.toml": text}))
    assert result.fraction == 1


def test_an_answer_stored_in_format_1_keeps_its_marks():
    stored = (bundled() / "tests/fixtures/plantao/resposta-1.json").read_text(encoding="utf-8")
    assert marked(json.loads(stored)).fraction == 1


def test_replacing_a_classmates_matricula_is_flagged_and_earns_under_half():
    copied = json.loads(json.dumps(SOLVED).replace("2026001", "2026002"))
    result = marked(copied)
    assert result.fraction < 0.5
    assert shifts.issued_to(EXERCISE, copied) == "2026001"
    assert "2026001" in kinds.strays(EXERCISE, copied)[0]


def test_damaged_cases_are_dealt_again_and_named():
    damaged = SOLVED | {"casos": SOLVED["casos"][:500]}
    assert (marked(damaged).fraction, len(kinds.strays(EXERCISE, damaged))) == (1, 1)


@pytest.mark.parametrize(
    "answer",
    ["sim", ["x"], {"decisoes": "x"}, {"casos": "1:!!"}, {"casos": "9:x"}, {"treino": ["x"]}],
)
def test_an_answer_of_any_shape_is_marked(answer):
    assert marked(answer).fraction == 0
    assert kinds.strays(EXERCISE, answer)
    assert kinds.describe(EXERCISE, answer)


def test_the_graded_widget_is_handed_no_verdict():
    reply = shifts.respond(EXERCISE, {"matricula": "2026001", "next": True}, studying=False)
    assert set(reply) == {"answer", "store", "untouched", "notice", "offers", "shifts"}
    shown = [case for shift in reply["shifts"] for case in shift["cases"]]
    assert {key for case in shown for key in case} == {"key", "words", "draft", "filed", "lines"}
    with pytest.raises(AuroraError, match="matrícula"):
        shifts.respond(EXERCISE, {"matricula": ["x"]}, studying=False)


def train(stored, choose, cases=5):
    decisions = {
        one.key: choose(one).stored() | {"registrada": "sim"}
        for one in opened(stored["casos"])[1][:cases]
    }
    return shifts.respond(EXERCISE, {"treino": stored | {"decisoes": decisions}}, studying=True)


def test_self_study_never_judges_graded_cases():
    reply = train(SOLVED, lambda one: one.right)
    assert reply["verdicts"] == {}
    assert reply["treino"]["casos"] != SOLVED["casos"]


def test_three_clean_shifts_in_a_row_complete_the_training():
    reply = shifts.respond(EXERCISE, {"treino": {"semente": "s"}}, studying=True)
    assert list(train(reply["treino"], lambda one: one.right, cases=1)["verdicts"]) == ["1.1"]
    streaks = []
    for clean in (True, False, True, True, True):
        played = train(
            reply["treino"], lambda one, clean=clean: one.right if clean else Choice(YES)
        )
        streaks.append(played["streak"])
        reply = shifts.respond(EXERCISE, {"treino": played["treino"], "next": True}, studying=True)
    assert (streaks, reply["best"], reply["goal"]) == ([1, 0, 1, 2, 3], 3, 3)
    _, seen, missed, blocked, _ = zip(*reply["tally"], strict=True)
    assert (sum(seen), sum(missed) > 0, sum(blocked)) == (25, True, 0)


@pytest.mark.parametrize("wrong", [{"state": "x"}, {"line": "x"}])
def test_a_shift_with_every_decision_right_is_not_clean_if_it_would_lose_marks(wrong):
    reply = shifts.respond(EXERCISE, {"treino": {"semente": "s"}}, studying=True)
    played = train(reply["treino"], lambda one: replace(one.right, **wrong))
    assert (played["streak"], sum(row[-1] for row in played["tally"])) == (0, 5)
    assert all(not v["whole"] and v["whyState"] for v in played["verdicts"].values())
