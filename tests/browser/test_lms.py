"""The SCORM package inside an LMS, on phones."""

import json
import shutil
from contextlib import ExitStack
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from autograder.course import bundled
from autograder.editions.site.build import build_site
from autograder.intake.interactions import read_report
from tests.autograder import classroom as room
from tests.autograder.intake.test_interactions import GRADES, answers, graded
from tests.browser.driver import TIMEOUT_MS, widget
from tests.browser.school import School, running
from tests.browser.term import enter, open_at, play, restore, status, tally, wait_sent

STANDARD = {"most": 255, "most_suspended": 4096}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    build_site(
        path := tmp_path_factory.mktemp("scorm") / "curso.zip", bundled(), graded=True, scorm=True
    )
    return path


@pytest.fixture
def new_phone(browser):
    faults = []

    def new():
        context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        return context.new_page()

    yield new
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def school(scorm_again, package):
    with ExitStack() as stack:

        def start(**options):
            started = stack.enter_context(running(School(scorm_again, **options)))
            started.upload(package)
            return started

        yield start


def handed_in(lms):
    found = [each for each in read_report("r", lms.report()) if each.hand_in]
    return {name: value for each in found for name, value in answers(each).items() if value}


def test_the_graded_package_is_small_and_holds_no_key(package, references):
    assert package.stat().st_size <= 10_000_000
    with ZipFile(package) as zipped:
        contents = b"".join(map(zipped.read, zipped.namelist()))
    for secret in (references["relato"][:50], '"verdicts":', "cmi.core.score"):
        assert secret.encode() not in contents


def test_a_term_within_scorms_own_limits(school, new_phone, tmp_path):
    shutil.copytree(bundled() / "release", tmp_path / "release")
    lesson = tmp_path / "release/agentes/02_permissoes.ipynb"
    lesson.write_bytes(lesson.read_bytes().replace(b"# Passo 2", b"# Corrigido: Passo 2"))
    build_site(tmp_path / "corrigido.zip", tmp_path, graded=True, scorm=True)
    by_hand = {
        "ana": ("classificacao", "simulacao", "contrato"),
        "joao": ("classificacao", "execucao"),
        "ana2": ("ciclo",),
    }
    play(lms := school(**STANDARD), new_phone, tmp_path / "corrigido.zip", by_hand)
    assert graded(lms.report(), tmp_path) == GRADES


def test_saved_is_said_only_of_what_the_server_has(school, new_phone, axe):
    frame = (lms := school()).launch(phone := new_phone(), "ana")
    wait_sent(frame)
    frame.goto(frame.url)  # as a tap on the player's table of contents does
    wait_sent(frame)
    lms.losing = True
    enter(frame, "execucao", "perdida no caminho")
    expect(status(frame)).not_to_contain_text("Salvo")
    expect(frame.locator(".course-bar")).to_contain_text("O Moodle não confirmou")
    assert axe(frame) == []
    lms.losing = False
    frame.get_by_role("button", name="Tentar de novo").tap()
    wait_sent(frame)
    assert handed_in(lms) == {"execucao": "perdida no caminho"}

    phone.context.clear_cookies()
    enter(frame, "execucao", "depois de a sessão acabar")
    expect(frame.locator(".course-bar")).to_contain_text("A sua sessão terminou")

    # Meanwhile she answers it differently on another device, so she has to choose.
    other = lms.launch(new_phone(), "ana")
    enter(other, "execucao", "do outro aparelho")
    wait_sent(other)
    frame = lms.launch(phone, "ana")
    expect(frame.get_by_role("dialog")).to_contain_text("do outro aparelho")
    frame.get_by_role("button", name="Guardar a deste aparelho").tap()
    wait_sent(frame)
    assert handed_in(lms) == {"execucao": "depois de a sessão acabar"}
    other.page.evaluate("frames[0].dispatchEvent(new Event('online'))")
    expect(widget(other, "execucao").locator("input")).to_have_value("depois de a sessão acabar")

    before = dict(lms.stored["ana"])
    wait_sent(lms.launch(new_phone(), "ana"))
    assert lms.stored["ana"] == before  # only looking leaves the time of the last change as it is


