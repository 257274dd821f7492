import pytest

from aurora import calls as kernel
from aurora.notebook import cells


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(kernel, "_display", outputs.append)
    return outputs


def test_opening_a_notebook_runs_only_the_courses_calls(shown, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    kernel.run_cell(f'{trap}\naurora.simulate("aurora", "consultar fonte")')
    kernel.run_cell(f"{trap}\n{cells.render('execucao', 'feita')}")
    kernel.run_cell(f"aurora.simulate({trap})")
    register, exercise, complaint = shown
    assert register.rows[0].action == "consultar fonte"
    assert exercise.value == "feita"
    assert "foi alterada" in complaint.text
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("call", ['aurora.explore("nada")', 'aurora.answer("nada", 1, None)'])
def test_an_unknown_name_gets_a_plain_message(shown, call):
    kernel.run_cell(call)
    assert "“nada” não existe" in shown[0].text


def test_under_nbgrader_an_answer_is_printed_as_text(monkeypatch, capsys, shown):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    kernel.answer("execucao", 1, "<b>feita</b>")
    assert (capsys.readouterr().out, shown) == ("Ação executada: <b>feita</b>\n", [])
