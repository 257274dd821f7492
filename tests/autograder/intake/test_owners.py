"""Whose work each file is, in every layout that a teacher receives."""

import unicodedata
import zipfile

import pytest

from aurora.errors import AuroraError
from autograder.course import bundled
from tests.autograder import classroom as room
from tests.autograder.classroom import (
    HOME,
    KEY,
    arrivals,
    as_bytes,
    deliver,
    hand_in,
    under,
    work,
    zipped,
)

ANA, BIA = ("Ana Silva", "2026001"), ("Bia Souza", "2026002")
WORK = work()


@pytest.fixture
def received(tmp_path):
    def run(files, name="lote.zip", assignment=None):
        return room.received(deliver(tmp_path / name, files), assignment)

    return run


def complete(people):
    """Name the students, all of whom must have every answer and no problem."""
    assert [(s.answers, s.problems) for s in people] == [(KEY, ())] * len(people)
    return [(s.id, s.name) for s in people]


@pytest.mark.parametrize("ending", ["/", "_/", "_"])
def test_moodle_keeps_namesakes_apart(received, ending):
    files = under(f"Ana Silva_101_assignsubmission_file{ending}", WORK)
    files |= under(f"Ana Silva_102_assignsubmission_file{ending}", WORK)
    files["Ana Silva_102_assignsubmission_onlinetext/onlinetext.html"] = "<p>Segue.</p>"
    assert complete(received(files)) == [("101", "Ana Silva"), ("102", "Ana Silva")]


def test_canvas(received):
    files = under("silvaana_LATE_55_9001_", WORK) | {"souzabia_56_9002_tudo.zip": zipped(WORK)}
    delivery = received(files)
    assert complete(delivery) == [("55", "silvaana"), ("56", "souzabia")]
    assert [bool(s.remarks) for s in delivery] == [True, False]


@pytest.mark.parametrize(
    "prefix", ["", "Ana Silva_101_assignsubmission_file/", "silvaana_55_9001_", "entregas/"]
)
def test_a_hand_in_goes_under_the_students_own_name_and_id(received, prefix):
    assert complete(received(under(prefix, hand_in(*ANA)))) == [ANA[::-1]]


def test_a_hand_in_alone(tmp_path):
    (path,) = deliver(tmp_path, hand_in(*ANA)).iterdir()
    assert complete(room.received(path)) == [ANA[::-1]]


def test_loose_files_go_by_what_students_typed(received, tmp_path):
    files = hand_in(*ANA) | under("x ", work(BIA)) | hand_in("Ana Silva", "2026003")
    delivery = received(files | {"leia-me.txt": "Oi"}, "pasta")
    assert complete(delivery) == [ANA[::-1], BIA[::-1], ("2026003", "Ana Silva")]
    assert "leia-me.txt" in arrivals(tmp_path / "pasta").warnings[0]


@pytest.mark.parametrize("wrapper", ["", "lote/", "3º B/", "a/b/", "submitted/", "agentes/"])
@pytest.mark.parametrize("inner", ["", "agentes/", "meu-curso/agentes/"])
def test_a_folder_for_each_student(received, wrapper, inner):
    files = under(f"{wrapper}ana/{inner}", WORK) | under(f"{wrapper}bia/{inner}", work(BIA))
    assert complete(received(files)) == [("ana", "ana"), ("bia", "Bia Souza")]


@pytest.mark.parametrize(
    "files",
    [
        under("ana/", WORK),
        under("ana/agentes/", WORK),
        under("ana/trabalho/", WORK),
        under("ana\\", WORK),
        {"ana.zip": zipped(WORK)},
        {"ana/ana.zip": zipped(WORK)},
    ],
)
def test_a_class_of_one(received, files):
    assert complete(received(files)) == [("ana", "ana")]


@pytest.mark.parametrize("name", ["ana", "ana.zip", "ana/agentes"])
def test_one_students_folder_given_directly(received, name):
    assert complete(received(WORK, name)) == [("ana", "ana")]


def test_two_classes_in_one_folder(received):
    def moodle(*ids):
        return zipped({f"A_{id}_assignsubmission_file/a.zip": zipped(WORK) for id in ids})

    delivery = received({"manhã.zip": moodle(1, 2), "noite.zip": moodle(3, 4)}, "pasta")
    assert [id for id, _ in complete(delivery)] == ["1", "2", "3", "4"]


def test_a_zip_beside_its_extracted_copy(received):
    files = under("ana/", WORK) | under("bia/", WORK)
    delivery = received({"b.zip": zipped(files)} | under("b/", files), "pasta")
    assert complete(delivery) == [("ana", "ana"), ("bia", "bia")]


