"""One person, one row: across layouts, deliveries and assignments, and by the teacher's word."""

import pytest
from typer.testing import CliRunner

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.cli import application
from tests.autograder import classroom as room
from tests.autograder.classroom import (
    DOUBTFUL,
    FIXTURES,
    export_class,
    grade,
    grade_class,
    hand_in,
    mark,
    moodle,
    under,
)

ANA, BIA = ("Ana Exemplo", "2026001"), ("Bia Fictícia", "2026002")
PDF = {"e.pdf": b"%PDF-1.7"}


@pytest.fixture
def received(tmp_path):
    return lambda files: room.received(room.deliver(tmp_path / "lote.zip", files))


def brief(rows):
    return {id: (row["name"], row["score"], row["status"]) for id, row in rows.items()}


def roster(course, *people):
    lines = ["Nome;Matrícula;Turma", *map(";".join, people)]
    (path := course.root / "lista.csv").write_text("\n".join(lines), encoding="utf-8")
    return path


def people(course, *arguments):
    words = ["people", *arguments, "--course", str(course.root)]
    done = CliRunner().invoke(application("people"), words, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def test_a_real_moodles_assignments_are_the_same_four_people(course):
    for name in ("plain", "blind", "scale"):
        grade_class(FIXTURES / f"office/moodle-4.4/{name}.zip", course)
        assert [
            (id, row["name"], row["grade"], row["status"]) for id, row in room.rows(course).items()
        ] == [
            ("2026001", "Ana Exemplo", "10.0", "ok"),
            ("2026002", "Bia Fictícia", "9.6", "ok"),
            ("2026003", "Caio D'Amostra", "8.6", "ok"),
            ("2026004", "Dora de Mentirinha", "9.5", "ok"),
        ]


def test_a_real_moodles_groups_and_blind_marking():
    groups = room.received(FIXTURES / "office/moodle-4.4/group.zip")
    assert [(g.id, g.ids, g.problems) for g in groups] == [("Grupo 1", (), ()), ("Grupo 2", (), ())]
    blind = room.received(FIXTURES / "office/moodle-4.4/blind.zip")
    assert [(p.name, p.problems) for p in blind] == [("Participant", ())] * 4


def test_a_groups_members_are_not_called_absent(course):
    sheet = FIXTURES / "office/moodle-4.4/group.csv"
    grade_class(sheet.with_suffix(".zip"), course, roster=sheet)
    assert "pode estar em um grupo" in room.rows(course)["p1@example.org"]["notes"]
    export_class("moodle", course, worksheet=sheet)
    edu = room.rows(course)["p4@example.org"]
    assert (edu["grade"], edu["status"], "Grupo 2" in edu["notes"]) == ("8.6", "ok", True)


def test_a_students_folder_is_not_taken_for_a_class(received):
    own, name = room.work(BIA), room.HOME["ciclo"]
    files = under("u17/", own | {name: room.work(ANA, ciclo=None)[name]}) | hand_in(*ANA)
    titled = zip(["Primeiro", "Segundo"] * 4, room.work(("Caio Reis", "3")).items(), strict=False)
    files |= {f"u18/{stem[:2]} - {day} Dia.ipynb": it for day, (stem, it) in titled}
    ana, bia, caio = received(files)
    assert (len(ana.attempts), caio.id, caio.problems) == (1, "u18", ())
    assert "mais de uma pessoa" in bia.problems[0]


def test_a_loose_pdf_goes_by_its_name(received):
    pdfs = dict.fromkeys(["Ana Exemplo.pdf", "2026002.pdf", "Enunciado da tarefa.pdf"], b"%PDF")
    found = [(p.id, len(p.attempts), bool(p.problems)) for p in received(hand_in(*ANA) | pdfs)]
    assert found == [(ANA[1], 2, True), (BIA[1], 1, True)]


def test_a_pdf_by_moodle_then_the_notebook_by_email(course):
    assert brief(grade(course, moodle(ANA[0], 101, PDF))) == {"101": (ANA[0], 0, "attention")}
    assert "“e.pdf” é um PDF" in room.feedback(course, "101")
    rows = grade(course, hand_in(*ANA, "2026-11-02"), "email.zip")
    assert (brief(rows), rows[ANA[1]]["held"]) == ({ANA[1]: (ANA[0], 100, "attention")}, "owner")
    room.aurora(course, "holds", "accept", ANA[1])
    sheet = course.root / "notas.csv"
    sheet.write_text("Identifier,Full name,Grade,Maximum Grade\nParticipant 101,Ana Exemplo,,10")
    export_class("moodle", course, worksheet=sheet)
    assert "Ana Exemplo,10" in (course.root / "reports/agentes/moodle-notas.csv").read_text("utf-8")


def test_a_participant_id_belongs_to_one_moodle_assignment(course):
    grade(course, moodle(ANA[0], 101, hand_in(*ANA, "2026-11-01", ciclo=None)))
    files = moodle(ANA[0], 877, hand_in(*ANA, "2026-11-08"))
    rows = grade(course, files | moodle(BIA[0], 101, hand_in(*BIA, paradas=None)))
    assert brief(rows) == {ANA[1]: (ANA[0], 100, "ok"), BIA[1]: (BIA[0], 86, "ok")}


@pytest.mark.parametrize(
    ("name", "typed"), [(ANA[0], "2026010"), (ANA[0], BIA[1]), ("Ana", "226001")]
)
def test_a_mistyped_matricula_is_matched_to_the_roster(course, name, typed):
    files = under("a", hand_in(name, typed)) | hand_in(*BIA, ciclo=None)
    rows = grade(course, files, roster=roster(course, ANA, BIA))
    assert brief(rows) == {ANA[1]: (ANA[0], 100, "ok"), BIA[1]: (BIA[0], 95, "ok")}
    assert f"“{typed}”" in rows[ANA[1]]["notes"]


def test_rosters_add_up_even_before_any_grading(course):
    grade_class(None, course, roster=roster(course, (*ANA, "A")))
    rows = grade(course, hand_in(*BIA), roster=roster(course, (*BIA, "B")))
    assert [(row["class"], row["notes"]) for row in rows.values()] == [
        ("A", "Não entregou."),
        ("B", ""),
    ]


def test_brightspace_orders_attempts_by_its_own_times(received):
    files = under("5501-77 - Ana Exemplo - Nov 9, 2026 900 AM/", hand_in(*ANA, execucao="nova"))
    files |= under("5501-77 - Ana Exemplo - Nov 1, 2026 900 AM/", hand_in(*ANA))
    (ana,) = received(files | {"index.html": "<html>"})
    assert (ana.id, ana.name, len(ana.attempts), ana.answers["execucao"]) == (*ANA[::-1], 2, "nova")


def test_a_blackboard_pdf_has_a_row(received):
    stem = "Tarefa_{}_attempt_2026-11-02-09-00-00"
    files = under(stem.format("aexemplo") + "_", hand_in(*ANA)) | under(
        stem.format("bficticia") + "_", PDF
    )
    files[stem.format("bficticia") + ".txt"] = "Name: Bia Fictícia (bficticia)\nAssignment: Tarefa"
    ana, bia = received(files)
    assert (ana.id, ana.problems, bia.id, bia.name) == (ANA[1], (), "bficticia", BIA[0])
    assert "PDF" in bia.problems[0]


def test_canvas_anonymous_grading(received):
    files = under("anon_x7Kq2_9_", hand_in(*ANA)) | under("LATE_anon_23456_10_", hand_in(*BIA))
    found = [(p.id, p.name, p.problems, p.attempts[0].late) for p in received(files)]
    assert found == [(ANA[1], ANA[0], (), False), (BIA[1], BIA[0], (), True)]


@pytest.mark.parametrize("rooms", [("Turma A", "Turma B"), ("Redes", "3º B")])
def test_a_folder_for_each_class(received, rooms):
    files = under(f"{rooms[0]}/", hand_in(*ANA) | hand_in(*BIA))
    files |= under(f"{rooms[1]}/", hand_in("Caio Reis", "3") | under("dora/", room.work()))
    found = [(p.id, p.classroom, p.problems) for p in received(files)]
    assert found == [(id, rooms[n // 2], ()) for n, id in enumerate([ANA[1], BIA[1], "3", "dora"])]


@pytest.mark.parametrize("cut", [None, 900])
def test_drive_gives_a_file_to_its_sender(received, cut):
    ((name, notebook),) = hand_in(*ANA).items()
    files = {name: notebook, f"{name[:-6]} - Bia Fictícia.ipynb": room.as_bytes(notebook)[:cut]}
    ana, bia = received(files)
    assert (ana.id, ana.problems, bia.name) == (ANA[1], (), BIA[0])
    assert ("cortado" if cut else "outra pessoa: Ana Exemplo") in bia.problems[0]


def test_colab_leaves_the_heading(received):
    (notebook,) = hand_in("", "").values()
    heading = (
        "# Oficinas Aurora: entrega de agentes\n\nNome: Caio D&#39;Amostra\n\nMatrícula: 26&#45;3"
    )
    notebook["cells"].insert(0, {"cell_type": "markdown", "source": heading.splitlines(True)})
    (caio,) = received({"Cópia.ipynb": notebook | {"metadata": {"colab": {}}}})
    assert (caio.id, caio.name, caio.problems) == ("26-3", "Caio D'Amostra", ())


def test_a_name_that_two_people_have_joins_nobody(course):
    grade(course, hand_in(*ANA) | hand_in(ANA[0], "2025777", ciclo=None))
    rows = grade(course, moodle(ANA[0], 101, PDF), "moodle.zip")
    assert [(id, row["score"], row["status"]) for id, row in rows.items()] == [
        ("101", 0, "attention"),
        ("2025777", 95, "ok"),
        (ANA[1], 100, "ok"),
    ]


def test_a_name_alone_never_replaces_an_answer(course):
    grade(course, moodle(ANA[0], 101, room.work()))
    rows = grade(course, moodle(ANA[0], 202, room.work(execucao="x")), "outra.zip")
    assert brief(rows) == {"101": (ANA[0], 100, "attention"), "202": (ANA[0], 96, "attention")}


def test_a_classmates_file_stops_counting_once_ones_own_arrives(course):
    grade(course, moodle(BIA[0], 5, hand_in(*ANA, "2026-11-05")))
    rows = grade(course, moodle(BIA[0], 5, hand_in(*BIA, "2026-11-06", paradas=None)))
    assert (rows.keys(), rows[BIA[1]]["score"]) == ({BIA[1]}, 86)


def test_one_delivery_may_mix_assignments(course, references):
    (labs,) = hand_in(*ANA).values()
    asked = [question.exercise for question in course.assignment("laboratorios").questions]
    labs["cells"] = [room.code(cells.render(name, references[name])) for name in asked]
    labs["metadata"]["aurora"]["assignment"] = "laboratorios"
    rows = grade(course, hand_in(*ANA) | hand_in(*BIA) | {"labs.ipynb": labs})
    assert brief(rows) == {ANA[1]: (ANA[0], 100, "ok"), BIA[1]: (BIA[0], 100, "ok")}
    people(course, "rename", ANA[1], "Ana Nova")
    assert brief(room.rows(course, "laboratorios")) == {ANA[1]: ("Ana Nova", 100, "ok")}
    assert "agentes (1), laboratorios (1)" in people(course)


def test_joining_and_splitting_take_the_marks_along(course, capsys):
    files = under("msg-1/", hand_in(*ANA, "2026-11-01", relato=DOUBTFUL, execucao="x"))
    files |= under("msg-2/", hand_in(*ANA, "2026-11-02", relato=None, ciclo=None))
    rows = grade(course, files, roster=roster(course, ANA))
    assert [(id, row["status"]) for id, row in rows.items()] == [
        ("msg-1", "attention"),
        ("msg-2", "attention"),
    ]
    assert ("msg-2" in rows["msg-1"]["notes"], "msg-1" in rows["msg-2"]["notes"]) == (True, True)
    assert "people join msg-1 msg-2 --course" in capsys.readouterr().out
    mark(course, "msg-1", "relato", 7, "Faltou a fonte.")
    mark(course, "msg-1", "execucao", 1)
    mark(course, "msg-2", "execucao", 3)

    people(course, "join", "msg-2", "msg-1")
    for rows in (room.rows(course), grade(course, files)):
        assert brief(rows) == {ANA[1]: (ANA[0], 94, "ok")}
        assert rows[ANA[1]]["pending_review"] == "0"
    assert "Faltou a fonte." in room.feedback(course, rows[ANA[1]]["gradebook_id"])
    assert len(list(course.root.glob("feedback/*"))) == 1

    people(course, "split", ANA[0])
    for rows in (room.rows(course), grade(course, files)):
        assert sorted(row["score"] for row in rows.values()) == [82, 92]


def test_splitting_off_one_attempt_and_naming_its_owner(course):
    files = under("a", hand_in(*ANA, "2026-11-01")) | hand_in(*ANA, "2026-11-02", execucao="x")
    grade(course, files, roster=roster(course, ANA, BIA))
    assert "2. agentes, 02/11/2026" in people(course, "list", ANA[1])
    people(course, "split", ANA[1], "--attempt", "2")
    (other,) = room.rows(course).keys() - {ANA[1], BIA[1]}
    people(course, "rename", other, "--id", BIA[1])
    scores = {id: (row["name"], row["score"]) for id, row in grade(course, files).items()}
    assert scores == {ANA[1]: (ANA[0], 100), BIA[1]: (BIA[0], 96)}


def test_someone_removed_stays_out_until_restored(course, capsys):
    grade(course, files := hand_in(*ANA) | hand_in(*BIA))
    mark(course, BIA[1], "ciclo", 2, "Releia.")
    people(course, "remove", BIA[1])
    assert grade(course, files).keys() == {ANA[1]}
    assert "people restore 2026002" in capsys.readouterr().out
    assert not (course.root / "feedback" / BIA[1]).exists()
    people(course, "restore", BIA[1])
    assert room.rows(course)[BIA[1]]["score"] == 97
    assert "Releia." in room.feedback(course, BIA[1])


def test_a_wrong_request_is_explained_and_changes_nothing(course):
    before = grade(course, hand_in(*ANA) | hand_in(*BIA) | hand_in(ANA[0], "77"))
    for arguments, cause in {
        ("join", ANA[1], ANA[1]): "uma pessoa só",
        ("join", ANA[0], BIA[1]): "mais de uma pessoa",
        ("remove", "Bia"): "Talvez seja: 2026002",
        ("split", BIA[1]): "--attempt",
        ("split", BIA[1], "--attempt", "3"): "tem 1 entrega",
        ("rename", BIA[1]): "o que muda",
        ("rename", BIA[1], "--id", ANA[1]): "já é de Ana",
        ("restore", BIA[1]): "Ninguém foi removido",
    }.items():
        with pytest.raises(AuroraError, match=cause):
            people(course, *arguments)
    assert room.rows(course) == before
