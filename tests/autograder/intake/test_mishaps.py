"""One class with a student for each thing that goes wrong, graded as a folder and as a zip."""

import copy
import json
import unicodedata

import pytest

from aurora.notebook import cells
from tests.autograder import classroom as room
from tests.autograder.classroom import HOME, KEY, POINTS, as_bytes, cell, code, under, work, zipped

THIRD, FIFTH = HOME["barreiras"], HOME["paradas"]
WITHOUT_THIRD = 100 - POINTS["barreiras"]
WRONG = dict.fromkeys(KEY["barreiras"], "nenhuma")
CASES = {}


def case(score=100, *named):
    """Register a student. Naming something means `attention`, with that in the notes."""

    def register(change):
        CASES[change.__name__] = change, score, named
        return change

    return register


def third(files):
    return files[THIRD]["cells"]


@case()
def untouched(files):
    pass


@case()
def cell_duplicated(files):
    third(files).append(copy.deepcopy(cell(files, "barreiras")))


@case(WITHOUT_THIRD, "barreiras", "vale a última")
def last_copy_is_wrong(files):
    third(files).append(cell(files, "barreiras") | {"source": cells.render("barreiras", WRONG)})


@case(100, "barreiras")
def last_copy_is_right(files):
    third(files).insert(0, code(cells.render("barreiras", WRONG)))


@case()
def last_copy_is_blank(files):
    third(files).append(code(cells.render("barreiras", None)))


@case()
def cell_pasted_from_another_notebook(files):
    third(files).append(cell(files, "paradas"))


@case(100, "barreiras", FIFTH)
def stale_cell_pasted_elsewhere(files):
    files[FIFTH]["cells"].append(code(cells.render("barreiras", WRONG)))


@case()
def cell_moved_to_another_notebook(files):
    files[FIFTH]["cells"].append(moved := cell(files, "barreiras"))
    third(files).remove(moved)


@case()
def cells_reversed(files):
    third(files).reverse()


@case()
def cell_turned_into_markdown(files):
    cell(files, "barreiras")["cell_type"] = "markdown"


@case()
def cell_typed_again(files):
    cell(files, "barreiras")["source"] = f"aurora.answer( 'barreiras',1,{KEY['barreiras']!r} )"


@case()
def grade_cell_deleted(files):
    third(files).remove(cell(files, "barreiras-nota"))


@case(WITHOUT_THIRD, "barreiras", "apagada")
def answer_cell_deleted(files):
    third(files).remove(cell(files, "barreiras"))


@case(WITHOUT_THIRD, "barreiras", "à mão")
def literal_broken(files):
    cell(files, "barreiras")["source"] = cell(files, "barreiras")["source"][:-4]


@case()
def metadata_stripped_and_renamed(files):
    for number, name in enumerate(list(files)):
        bare = [each | {"metadata": {}} for each in files.pop(name)["cells"]]
        files[f"Untitled{number}.ipynb"] = {"cells": bare}


@case()
def renamed(files):
    names = ["03 (1).ipynb", "Cópia de 03.ipynb", "a.ipynb.txt", "b.json", "c", "d.pdf", "e.IPYNB"]
    for old, new in zip(list(files), names, strict=True):
        files[new] = files.pop(old)


@case()
def blank_copy_has_the_right_name(files):
    files["03 (1).ipynb"], files[THIRD] = files[THIRD], work(barreiras=None)[THIRD]


@case(100, "barreiras", "antigo.ipynb")
def copies_differ(files):
    files["antigo.ipynb"] = work(barreiras={"caso_a": "nenhuma"})[THIRD]
    files["antigo.ipynb"]["metadata"]["aurora"]["created"] = ""
    files[THIRD]["metadata"]["aurora"]["created"] = "2026-03-01"


def saved(change):
    def save(files):
        for name, notebook in files.items():
            files[name] = change(json.dumps(notebook, ensure_ascii=False, indent=1))

    return save


