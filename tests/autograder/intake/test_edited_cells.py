"""An answer that no widget could have written is recovered, or else named."""

import json
import unicodedata

import pytest

from aurora.notebook import cells
from tests.autograder import classroom as room
from tests.autograder.classroom import FIXTURES, KEY, code, deliver, hand_in, received, under


def test_the_sample_of_edited_cells(tmp_path):
    room.grade_class(FIXTURES / "edited-cells.zip", course := room.new_course(tmp_path))
    rows = {row["name"]: row for row in room.rows(course).values()}
    for name in ("Controle", "Celulas Juntas", "Juntas Com Copia", "Recuo", "Dividida"):
        assert (rows[name]["score"], rows[name]["status"], rows[name]["notes"]) == (100, "ok", "")
    for name, cause in (("Acentos Perdidos", "perdeu os acentos"), ("Tecla Solta", "“codnversa”")):
        assert (rows[name]["status"], cause in rows[name]["notes"]) == ("attention", True)


@pytest.mark.parametrize("mark", ["?", "??", "\ufffd"])
def test_lost_accents_are_named_and_the_name_is_still_ones_own(tmp_path, mark):
    ((name, notebook),) = hand_in("Érica Fictícia", "2026002").items()
    text = "".join(c if c.isascii() else mark for c in json.dumps(notebook, ensure_ascii=False))
    files = {f"Érica Fictícia_5_assignsubmission_file/{name}": text}
    (person,) = received(deliver(tmp_path / "turma.zip", files))
    assert (person.id, person.name) == ("2026002", "Érica Fictícia")
    assert person.problems
    assert all("perdeu os acentos" in problem for problem in person.problems)


def test_decomposed_accents_are_the_same_answer(tmp_path):
    ((name, notebook),) = hand_in("Ana", "1").items()
    text = unicodedata.normalize("NFD", json.dumps(notebook, ensure_ascii=False))
    assert received(deliver(tmp_path / "turma.zip", {name: text}))[0].answers == KEY


@pytest.mark.parametrize("exercise", ["paradas", "relato"])
def test_a_cell_split_anywhere_is_put_together(tmp_path, exercise):
    source, files = cells.render(exercise, KEY[exercise]), {}
    for at in range(1, len(source), 7):
        (notebook,) = hand_in("", "", **{exercise: None}).values()
        notebook["cells"][2:2] = [code(source[:at].strip("\n")), code(source[at:].strip("\n"))]
        files |= under(f"{at}/", {"e.ipynb": notebook})
    people = received(deliver(tmp_path / "turma.zip", files))
    assert [p.id for p in people if (p.answers, p.problems) != (KEY, ())] == []


def test_a_stray_key_in_a_closed_answer_changes_nothing_in_silence(tmp_path):
    files = {}
    for exercise in ("permissoes", "ciclo", "barreiras"):
        source = cells.render(exercise, KEY[exercise])
        for at in range(0, len(source), 3):
            (notebook,) = hand_in("", "").values()
            edited = source[:at] + "x" + source[at:] if at % 2 else source[:at] + source[at + 1 :]
            notebook["cells"][list(KEY).index(exercise)] = code(edited)
            files[f"{exercise}-{at}/e.ipynb"] = notebook
    people = received(deliver(tmp_path / "turma.zip", files))
    assert len(people) == len(files)
    assert [p.id for p in people if p.answers != KEY and not p.problems] == []