def test_what_was_typed_as_the_tab_closed_travels_with_its_lesson_shut(school, new_phone):
    frame = (lms := school()).launch(phone := new_phone(), "ana")
    enter(frame, "execucao", "antes")
    wait_sent(frame)
    widget(frame, "execucao").locator("input").fill("ao fechar")
    phone.close()
    wait_sent(lms.launch(phone.context.new_page(), "ana"))
    wait_sent(lms.launch(new_phone(), "ana"))
    assert handed_in(lms) == {"execucao": "ao fechar"}


def test_in_another_lms_work_outlasts_no_connection_and_a_new_upload(school, new_phone, package):
    (phone := new_phone()).add_init_script("delete Navigator.prototype.locks")  # as on plain HTTP
    frame = (lms := school(moodle=False)).launch(phone, "joao")
    open_at(frame, "execucao").wait_for()
    phone.context.set_offline(True)
    enter(frame, "execucao", "sem conexão")
    expect(frame.locator(".course-bar")).to_contain_text("Sem conexão")
    phone.goto("about:blank")
    phone.context.set_offline(False)
    lms.upload(package)
    wait_sent(lms.launch(phone, "joao"))
    assert handed_in(lms) == {"execucao": "sem conexão"}

    # What can't be read isn't overwritten by a device that has nothing.
    lms.stored["joao"]["cmi.suspend_data"] = lms.stored["joao"]["cmi.suspend_data"][:-9]
    expect(lms.launch(new_phone(), "joao").locator("#sent")).to_contain_text(
        "não puderam ser lidas"
    )
    assert handed_in(lms) == {"execucao": "sem conexão"}


def test_where_the_lms_cannot_keep_work_the_student_is_told_first(school, new_phone):
    frame = (lms := school(most=100, most_suspended=100)).launch(phone := new_phone(), "ana")
    expect(frame.locator("#sent")).to_contain_text("baixe o arquivo de entrega")
    restore(frame, {"execucao": "pelo arquivo"})
    frame.locator("#hand-in-0").tap()
    with phone.expect_download() as download:
        frame.get_by_role("button", name="Baixar assim mesmo").tap()
    stamp = json.loads(download.value.path().read_bytes())["metadata"]["aurora"]
    assert stamp["student"] == {"name": "Ana Exemplo", "id": "ana", "login": True}

    phone.goto(f"{lms.url}{lms.content}index.html")
    expect(phone.locator("#sent")).to_contain_text("não achou o Moodle")
    expect(phone.get_by_label("Nome completo")).to_be_visible()


def test_two_tasks_keep_their_answers_apart(school, new_phone, tmp_path):
    course = room.new_course(tmp_path / "curso")
    with (course.root / "avaliacao.toml").open("a", encoding="utf-8") as policy:
        policy.write('\n[tasks.semana]\nassignment = "agentes"\nsteps = [4]\n')
        policy.write('[tasks.refaz]\nassignment = "agentes"\nreplaces = "semana"\n')
    lms, phone = school(), new_phone()
    for task, before in [("semana", "0 de 3"), ("refaz", "0 de 3"), ("semana", "1 de 3")]:
        if not (path := tmp_path / f"{task}.zip").exists():
            build_site(path, course.root, graded=True, scorm=True, task=task)
        lms.upload(path)
        frame = lms.launch(phone, "ana")
        expect(tally(frame)).to_contain_text(before)
        enter(frame, "execucao", task)
        wait_sent(frame)
        [sent] = (each for each in read_report("r", lms.report()) if each.hand_in)
        assert json.loads(sent.hand_in)["metadata"]["aurora"]["task"] == task
        assert answers(sent) == {"ciclo": None, "execucao": task, "registro": None}
        phone = new_phone() if task == "refaz" else phone
