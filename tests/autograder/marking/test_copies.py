"""Near copies are grouped, and honest answers to the same question are not."""

import json
import re
from random import Random

import pytest

from aurora.catalog import shipped
from autograder.course import bundled
from autograder.demo.archive import deliver, one_file, under
from autograder.demo.students import sample_student
from autograder.desk.desk import Desk
from autograder.desk.docket import docket
from autograder.desk.receiving import grade
from autograder.marking.copies import course_wording, groups
from tests.autograder import classroom as room

ORIGINAL = (
    "Comecei perguntando ao participante qual curso ele queria, porque sem isso eu só poderia "
    "chutar. Com a resposta na mão, fui olhar o guia e achei a carga horária. Por último montei "
    "um texto curto, que ficou guardado sem envio, e dei o trabalho por terminado."
)


def independent(exercise):
    """Answers that were written apart from each other, long enough to count."""
    files = sorted((bundled() / "data" / "set-apart").glob("*.jsonl"))
    rows = [json.loads(line) for f in files for line in f.read_text("utf-8").splitlines()]
    return sorted({r["text"] for r in rows if r["exercise"] == exercise and len(r["text"]) >= 160})


def grouped(texts, exercise="relato"):
    wording = course_wording(shipped().exercise(exercise), room.AGENTES)
    return [sorted(group) for group in groups(texts, wording)]


def one_in_six(text, start=0):
    words = text.split()
    return " ".join(f"troca{n}" if n % 6 == start else word for n, word in enumerate(words))


@pytest.mark.parametrize(
    "copy",
    [
        f"Bom, {ORIGINAL}",
        ORIGINAL.upper().replace(",", "").replace("Á", "A"),
        " ".join(reversed(re.split(r"(?<=\.) ", ORIGINAL))),
        ORIGINAL.replace("a", "a\u200b"),
        f"{room.KEY['correcao']} {ORIGINAL}",
        *(one_in_six(ORIGINAL, start) for start in range(6)),
    ],
)
def test_a_disguised_copy_is_found(copy):
    assert grouped([ORIGINAL, room.KEY["relato"], copy]) == [[0, 2]]


@pytest.mark.parametrize("exercise", ["relato", "correcao"])
def test_a_class_of_honest_answers_hides_no_copy_and_raises_no_alarm(exercise):
    texts = independent(exercise)
    flagged = sum(len(group) * (len(group) - 1) for group in grouped(texts, exercise))
    assert flagged / (len(texts) * (len(texts) - 1)) < 0.001
    sources = Random(1).sample(range(len(texts)), 40)
    found = grouped(texts + [one_in_six(texts[n], 3) for n in sources], exercise)
    pairs = enumerate(sources, len(texts))
    assert sum(any({*pair} <= {*group} for group in found) for pair in pairs) >= 36


def test_texts_that_only_quote_the_run_or_say_little_are_not_grouped():
    register = "\n".join(" | ".join(row.values()) for row in room.KEY["simulacao"])
    assert grouped([register, f"Meu registro:\n{register}", register]) == []
    assert grouped(["Não sei fazer.", "Não sei fazer.", "", "...", "?!"]) == []


def test_the_report_shows_copies_side_by_side_and_changes_no_grade(tmp_path):
    course, key = room.new_course(tmp_path), room.KEY["correcao"]
    files = room.hand_in("Ana Silva", "1", relato=ORIGINAL, correcao=None)
    files |= room.hand_in("Bia Lima", "2", relato=f"<b>Bom,</b> {ORIGINAL}", correcao=None)
    files |= room.hand_in("Caio Reis", "3", relato=None, correcao=f"Bom, {key}")
    rows = room.grade(course, files)
    report = (course.root / "reports/agentes/relatorio.html").read_text(encoding="utf-8")
    titles = re.findall(r"<summary>(.*)</summary>", report.partition('id="copias"')[2])
    assert [title.partition(":")[2] for title in titles[:2]] == [
        " Ana Silva (1); Bia Lima (2)",
        " Caio Reis (3)",
    ]
    assert "parecido com o gabarito" in titles[1]
    assert f"&lt;b&gt;Bom,&lt;/b&gt; <mark>{ORIGINAL[:-1]}</mark>" in report
    assert rows["3"]["score"] == sum(room.POINTS.values()) - room.POINTS["relato"]


@pytest.mark.parametrize("seed", range(3))
def test_two_hundred_honest_students_are_hardly_ever_taken_for_copiers(seed):
    suspects = set()
    for exercise in ("relato", "correcao"):
        lines = shipped().text(f"exercises/{exercise}/answers.jsonl").splitlines()
        texts = Random(seed).sample(sorted({json.loads(line)["text"] for line in lines}), 200)
        suspects.update(*grouped([room.KEY[exercise], *texts], exercise))
    assert len(suspects - {0}) <= 4


def test_an_honest_class_waits_only_for_the_graders_doubts(course):
    students = [sample_student(room.AGENTES, n) for n in range(200)]
    for exercise in ("relato", "correcao"):
        texts = [text for student in students if (text := student.answers[exercise])]
        assert len(set(texts)) == len(texts) > 190
    files = (under(n, one_file("agentes", student)) for n, student in enumerate(students))
    term = grade(Desk(course.root), deliver(course.root / "turma.zip", files)).term
    held = term.held(task := term.task("agentes"))
    others = [standing for standing in held if standing.held != ["review"]]
    keys = sum(len(one.waiting(term)) for one in docket(term, task, course).criteria.values())
    print(f"{len(held)} held, {len(others)} of them not for review; {keys} verdicts to give")
    assert len(others) <= 4, [hold.notes for standing in others for hold in standing.holds]
    assert 0 < keys < 100


def test_a_short_answer_that_any_right_one_would_share_is_no_copy():
    assert grouped(["O calor do sol faz a água do mar evaporar e subir."] * 2) == []