def test_a_year_and_a_term_in_a_name_are_not_canvas_ids(received):
    names = ["ana_2026_1_final", "bia_2026_1_final"]
    delivery = received({f"{name}.zip": zipped(WORK) for name in names})
    assert [id for id, _ in complete(delivery)] == names


def test_moodles_anonymous_marking_stays_anonymous(received):
    files = under("Participante_101_assignsubmission_file/", hand_in(*ANA))
    assert complete(received(files)) == [("101", "Participante")]


def test_one_name_in_two_unicode_forms_is_one_student(received):
    forms = ["joão", unicodedata.normalize("NFD", "joão")]
    files = {f"{forms[n % 2]}/{name}": WORK[name] for n, name in enumerate(WORK)}
    assert complete(received(files | under("joao/", WORK))) == [("joao",) * 2, ("joão",) * 2]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_zip_names_with_no_utf8_flag(tmp_path, encoding):
    name = "João".encode(encoding)
    archive = zipped(under("#" * len(name) + "/", hand_in("", "")), zipfile.ZIP_STORED)
    (path := tmp_path / "a.zip").write_bytes(archive.replace(b"#" * len(name), name))
    assert complete(room.received(path)) == [("João", "João")]


def test_a_classmates_file_never_lands_on_the_classmate(received):
    files = under("Ana Silva_1_assignsubmission_file/", hand_in(*ANA))
    files |= under("Bia Souza_2_assignsubmission_file/", hand_in(*ANA, ciclo=None))
    files["Bia Souza_2_assignsubmission_file/a.zip"] = zipped(
        under("Ana Silva_1_assignsubmission_file/", hand_in(*ANA, execucao="sim"))
    )
    bia, ana = received(files)
    assert (ana.id, ana.answers, ana.problems) == (ANA[1], KEY, ())
    assert bia.id == "2"
    assert "outra pessoa: Ana Silva" in bia.problems[0]


def test_two_people_who_typed_one_id_are_both_flagged(received):
    delivery = received(hand_in(*ANA) | under("b", hand_in("Bruno Silva", ANA[1], ciclo=None)))
    assert len(delivery) == 2
    assert all("Outra pessoa" in s.problems[0] for s in delivery)


def test_files_with_no_name_are_not_given_to_anyone(received):
    name = HOME["execucao"]
    files = work(ANA) | {name: work(execucao="a")[name], f"Cópia de {name}": WORK[name]}
    ana, *others = received(files)
    assert ana.answers["execucao"] is None
    assert sorted(s.answers["execucao"] for s in others) == ["a", KEY["execucao"]]
    assert all("Não há nome nem matrícula" in s.problems[0] for s in others)


def test_files_named_after_students_are_grouped_but_flagged(received):
    delivery = received(under("aluno_1_", WORK) | under("aluno_2_", WORK))
    assert [(s.name, s.answers) for s in delivery] == [
        ("aluno 1", KEY),
        ("aluno 2", KEY),
    ]
    assert all(s.problems for s in delivery)


def test_a_broken_hand_in_and_an_empty_folder_still_have_owners(received):
    ((name, notebook),) = hand_in(*ANA).items()
    delivery = received({name: as_bytes(notebook)[:99], "bia/": b"", "caio.zip": b"PK\3\4"})
    assert {s.id for s in delivery if s.problems} == {ANA[1], "bia", "caio"}


def test_nbgraders_layout_leaves_other_assignments_out(received):
    files = under("ana/agentes/", WORK | {"timestamp.txt": "2026-03-01 10:00:00 UTC"})
    files |= {"ana/laboratorios/a.ipynb": b"", "bia/laboratorios/a.ipynb": b""}
    delivery = received(files, "submitted", "agentes")
    assert complete(delivery) == [("ana", "ana")]
    assert delivery[0].attempts[0].receipt.timestamp == "2026-03-01 10:00:00 UTC"


def test_a_timestamp_inside_an_upload_is_ignored(received):
    forged = WORK | {"timestamp.txt": "2001-01-01"}
    files = under("A_1_assignsubmission_file/", forged) | {"bia.zip": zipped(forged)}
    assert [s.attempts[0].receipt.timestamp for s in received(files)] == ["", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(WORK)[:-30], "cortado"),
        (b"Rar!\x1a\7", "formato zip"),
        (zipped({}), "Não encontrei"),
    ],
)
def test_an_unusable_delivery_is_an_error_that_names_it(tmp_path, content, cause):
    (path := tmp_path / "turma.zip").write_bytes(content)
    with pytest.raises(AuroraError, match=cause) as caught:
        arrivals(path)
    assert "turma.zip" in str(caught.value)


@pytest.mark.parametrize("path", [bundled(), bundled() / "nada.zip"])
def test_the_course_itself_and_a_missing_path_are_refused(path):
    with pytest.raises(AuroraError, match="Indique o zip"):
        arrivals(path)
