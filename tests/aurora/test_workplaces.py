"""Workplace files: their mistakes, their sensitive actions, and those of format 1."""

from pathlib import Path

import pytest

from aurora.catalog import Catalog, shipped
from aurora.catalog.workplaces import workplace, workplaces
from aurora.contracting.jobs import Role
from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.kinds import contract, shifts
from autograder.course import bundled

SAMPLE = next(bundled().glob("autograder/*/samples/workplace/workplace.toml"))
RELEASED = Path(__file__).parents[1] / "fixtures/v2/plantao/content"
OLD_PAYROLL = (RELEASED / "workplaces/pessoal.toml").read_text(encoding="utf-8")
SENSITIVE = {act.name for place in workplaces(shipped()) for act in place.actions if act.sensitive}


def own_place(old="", new=""):
    text = SAMPLE.read_text(encoding="utf-8").replace(old, new)
    return workplace(shipped().overlaid({"workplaces/meu.toml": text}), "meu")


def free_actions(catalog, students):
    for student in map(str, range(2026_001, 2026_001 + students)):
        for shift in shifts.issued(catalog.exercise("turnos"), student).shifts:
            yield from (rule.action for rule in shift.rules if not rule.needs_approval)
        job = contract.issued(catalog.exercise("contrato"), student)
        yield from (duty.name for duty in job.duties if duty.role is Role.FREE)


def test_no_sensitive_action_is_ever_free_and_every_other_one_is_at_times():
    assert {"trocar conta bancária", "abonar falta", "liberar visitante"} < SENSITIVE
    actions = {act.name for place in workplaces(shipped()) for act in place.actions}
    assert set(free_actions(shipped(), 300)) == actions - SENSITIVE


def test_a_stored_courses_copies_read_as_the_shipped_workplaces():
    assert workplaces(shipped().overlaid(RELEASED)) == workplaces(shipped())


@pytest.mark.parametrize("name", ["pessoal", "meu_rh"])
def test_an_edited_or_renamed_copy_of_format_1_frees_no_salary_change(name):
    others = {file: text for file, text in shipped().files.items() if "workplaces" not in file}
    edited = OLD_PAYROLL.replace("Seu Amauri", "a gerente Vera").replace(
        "trocar conta ", "Trocar conta\xa0"
    )
    free = set(free_actions(Catalog(others | {f"workplaces/{name}.toml": edited}), 10))
    assert len(free) >= 2
    assert {*map(fold, free)}.isdisjoint(map(fold, SENSITIVE))


def test_an_action_that_is_known_to_be_sensitive_needs_no_mark():
    assert own_place("sensitive = true", "") == own_place()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("O banho custa {valor}", "O banho custa {preco}", "topics, nº 1, fact.*{valor}"),
        ("de desconto para {pessoa}", "de desconto", "actions, nº 3, says.*{pessoa}"),
        ('"R$ 70", "R$ 80"', '"R$ 70", "R$ 70"', "topics, nº 2.*values"),
        ('name = "dar desconto"', 'name = "agendar banho"', "actions.*sem repetir"),
        ('name = "dar desconto"', 'name = "Consultar fonte"', "actions, nº 3, name"),
        ("repeatable = true", "", "repeatable = true"),
        ('label = "Pacote"', 'label = "Pacote"\nsensitive = true', "duas ações que não sejam"),
        ('"Dona Lurdes"', '""', "boss.*em branco"),
        ("boss =", "chefe =", "chefe"),
    ],
)
def test_a_mistake_in_a_workplace_names_the_file_the_key_and_the_remedy(right, wrong, message):
    with pytest.raises(AuroraError, match=f"workplaces/meu.toml.*{message}"):
        own_place(right, wrong)
