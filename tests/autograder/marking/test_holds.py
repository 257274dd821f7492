"""A grade that there is reason to doubt is held until the teacher decides. No other is."""

import base64
import json
import re
import zlib

import pytest

from aurora.errors import AuroraError
from autograder import cases
from autograder.course import Course, bundled
from autograder.desk import verdicts
from autograder.desk.desk import Desk
from autograder.desk.docket import docket
from autograder.editions.build import build
from autograder.publishing.seeds import reseeded
from tests.autograder import classroom as room
from tests.autograder import school
from tests.autograder.classroom import DOUBTFUL, KEY, aurora
from tests.autograder.school import (
    ANA,
    BIA,
    CAIO,
    DORA,
    SENT,
    duty,
    grade,
    lessons,
    moodle,
    outcome,
    solved,
    texts,
)

A, B, C, D = (person[1] for person in (ANA, BIA, CAIO, DORA))
PDF = {"e.pdf": b"%PDF-1.7"}


def score(course, id, task="agentes"):
    return room.rows(course, task)[id]["score"]


def plantao(course, files, name="plantao.zip", *options):
    return grade(course, files, name, *options, task="plantao")


def test_a_held_grade_is_in_no_export_until_it_is_accepted_and_again_once_that_is_undone(course):
    files = moodle(ANA, lessons(ANA, relato=DOUBTFUL)) | moodle(BIA, lessons(BIA))
    sheet = school.worksheet(course.root / "p.csv", {ANA: SENT, BIA: SENT})
    reports = course.root / "reports/agentes"

    def exported():
        said = [aurora(course, "export", name) for name in ("xlsx", "feedback", "gradebook")]
        in_moodle = school.returned(course, sheet)[ANA[0]]
        imported = [row["Nome"] for row in school.table(reports / "moodle-livro-de-notas.csv")]
        zips = [
            *school.pages(reports / "devolutivas.zip"),
            *school.pages(reports / "moodle-devolutivas.zip"),
        ]
        row = school.workbook(reports / "notas.xlsx")[ANA[0]]
        named = [f"Ana Exemplo ({A}): critério em dúvida" in text for text in said]
        return (
            in_moodle,
            len(imported),
            len(zips),
            row["Nota"],
            row["Relate a sua simulação"],
            named,
        )

    assert grade(course, files) == {A: "review", B: 10}
    assert score(course, A) == 88
    held = ("", 1, 2, None, None, [True] * 3)
    assert exported() == held
    assert re.search(
        rf"Ana Exemplo, {A}.*8,8 de 10\n  \[review\].*\n.*{DOUBTFUL}", aurora(course, "holds")
    )
    assert "decisions undo 1" in aurora(course, "holds", "accept", "Ana Exemplo", "--reason", "Li.")
    assert exported() == ("8,80", 2, 4, 8.8, 0, [False] * 3)
    assert grade(course, files) == {A: 8.8, B: 10}
    assert "nada mudou" in aurora(course, "holds", "accept", "--all")
    assert re.search(r"1\. .*Ana Exemplo.*aceito.*Li\.", aurora(course, "decisions"))
    aurora(course, "decisions", "undo", 1)
    assert exported() == held


def test_an_acceptance_covers_only_its_kind_its_person_and_the_work_that_was_seen(course):
    both = {"relato": DOUBTFUL, "correcao": KEY["correcao"]}
    assert grade(course, lessons(ANA, **both) | lessons(BIA, **both)) == dict.fromkeys(
        [A, B], "review;copy"
    )
    aurora(course, "holds", "accept", "--kind", "copy")
    aurora(course, "holds", "accept", A)
    assert outcome(course) == {A: 8.8, B: "review"}
    assert grade(course, lessons(ANA, "2026-11-02", **both, ciclo=None, execucao="x"))[A] == 8.4
    assert (
        grade(course, lessons(ANA, "2026-11-03", **both | {"relato": f"{DOUBTFUL} Sim."}))[A]
        == "review"
    )
    assert grade(course, lessons(CAIO, **both))[C] == "review;copy"
    aurora(course, "people", "mark", C, "3,5", "--exercise", "correcao")
    assert outcome(course)[C] == "review"
    for arguments, cause in {
        (): "--all",
        ("--kind", "cópia"): "review, copy",
        ("Zé",): "ninguém",
    }.items():
        with pytest.raises(AuroraError, match=cause):
            aurora(course, "holds", "accept", *arguments)


