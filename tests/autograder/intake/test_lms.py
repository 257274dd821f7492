"""Each LMS's names for its files."""

from datetime import datetime

import pytest

from autograder.intake.lms import account
from autograder.intake.tree import File

NINE = datetime(2026, 11, 1, 9).timestamp()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ana Exemplo_4_assignsubmission_file", {"lms": "Moodle", "id": "4", "lasting": False}),
        ("Participant_8_assignsubmission_file_e.ipynb", {"id": "8", "anonymous": True}),
        ("Grupo 1_1_assignsubmission_file", {"name": "Grupo 1", "group": True}),
        ("Grupo 1-Ana Exemplo_4_assignsubmission_file", {"id": "4", "group": False}),
        ("exemploana_LATE_55_9_e.ipynb", {"lms": "Canvas", "id": "55", "late": True}),
        ("exemploana_55_text.html", {"name": "exemploana", "id": "55"}),
        ("anon_x7Kq2_9001_e.ipynb", {"lms": "Canvas", "id": "x7Kq2", "anonymous": True}),
        ("LATE_anon_23456_9001_e.ipynb", {"id": "23456", "name": "", "late": True}),
        ("5501-77 - Ana Exemplo - Nov 1, 2026 900 AM", {"id": "5501", "time": NINE}),
        ("5501-77 - Ana Sá-Lima - Nov 1, 2026 1205 AM - e.ipynb", {"name": "Ana Sá-Lima"}),
        ("5501-77 - Ana Exemplo - 1 de novembro de 2026 0900", {"time": NINE}),
        ("5501-77 - Ana Exemplo - Nov 1, 2026 900 PM", {"time": NINE + 12 * 3600}),
        ("Tarefa_bficticia_attempt_2026-11-01-09-00-00_e.pdf", {"id": "bficticia", "time": NINE}),
        ("Tarefa_bia_f_attempt_2026-11-01-09-00-00.txt", {"id": "bia_f", "receipt": True}),
        ("entrega-agentes-1 - Bia Fictícia.ipynb", {"lms": "Drive", "name": "Bia Fictícia"}),
        ("e - Bia Fictícia (1).ipynb.txt", {"name": "Bia Fictícia"}),
    ],
)
def test_a_name_gives_its_account(name, expected):
    found = account(File(name))
    assert {field: getattr(found, field) for field in expected} == expected


@pytest.mark.parametrize(
    "name",
    [
        "entrega-agentes-1 - Copia.ipynb",
        "e - Versão Final.ipynb",
        "ana_2026_1_final.zip",
        "a.ipynb",
    ],
)
def test_a_name_that_a_student_chose_gives_none(name):
    assert account(File(name)) is None


def test_blackboards_receipt_tells_the_title_from_the_user():
    stem = "Passo_1_bia_f_attempt_2026-11-01-09-00-00"
    receipt = File(f"{stem}.txt", text="Name: Bia Fictícia (bia_f) Assignment: Passo_1")
    found = account(File(f"{stem}_e.pdf"), {receipt.name: receipt})
    assert (found.id, found.name) == ("bia_f", "Bia Fictícia")
