"""What the feedback and the class report say."""

import html
import json
import re
from pathlib import Path

import pytest

from aurora import kinds
from aurora.catalog import shipped
from autograder import invocation
from autograder.course import Course
from autograder.scoring import score
from tests.autograder import classroom as room
from tests.autograder import rain
from tests.autograder.classroom import DOUBTFUL, KEY, export_class, grade_class, hand_in

SWAPPED = KEY["paradas"] | {"caso_e": "sem_autorizacao"}
SHARED = "Fiz as três etapas, como o caderno pedia, e anotei tudo no registro da simulação. " * 2


def text_of(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", page)).split())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = room.new_course(tmp_path_factory.mktemp("curso"))
    files = hand_in("Ana", "1", paradas=SWAPPED, relato=SHARED)
    files |= hand_in("Bia", "2", paradas=SWAPPED, relato=SHARED.upper())
    files |= hand_in("Caio", "3", **dict.fromkeys(KEY) | {"relato": DOUBTFUL, "execucao": "feita"})
    room.grade(course, files | hand_in("<img src=x>", "4", relato="<script>alert(1)</script>"))
    return course


@pytest.fixture(scope="module")
def report(course):
    return (course.root / "reports/agentes/relatorio.html").read_text(encoding="utf-8")


def test_feedback_explains_each_miss(course):
    (missed,) = (m for m in score("paradas", SWAPPED, KEY["paradas"]).marks if not m.met)
    page = text_of(room.feedback(course, "1"))
    assert "12 de 14" in page
    assert f"✗ {missed.label} {missed.given} {missed.hint}" in page
    assert f"“{missed.reread}”" in page
    assert SHARED.strip() in page


def test_feedback_holds_the_key_only_on_request(course):
    keys = [KEY["relato"], KEY["correcao"], KEY["registro_corrigido"]["evidencia"]]
    keys += ["Gabarito", kinds.describe(shipped().exercise("paradas"), KEY["paradas"])[0][1]]
    export_class("feedback", course, key=True)
    assert all(key in text_of(room.feedback(course, "3")) for key in keys)
    export_class("feedback", course)
    notebooks = "".join(p.read_text("utf-8") for p in course.root.glob("autograded/3/*/*.ipynb"))
    assert not any(key in text_of(room.feedback(course, "3")) + notebooks for key in keys)


def test_a_provisional_grade_says_so(course):
    assert "A nota ainda não saiu" in room.feedback(course, "3")
    assert "40 dos 160 caracteres" in room.rows(course)["3"]["notes"]


def test_the_report_shows_confusions_copies_and_the_queue(course, report):
    text = text_of(report)
    assert re.search(r"fora do escopo [^.]* encerrado: sem autorização 2 ", text)
    assert f"{shipped().exercise('relato').title}: Ana (1); Bia (2)" in text
    assert re.search("Caio 3 Critério em dúvida.*Texto incompleto", text.split("Notas retidas")[-1])
    rows = room.rows(course)
    assert float(rows["1"]["correcao"]) == 15  # the reference's own words, flagged and not punished
    assert "igual ao gabarito" in text


def test_pages_are_self_contained_and_students_text_stays_text(course, report):
    for page in (report, room.feedback(course, "4")):
        assert "&lt;img src=x&gt;" in page
        assert not re.search(r"<(script|img|link)|https?://", page)
    links = re.findall(r'href="([^#"]+)"', report)
    assert len(links) == 4
    assert all((course.root / "reports/agentes" / link).is_file() for link in links)


def test_the_report_gives_commands_as_they_were_typed(course, monkeypatch):
    monkeypatch.setattr(invocation, "COMMAND", "python3 start.py")
    monkeypatch.chdir(course.root.parent)
    export_class("csv", Course(Path(course.root.name)))
    text = text_of((course.root / "reports/agentes/relatorio.html").read_text("utf-8"))
    assert f"python3 start.py review --course {course.root.name}" in text
    assert invocation.command_for("grade", Path("minha turma")).endswith(
        ("'minha turma'", 'turma"')
    )


def test_feedback_and_report_tell_which_attempts_count(tmp_path):
    course = room.new_course(tmp_path)
    room.grade(course, hand_in("Ana", "1", created="2026-03-02", paradas=SWAPPED))
    second = dict.fromkeys(KEY) | {"paradas": KEY["paradas"]}
    rows = room.grade(course, hand_in("Ana", "1", created="2026-03-09", **second), "b.zip")
    assert rows["1"]["notes"] == "2 tentativas; vale a 2ª em paradas; e a 1ª no resto."
    assert (rows["1"]["score"], rows["1"]["attempts"]) == (100, "2")
    report = (course.root / "reports/agentes/relatorio.html").read_text("utf-8")
    title = re.escape(shipped().exercise("paradas").title)
    for page in (room.feedback(course, "1"), report):
        assert re.search(
            rf"/03/2026.*todas as outras.*/03/2026[^V]*Vale em “{title}”\.", text_of(page)
        )


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("e.pdf", b"%PDF-1.7", "é um PDF"), ("e.ipynb", b'{"cells": [{"cell_ty', "está cortado")],
)
def test_feedback_says_that_a_file_could_not_be_read(tmp_path, name, content, said):
    course = room.new_course(tmp_path)
    files = hand_in("Bia", "2") | {f"Ana Luz_7_assignsubmission_file/{name}": content}
    (key,) = (row["gradebook_id"] for row in room.grade(course, files).values() if not row["score"])
    before_the_marks = text_of(room.feedback(course, key)).split("Exercício")[0]
    assert f"“{name}” {said}" in before_the_marks


def test_a_course_on_another_subject_shows_its_own_name_and_ordinary_cells(tmp_path):
    course = rain.new_course(tmp_path)
    (source,) = course.root.glob("source/*/*.ipynb")
    flags = {"grade_id": "opine", "grade": True, "solution": True, "points": 5, "schema_version": 3}
    cell = {"cell_type": "markdown", "metadata": {"nbgrader": flags | {"locked": False}}}
    lesson = json.loads(source.read_bytes())
    lesson["cells"].append(cell | {"id": "opine", "source": "A resposta de quem ensina."})
    source.write_bytes(room.as_bytes(lesson))
    (notebook,) = rain.hand_in("Ana", "1", rain.TEXTS[0]).values()
    notebook["cells"].append(cell | {"source": "Gosto de <b>chuva</b>."})
    grade_class(room.deliver(tmp_path / "turma", {"e.ipynb": notebook}), course)
    feedback = room.feedback(course, "1", rain.NAME)
    report = (course.root / "reports" / rain.NAME / "relatorio.html").read_text("utf-8")
    assert "Gosto de <b>chuva</b>." in text_of(feedback)
    assert "quem ensina" not in feedback
    assert "Falta a sua nota em “Questão opine”." in text_of(report)
    for page in map(text_of, (feedback, report)):
        assert "Ciências · clima" in page
        assert not re.search("Oficina|Aurora|[Aa]gente|Plantão", page)