def test_the_reference_and_one_essay_sent_twice_are_held_but_no_short_field_is(course):
    essay = texts(BIA)["correcao"]
    files = lessons(ANA, relato=KEY["relato"]) | lessons(BIA) | lessons(DORA)
    assert grade(course, files | lessons(CAIO, correcao=essay)) == {
        A: "copy",
        B: "copy",
        C: "copy",
        D: 10,
    }
    said = aurora(course, "holds")
    assert re.search(rf"gabarito\.\n.*Resposta: .*\n.*Ao lado: {KEY['relato'][:40]}", said)
    assert f"ao de Caio Amostra ({C})" in said
    assert "igual" not in room.feedback(course, B)


def test_a_classmates_file_in_my_folder(course):
    files = moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(CAIO))
    assert grade(course, files) == {A: 10, "101": "owner"}
    assert grade(course, moodle(BIA, lessons(BIA, "2026-11-02"))) == {A: 10, B: 10}


def test_a_loose_file_in_anothers_name_replaces_nothing_until_the_teacher_says_so(course):
    grade(course, moodle(ANA, lessons(ANA)))
    assert grade(course, lessons(ANA, "2026-11-02", execucao="x"), "avulso.zip") == {A: "owner"}
    assert score(course, A) == 100
    assert f"holds use {A} --attempt 2" in aurora(course, "holds")
    aurora(course, "holds", "use", A, "--attempt", 2)
    assert outcome(course) == {A: 9.6}
    aurora(course, "decisions", "undo", 1)
    aurora(course, "holds", "accept", A)
    assert outcome(course) == {A: 10}


@pytest.mark.parametrize("listed", [False, True])
def test_namesakes_with_one_moodle_number_in_two_assignments(course, listed):
    other = (ANA[0], "2025777")
    options = ["--roster", school.roster(course, {ANA: "A", other: "B"})] * listed
    grade(course, room.moodle(ANA[0], 7, lessons(ANA)), "a.zip", *options)
    found = grade(course, room.moodle(ANA[0], 7, lessons(other, "2026-11-02", ciclo=None)), "b.zip")
    assert found == ({A: 10, "2025777": 9.5} if listed else dict.fromkeys([A, "2025777"], "owner"))


def test_an_unknown_namesakes_pdf(course):
    grade(course, room.moodle(ANA[0], 7, lessons(ANA)), day="2026-11-02")
    assert grade(course, room.moodle(ANA[0], 8, PDF), "b.zip", day="2026-11-03") == {A: "owner"}


def test_each_course_has_its_own_cases_and_the_solving_command_earns_nothing(course, tmp_path):
    public, another = Course(bundled()), room.new_course(tmp_path / "outro")
    cases.write_solved(course, A, ANA[0], written := tmp_path / "a.ipynb")
    files = {"a.ipynb": written.read_bytes()} | duty(BIA, solved(public, B))
    files |= duty(CAIO, solved(another, C)) | duty(DORA, solved(course, D))
    assert plantao(course, files) == {A: "key", B: "key", C: "key;altered", D: 10}


def test_plantao_again_on_cases_whose_feedback_went_out(course):
    def half(id):
        answers = solved(course, id)
        return answers | {
            "turnos": answers["turnos"]
            | {"decisoes": dict([*answers["turnos"]["decisoes"].items()][:15])}
        }

    again, begun = {p: solved(course, p[1]) for p in (ANA, BIA)}, solved(course, C)
    assert plantao(course, duty(ANA, half(A)) | duty(BIA, half(B))) == {A: 6.5, B: 6.5}
    assert plantao(course, duty(BIA, again[BIA], "2026-11-02"))[B] == 10
    aurora(course, "export", "feedback")
    before = aurora(course, "cases", A)
    for name, text in reseeded(course.catalog, "outra turma").items():
        (course.root / "content" / name).write_text(text, encoding="utf-8")
    build(course := Course(course.root))
    files = duty(ANA, again[ANA], "2026-11-03") | duty(CAIO, begun) | duty(DORA, solved(course, D))
    assert plantao(course, files) == {A: "key", B: 10, C: 10, D: 10}
    assert (
        "sorteio"
        not in room.feedback(course, C, "plantao") + room.rows(course, "plantao")[C]["notes"]
    )
    assert aurora(course, "cases", A) == before


