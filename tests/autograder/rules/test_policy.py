"""The course's settings file."""

from dataclasses import replace

import pytest

from aurora.errors import AuroraError
from autograder.course import Course, bundled
from autograder.rules.policy import DAY, FILE, TEMPLATE, Late, Policy, load_policy
from autograder.rules.tasks import steps_of, tasks_of
from tests.autograder.classroom import AGENTES


def test_the_template_and_a_folder_without_it_have_the_defaults(tmp_path):
    assert load_policy(TEMPLATE.parent) == load_policy(tmp_path) == Policy()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('= "mais recente"', '= "nova"', "attempts.*mais recente, melhor, primeira, último"),
        ("attempts =", "atempts =", "atempts.*attempts, scale"),
        ("scale = 10", "scale = 0", "scale.*de 1 a 1000"),
        ("scale = 10", 'scale = "dez"', "scale.*um número"),
        ("scale = 10", "scale = 7,5", "linha"),
        ("percent = 0", "percent = 120", "late.percent.*de 0 a 100"),
        ("# agentes = [1, 2, 3]", "agentes = [1, 9]", "steps.agentes.*1, 2, 3, 4, 5, 6, 7"),
        ("# agentes = [1, 2, 3]", "agentes = []", "steps.agentes.*1, 2, 3, 4, 5, 6, 7"),
        ("# agentes", "agente", "steps.agente.*Valem: agentes"),
        ("format = 1", "format = 2", "vers|format"),
    ],
)
def test_a_wrong_setting_names_file_key_and_valid_values(tmp_path, old, new, said):
    (tmp_path / "source").symlink_to(bundled() / "source")
    (tmp_path / FILE).write_text(TEMPLATE.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(AuroraError, match=said) as caught:
        tasks_of(Course(tmp_path))
    assert FILE in str(caught.value)


def test_steps_are_named_by_number_by_place_or_by_notebook():
    task, *_ = tasks_of(Course(bundled()), Policy(steps={"agentes": (1, "03_aprovacao")}))
    assert task.notebooks == ("01_fluxo_ou_agente", "03_aprovacao")
    assert {question.notebook for question in task.questions} == set(task.notebooks)
    assert steps_of(replace(AGENTES, notebooks=("a", "b"))) == {1: "a", 2: "b"}


def test_a_started_day_counts_up_to_the_limit():
    late = Late(percent=5, percent_per_day=10, maximum_percent=30, grace_minutes=15)
    shares = [late.share(seconds) for seconds in (0, 900, 901, DAY, DAY + 1, 9 * DAY)]
    assert shares == [0, 0, 0.15, 0.15, 0.25, 0.3]


def test_a_half_rounds_up_and_extra_credit_stops_at_the_top():
    assert [Policy(decimals=1).grade(score, 100) for score in (62.5, 86.5, 104)] == [6.3, 8.7, 10]