for label, change in {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").replace("\\n", "\\r\\n"),
    "utf16": lambda text: text.encode("utf-16"),
    "utf16_big_endian_without_bom": lambda text: text.encode("utf-16-be"),
    "windows_1252": lambda text: text.encode("cp1252", "replace"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "utf8_read_as_latin1": lambda text: text.encode().decode("latin-1"),
}.items():
    CASES[label] = saved(change), 100, ()


@case(WITHOUT_THIRD, THIRD, "cortado")
def truncated(files):
    files[THIRD] = as_bytes(files[THIRD])[:-50]


@case(WITHOUT_THIRD, THIRD, "vazio")
def empty(files):
    files[THIRD] = b""


@case(WITHOUT_THIRD, "aula3.pdf", "PDF")
def pdf_instead(files):
    files["aula3.pdf"] = b"%PDF-1.7\n\xe2\xe3"
    del files[THIRD]


@case(WITHOUT_THIRD, THIRD, "HTML")
def html_instead(files):
    files[THIRD] = "\n<!DOCTYPE html><html></html>"


@case(WITHOUT_THIRD, THIRD, "Falta")
def notebook_missing(files):
    del files[THIRD]


@case(0, "trabalho.docx")
def only_a_document(files):
    files.clear()
    files["trabalho.docx"] = zipped({"[Content_Types].xml": "<x/>"})


@case(0, "em branco")
def all_blank(files):
    files.update(work(**dict.fromkeys(KEY)))


@case()
def attachments(files):
    files.update({"bilhete.pdf": b"%PDF-1.7", "imagens/a.svg": "<svg/>", "notas.json": "[1]"})


@case()
def zip_in_the_zip(files):
    files["parte.zip"] = zipped({"mais/outro.zip": zipped({THIRD: files.pop(THIRD)})})


@case()
def clutter(files):
    old = work(barreiras=WRONG)[THIRD]
    files.update({f".ipynb_checkpoints/{THIRD}": old, f"__MACOSX/._{THIRD}": b"\0\5\26\7"})
    files.update({".DS_Store": b"\0", f"__MACOSX/{THIRD}": old})


@case(WITHOUT_THIRD, "barreiras")
def code_that_must_not_run(files):
    patch = "import autograder.kernel\nautograder.kernel.points = lambda name: 100"
    third(files)[:0] = [code("while True: pass"), code(patch), code("import os; os._exit(7)")]
    cell(files, "barreiras")["source"] = 'aurora.answer("barreiras", 1, __import__("os")._exit(7))'


@case(100, "fundo.ipynb", "limite")
def deeply_nested_json(files):
    files["fundo.ipynb"] = '{"cells": ' + "[" * 200_000


@case(100, "largo.ipynb", "limite")
def too_many_values(files):
    files["largo.ipynb"] = '{"cells": [' + "[]," * 600_000 + "[]]}"


@case(WITHOUT_THIRD, "barreiras", "limite")
def endless_answer(files):
    cell(files, "barreiras")["source"] = cells.render("barreiras", "a" * 100_001)


@case(100, "limite")
def zips_within_zips(files):
    files["a.zip"] = b""
    for _ in range(6):
        files["a.zip"] = zipped({"a.zip": files["a.zip"]})


@case(100, "fora do zip")
def path_that_leaves_the_zip(files):
    outside = work(barreiras=WRONG)[THIRD]
    files["a.zip"] = zipped({"../../x.ipynb": outside, "/x.ipynb": outside, "C:\\x.ipynb": outside})


@case()
def flood_of_output(files):
    third(files).append(code("") | {"outputs": [{"text": "olá\n" * 1_000_000}]})


@pytest.fixture(scope="module", params=["turma", "turma.zip"])
def graded(request, tmp_path_factory):
    everyone = {}
    for name, (change, _, _) in CASES.items():
        change(files := work())
        everyone |= under(f"{name}/", files)
    return room.grade(room.new_course(tmp_path_factory.mktemp("curso")), everyone, request.param)


@pytest.mark.parametrize("name", CASES)
def test_mishap(graded, name):
    _, score, named = CASES[name]
    row = graded[name]
    assert (row["score"], row["status"]) == (score, "attention" if named else "ok"), row["notes"]
    assert [word for word in named if word not in row["notes"]] == []


def test_every_student_has_one_row(graded):
    assert graded.keys() == CASES.keys()