def test_a_corrected_workplace_holds_nobody_who_began_before(course):
    files = {}
    for person in (ANA, BIA, CAIO):
        files |= duty(person, solved(course, person[1]))
        for path in (course.root / "content/workplaces").iterdir():
            text = re.sub('(?m)^(intro|question) = "', r"\g<0>Olá. ", path.read_text("utf-8"))
            path.write_text(text, encoding="utf-8")
        build(course := Course(course.root))
    assert plantao(course, files) == {A: 10, B: 10, C: 10}


def repacked(answers, change):
    version, body = answers["turnos"]["casos"].split(":")
    change(deal := json.loads(zlib.decompress(base64.b64decode(body))))
    packed = base64.b64encode(zlib.compress(json.dumps(deal).encode())).decode()
    return answers | {"turnos": answers["turnos"] | {"casos": f"{version}:{packed}"}}


def test_only_the_cases_that_were_dealt_count_and_one_damaged_answer_stops_nobody(course):
    def cut(id):
        answers = repacked(solved(course, id), lambda deal: deal.update(shifts=deal["shifts"][:1]))
        decided = {k: v for k, v in answers["turnos"]["decisoes"].items() if k.startswith("1.")}
        return answers | {"turnos": answers["turnos"] | {"decisoes": decided}}

    def relabelled(id):
        answers = repacked(solved(course, "555"), lambda deal: deal.update(student=id))
        return solved(course, id) | {"turnos": answers["turnos"] | {"matricula": id}}

    def unwritable(id):
        answers = solved(course, id)
        answers["turnos"]["decisoes"]["1.1"]["estado"] = -1
        return answers

    def changed(change):
        return lambda id: repacked(solved(course, id), change)

    makers = [
        cut,
        relabelled,
        unwritable,
        changed(lambda deal: deal.update(group="inventada")),
        changed(lambda deal: deal["shifts"][0].update(title="\ud800")),
        changed(lambda deal: deal["shifts"][0]["cases"][0].update(history=7)),
        changed(lambda deal: deal["shifts"][0].update(max_steps=9)),
        lambda id: solved(course, id),
    ]
    files = {}
    for person, make in zip(school.PEOPLE, makers, strict=True):
        files |= duty(person, make(person[1]))
    assert [*plantao(course, files).values()] == ["altered"] * 7 + [10]


@pytest.mark.parametrize(("listed", "expected"), [(False, "owner"), (True, 10)])
def test_cases_of_the_next_matricula_pass_for_a_slip_only_if_the_roster_says_so(
    course, listed, expected
):
    options = ["--roster", school.roster(course, {ANA: "A", BIA: "A"})] * listed
    files = duty(ANA, solved(course, "2026011")) | duty(BIA, solved(course, B))
    assert plantao(course, files, "p.zip", *options) == {A: expected, B: 10}
    assert plantao(course, duty(CAIO, solved(course, B)))[C] == "owner"


def test_a_downloads_time_orders_nothing(course):
    notebooks = room.work(ANA, execucao="x", **texts(ANA))
    grade(course, lessons(ANA, "2026-11-05"), "email.zip")
    assert "order" in grade(course, moodle(ANA, notebooks), day="2026-11-09")[A]
    aurora(course, "holds", "use", A, "--attempt", 1)
    assert outcome(course) == {A: 10}


def test_one_accounts_downloads_follow_each_other(course):
    grade(course, moodle(ANA, room.work(ANA, execucao="x", **texts(ANA))), day="2026-11-02")
    assert grade(course, moodle(ANA, room.work(ANA, **texts(ANA))), day="2026-11-09") == {A: 10}


@pytest.mark.parametrize("damage", ["cut", "pdf"])
@pytest.mark.parametrize("route", ["moodle", "email"])
def test_a_damaged_file_then_a_good_one(course, damage, route):
    ((name, notebook),) = (good := lessons(ANA)).items()
    bad = (
        {name: room.as_bytes(notebook)[:500]} if damage == "cut" else {f"{name[:-6]}.pdf": b"%PDF"}
    )
    assert [*grade(course, moodle(ANA, bad), day="2026-11-02").values()] == ["altered"]
    assert grade(course, moodle(ANA, good) if route == "moodle" else good, day="2026-11-03") == {
        A: 10
    }
    page = room.feedback(course, room.rows(course)[A]["gradebook_id"])
    assert "Não deu para ler" not in page
    assert "Todas as respostas que valem vieram daqui" in page


