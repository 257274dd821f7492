import json
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from aurora.notebook import cells
from aurora.notebook.cells import AnswerCell, DamagedCellError

TRICKY = st.sampled_from(
    ['"', "'", '"""', "\\", "\n", "\r", "\0", "\x0c", "\x85", "\u2028", "🙂", "%time ", "?", ")"]
)
TEXT = st.lists(TRICKY | st.text(max_size=5)).map("".join)
VALUES = st.recursive(
    TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=5
)


@given(VALUES)
@example('")\naurora.answer("ciclo", 1, "outro')
@example(None)
def test_any_answer_survives_the_file_the_parser_and_a_kernel(value):
    source = json.loads(json.dumps(cells.render("relato", value), ensure_ascii=False).encode())
    assert cells.parse(source) == AnswerCell("relato", value)
    assert cells.parse(TransformerManager().transform_cell(source)).value == value
    assert cells.exercise_of(source) == "relato"


@pytest.mark.parametrize(
    "source",
    [
        "aurora.answer('ciclo',1,['a','b',])",
        cells.render("ciclo", ["a", "b"]).replace(" ", "\xa0"),
        f"!pip install x\n{cells.render('ciclo', ['a', 'b'])}\nisto aqui é para responder?",
        '\ufeff  aurora . answer ( "ciclo" , 1 , ("a", "b") )\r\n',
        'while True: pass\naurora.answer("ciclo", 1, None)\naurora.answer("ciclo", 1, ["a", "b"])',
    ],
)
def test_a_retyped_cell_is_read(source):
    assert cells.parse(source) == AnswerCell("ciclo", ["a", "b"])


@pytest.mark.parametrize(
    "call",
    [
        'aurora.answer("relato", 1, "sem fim)',
        'aurora.answer("relato", 1)',
        'aurora.answer("relato", 1, open("x").read())',
        'aurora.answer("relato", 1, {1.5j})',
        'aurora.answer("relato", 99, "do futuro")',
        '# aurora.answer("relato", 1, "comentada")',
        "aurora.answer(“relato”, 1, “do editor de texto”)",
        "# Exercício relato: responda no quadro abaixo.\nminha resposta em prosa",
        pytest.param('aurora.answer("relato", 1, ' + "[" * 9999 + "]" * 9999 + ")", id="deep"),
        pytest.param(f'aurora.answer("relato", 1, "{"x" * cells.MAX_CHARACTERS}")', id="huge"),
    ],
)
def test_a_damaged_cell_names_its_exercise(call):
    with pytest.raises(DamagedCellError, match="exercício relato"):
        cells.parse(call)


def test_half_an_emoji_can_still_be_stored_as_utf8():
    assert cells.parse(cells.render("relato", "a\ud83d")).value == "a\ufffd"
    assert cells.parse(r'aurora.answer("relato", 1, "\ud83d\ude42")').value == "🙂"


def test_format_1_stays_readable():
    stored = '# Exercício x: responda no quadro abaixo.\nimport aurora\naurora.answer("x", 1, {\n  "a": "b"\n})'  # noqa: E501
    assert cells.parse(stored) == AnswerCell("x", {"a": "b"})


def test_a_students_kernel_loads_no_heavy_library(references):
    script = f"""
import sys, aurora.widgets, autograder.study
for exercise, reference in {references!a}.items():
    assert autograder.study.check(exercise, reference, reference)["fraction"] == 1
print(sorted({{"nbgrader", "pandas", "numpy", "sklearn"}} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-"], input=script, text=True).strip() == "[]"


def test_merged_cells_give_up_each_answer_and_name_each_loss():
    whole, broken = cells.render("ciclo", ["a"]), cells.render("relato", "b")[:-2]
    indented = "\n".join(f"  {line}" for line in cells.render("paradas", {"a": "b"}).splitlines())
    headless = "# Exercício execucao: responda no quadro abaixo."
    found = cells.find("\n\n".join(["Um texto.", whole, broken, indented, headless]))
    assert [(cell.exercise, getattr(cell, "value", "lost")) for cell in found] == [
        ("ciclo", ["a"]),
        ("relato", "lost"),
        ("paradas", {"a": "b"}),
        ("execucao", "lost"),
    ]
