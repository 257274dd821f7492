"""nbgrader's ordinary cells, beside our exercises and on their own."""

import json
import sys

import nbformat
import pytest
from nbgrader.nbgraderformat import read

from aurora.errors import AuroraError
from autograder.desk.desk import Desk
from autograder.desk.docket import docket
from autograder.editions.build import build
from autograder.nbgrader_adapter.execution import STARTS
from tests.autograder import classroom as room
from tests.autograder.classroom import grade_class


def cell(kind, source, name=None, points=None, **flags):
    new = nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell
    blank = dict.fromkeys(("grade", "solution", "locked", "task"), False) | {"schema_version": 3}
    marks = blank | {"grade_id": name} | flags | ({"points": points} if points else {})
    return new(source, metadata={"nbgrader": marks} if name else {})


def essay(name="redacao"):
    return [
        cell("markdown", "Explique."),
        cell("markdown", "Porque sim.", name, 6, grade=True, solution=True),
    ]


SCHEME = "=== BEGIN MARK SCHEME ===\nsegredo\n=== END MARK SCHEME ==="
PROGRAM = [
    cell(
        "code",
        "def dobro(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION",
        "dobro",
        solution=True,
    ),
    cell("code", "assert dobro(0) == 0", "zero", 1, grade=True, locked=True),
    cell(
        "code",
        "### BEGIN HIDDEN TESTS\nassert dobro(4) == 8\n### END HIDDEN TESTS",
        "quatro",
        3,
        grade=True,
        locked=True,
    ),
    cell("markdown", f"Desenhe o fluxo.\n{SCHEME}", "desenho", 2, task=True, locked=True),
]


@pytest.fixture
def course(tmp_path):
    course = room.new_course(tmp_path / "curso")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    for stem, cells in {"a": [*essay(), *PROGRAM], "b": essay()}.items():
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        room.deliver(course.root / "source/prova", {f"{stem}.ipynb": nbformat.writes(notebook)})
    return course


def answered(course, stem, assignment="prova", **texts):
    notebook = json.loads((course.root / "release" / assignment / f"{stem}.ipynb").read_bytes())
    for each in list(notebook["cells"]):
        if (name := each["metadata"].get("nbgrader", {}).get("grade_id")) in texts:
            each["source"] = texts[name]
            if name == "dobro":
                notebook["cells"].insert(notebook["cells"].index(each), room.code("DOIS = 2"))
    return {f"{stem}.ipynb": notebook}


def states(course):
    rows = room.rows(course, "prova")
    return {
        id: (row["score"], int(row["pending_review"]), row["status"]) for id, row in rows.items()
    }


def test_an_assignment_of_ordinary_cells_alone(course, tmp_path, capsys):
    build(course)
    ran = tmp_path / "ran"
    codes = {
        "ana": "def dobro(n): return DOIS * n",
        "bia": f"open({str(ran)!r}, 'w').close()\ndef dobro(n): return n",
    }
    files = room.under("caio/", answered(course, "a") | answered(course, "b"))
    for id, code in codes.items():
        own = answered(course, "a", dobro=code, quatro="pass") | answered(
            course, "b", redacao="<b>Oi"
        )
        files |= room.under(f"{id}/", own)
    grade_class(room.deliver(tmp_path / "turma.zip", files), course)
    assert states(course) == {"ana": (0, 4, "ok"), "bia": (0, 4, "ok"), "caio": (0, 1, "ok")}
    assert (ran.exists(), "--run-code" in capsys.readouterr().out) == (False, True)
    with room.nbgrader_book(course) as book:
        assert book.find_assignment("prova").max_score == 18
        found = book.find_grade("redacao", "b", "prova", "ana")
        found.manual_score, found.needs_manual_grade = 5, False
        book.find_comment("redacao", "b", "prova", "ana").manual_comment = "Bom começo."
        book.db.commit()

    for run_code in (True, False):
        grade_class(None, course, run_code=run_code)
        assert states(course) == {"ana": (9, 1, "ok"), "bia": (1, 2, "ok"), "caio": (0, 1, "ok")}
    term = Desk(course.root).term()  # a test's outcome is no criterion to review
    assert docket(term, term.task("prova"), course).criteria == {}
    page = room.feedback(course, "ana", "prova")
    assert [text in page for text in ("Bom começo.", "&lt;b&gt;Oi", "Explique.")] == [True] * 3
    assert [text in page for text in ("segredo", "Porque sim", "dobro(4)")] == [False] * 3
    for path in course.root.glob("autograded/*/prova/*.ipynb"):
        with path.open(encoding="utf-8") as notebook:
            nbformat.validate(read(notebook, as_version=4))


UNSTEADY = """import os, runpy
if not os.listdir({failures!r}):
    runpy.run_module("ipykernel_launcher", run_name="__main__")
else:
    os.rmdir(next(os.scandir({failures!r})))"""


def test_a_kernel_that_fails_to_start_costs_the_student_nothing(course, tmp_path, monkeypatch):
    build(course)
    failures = tmp_path / "falhas"
    for number in range(STARTS + 1):
        (failures / str(number)).mkdir(parents=True)
    launch = UNSTEADY.format(failures=str(failures))
    kernel = {"argv": [sys.executable, "-c", launch, "-f", "{connection_file}"]}
    room.deliver(tmp_path / "jupyter/kernels/python3", {"kernel.json": kernel})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    own = answered(course, "a", dobro="def dobro(n): return 2 * n") | answered(course, "b")
    delivery = room.deliver(tmp_path / "turma.zip", room.under("ana/", own))
    with pytest.raises(AuroraError, match="não conseguiu iniciar"):
        grade_class(delivery, course, run_code=True)
    assert Desk(course.root).term().facts.runs == {}
    grade_class(None, course, run_code=True)
    assert (states(course)["ana"][0], [*failures.iterdir()]) == (4, [])


def test_an_ordinary_cell_beside_ours_in_the_one_file_hand_in(tmp_path):
    course, home = room.new_course(tmp_path), room.HOME["ciclo"]
    room.edit_source(course, home, lambda notebooks: notebooks[home]["cells"].extend(essay()))
    ana = room.hand_in("Ana", "1")
    written = cell("markdown", "Acho que sim.", "redacao", 6, grade=True, solution=True)
    next(iter(ana.values()))["cells"].append(written)
    rows = room.grade(course, ana | room.hand_in("Bia", "2"))
    found = [(r["score"], r["max_score"], r["pending_review"], r["status"]) for r in rows.values()]
    assert found == [(100, "106.0", "1", "ok"), (100, "106.0", "0", "attention")]