@pytest.mark.parametrize("how", ["mark", "verdicts"])
def test_a_text_that_the_teacher_zeroed_and_another_in_its_place(course, how):
    grade(course, lessons(ANA))
    if how == "mark":
        aurora(course, "people", "mark", A, 0, "--exercise", "relato")
    else:
        decide_all(course, "relato", met=False)
    assert grade(course, lessons(ANA)) == {A: 8.8}
    assert grade(course, lessons(ANA, "2026-11-02", relato=texts(BIA)["relato"])) == {A: "changed"}
    assert not re.search("leu a resposta|Conferido por", room.feedback(course, A))
    aurora(course, "holds", "accept", A)
    assert outcome(course) == {A: 10}


def decide_all(course, exercise, met):
    def acts(term):
        found = docket(term, term.task("agentes"), course).cases.values()
        own = [(criterion, case) for criterion, case in found if criterion.exercise.id == exercise]
        return [act for pair in own for act in verdicts.give(term, *pair, verdicts.Answer(met))]

    Desk(course.root).decide(acts)


def test_a_reworded_criterion_is_asked_about_and_an_export_grades_the_course_as_it_is(course):
    grade(course, lessons(ANA) | lessons(BIA, relato=None))
    decide_all(course, "relato", met=True)
    rubric = course.root / "content/exercises/relato/rubric.toml"
    text = re.sub(r'(?m)^(expected = ")', r"\1Outra coisa: ", rubric.read_text("utf-8"), count=1)
    rubric.write_text(text, encoding="utf-8")
    room.set_points(course, "relato", 112)
    aurora(course, "export", "xlsx")
    rows = school.workbook(course.root / "reports/agentes/notas.xlsx")
    assert ([row["Nota"] for row in rows.values()], outcome(course)[A]) == ([None, 4.4], "changed")
    assert "Agora ele é “Outra coisa" in aurora(course, "holds")
    decide_all(course, "relato", met=True)
    assert "Nenhuma nota espera" in aurora(course, "holds")


def test_lateness_is_unknown_until_the_worksheet_is_read_by_any_command(course):
    files = moodle(ANA, lessons(ANA)) | moodle(BIA, lessons(BIA)) | lessons(CAIO)
    assert grade(course, files) == {A: 10, B: 10, C: 10}
    school.rules(course, "[late]\npercent = 20")
    aurora(course, "export", "xlsx")
    assert outcome(course) == {A: "late", B: "late", C: 10}
    sheet = school.worksheet(course.root / "p.csv", {ANA: SENT, BIA: f"{SENT} - 2 horas atrasado"})
    aurora(course, "grade", "--worksheet", sheet)
    assert outcome(course) == {A: 10, B: 8, C: 10}


def test_canvas_and_we_never_both_deduct(course):
    def cells(rule):
        school.rules(course, f"[late]\npercent = 20\n{rule}")
        said = aurora(course, "export", "canvas")
        found = school.table(course.root / "reports/agentes/canvas-notas.csv")[1:]
        return {row["ID"]: row["agentes"] for row in found}, "canvas_deducts" in said

    grade(
        course,
        room.under("exemploana_1_9_", lessons(ANA))
        | room.under("ficticiabia_LATE_2_9_", lessons(BIA)),
    )
    assert cells("") == ({"1": "100.00"}, True)
    assert cells("canvas_deducts = true") == ({"1": "100.00", "2": "100.00"}, False)
    assert cells("canvas_deducts = false") == ({"1": "100.00", "2": "80.00"}, False)
    assert outcome(course) == {A: 10, B: 8}


def test_reading_writes_nothing(course):
    grade(course, lessons(ANA, relato=DOUBTFUL))
    room.mark(course, A, "ciclo", 1)
    room.set_points(course, "ciclo", 10)

    def snapshot():
        return {path: path.stat().st_mtime_ns for path in course.root.rglob("*") if path.is_file()}

    before = snapshot()
    for command in ("holds", "people", "decisions"):
        aurora(course, command)
    term = Desk(course.root).term()
    assert term.results(term.task("agentes")).graded[0].score == 85
    assert snapshot() == before
